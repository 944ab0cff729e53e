"""Two people edit one post."""

import pytest

from tests.web.test_plain_forms import Visitor


@pytest.fixture
def post(fh):
    return fh.player.post(f"/scenes/{fh.scene}/posts", text="Abro\nla puerta.", notes="Con cuidado")["id"]


def words(table, post):
    entry = table.master.get(f"/entries/{post}")
    return entry["text"], entry["notes"]


def test_an_edit_of_a_version_that_is_gone_is_refused(fh, post):
    read = fh.player.get(f"/entries/{post}")["version"]
    edited = fh.master.post(f"/entries/{post}/edit", text="Está cerrada.", version=read)["version"]
    assert fh.player.refused(f"/entries/{post}/edit", text="La abro.", version=read) == (409, "edit_conflict")
    assert words(fh, post)[0] == "Está cerrada."
    assert fh.player.get(f"/entries/{post}")["version"] == edited
    fh.player.post(f"/entries/{post}/edit", text="La abro.", version=edited)
    assert words(fh, post)[0] == "La abro."


def test_a_repeated_edit_gets_its_first_answer_and_undoes_nothing(fh, post):
    first = fh.player.post(f"/entries/{post}/edit", "once", text="La abro.", version=1)
    fh.master.post(f"/entries/{post}/edit", text="Está cerrada.")
    assert fh.player.post(f"/entries/{post}/edit", "once", text="La abro.", version=1) == first
    assert words(fh, post)[0] == "Está cerrada."


def test_the_form_saves_only_what_its_writer_changed(fh, post):
    form = Visitor(fh.player).open(f"/entries/{post}/edit")
    fh.master.post(f"/entries/{post}/edit", text="Está cerrada.")
    form.press("Guardar", text="Abro\r\nla puerta.", notes="A patadas")
    assert words(fh, post) == ("Está cerrada.", "A patadas")


def test_a_clash_shows_both_versions_and_the_next_save_is_the_writers_choice(fh, post):
    form = Visitor(fh.player).open(f"/entries/{post}/edit")
    fh.master.post(f"/entries/{post}/edit", text="Está cerrada.", notes="Con llave")
    form.press("Guardar", 409, text="La abro.")
    assert [each.text for each in form.page.select(".version")] == ["Está cerrada.", "La abro."]
    assert words(fh, post) == ("Está cerrada.", "Con llave")
    form.press("Guardar")
    assert words(fh, post) == ("La abro.", "Con llave")
