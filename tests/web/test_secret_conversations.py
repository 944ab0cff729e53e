"""Every form of a scene starts with the audience of the conversation that its writer is in."""

import pytest
from bs4 import BeautifulSoup

from potra.table.reads import recent_entries
from tests.web.test_plain_forms import Visitor


def write(table, person, **more):
    return person.post(f"/scenes/{table.scene}/posts", text="Hola", **more)["id"]


def marked(person, path):
    page = BeautifulSoup(person.page(path), "html.parser")
    assert page.select("[name=recipients]")
    return [each["value"] for each in page.select("[name=recipients][checked]")]


@pytest.mark.parametrize("form", ["", "/post", "/roll", "/volunteer"])
def test_a_player_stays_in_a_secret_conversation_until_they_write_in_the_open(fh, form):
    path = f"/scenes/{fh.scene}{form}"
    write(fh, fh.master, recipients=[fh.hero, fh.foe])
    assert marked(fh.player, path) == [fh.foe]
    write(fh, fh.player, recipients=[fh.foe])
    assert marked(fh.player, path) == [fh.foe]
    write(fh, fh.rival)
    assert marked(fh.player, path) == [fh.foe]
    write(fh, fh.player)
    assert marked(fh.player, path) == []


@pytest.mark.parametrize("form", ["", "/check", "/contest", "/roll"])
def test_so_does_the_master(fh, form):
    path = f"/scenes/{fh.scene}{form}"
    write(fh, fh.player, recipients=[])
    assert marked(fh.master, path) == [fh.hero]
    write(fh, fh.master, recipients=[fh.hero])
    assert marked(fh.master, path) == [fh.hero]
    write(fh, fh.master)
    assert marked(fh.master, path) == []


def test_an_open_post_by_someone_else_changes_nobodys_secret_audience(fh):
    path = f"/scenes/{fh.scene}"
    write(fh, fh.master, recipients=[fh.hero])
    write(fh, fh.rival, recipients=[])
    write(fh, fh.rival)
    assert (marked(fh.player, path), marked(fh.master, path), marked(fh.rival, path)) == (["masters"], [fh.foe], [])


def test_so_does_an_action(gm):
    write(gm, gm.player, recipients=[])
    assert marked(gm.player, f"/scenes/{gm.scene}/act/{gm.hero}") == ["masters"]


def test_a_secret_is_kept_however_much_has_happened_since(fh, monkeypatch):
    monkeypatch.setattr(recent_entries, "MOST_RECENT", 3)
    write(fh, fh.player, recipients=[])
    for _ in range(5):
        write(fh, fh.rival)
    assert marked(fh.player, f"/scenes/{fh.scene}") == ["masters"]


def test_after_an_unseen_roll_the_next_is_unseen_and_the_story_goes_on_in_the_open(fh):
    fh.master.post(f"/scenes/{fh.scene}/rolls", expression="1d6", recipients=[])
    assert marked(fh.master, f"/scenes/{fh.scene}/roll") == ["masters"]
    assert marked(fh.master, f"/scenes/{fh.scene}") == []


def test_a_reply_keeps_its_words_and_readers_while_a_roll_is_added_and_left_out(fh):
    secret = write(fh, fh.master, recipients=[fh.hero, fh.foe])
    write(fh, fh.player)
    page = Visitor(fh.player).open(f"/entries/{secret}/reply")
    form_id = page.page.select_one("form:has(textarea)")["id"]
    for button in ("Añadir una tirada", "Quitar la tirada"):
        form = page.press(button, text="Me escurro.").page.find(id=form_id)
        assert form.textarea.text.strip() == "Me escurro."
        assert [each["value"] for each in form.select("[name=recipients][checked]")] == [fh.foe]


def test_the_masters_attack_starts_secret_only_in_a_secret_conversation(fh):
    for recipients in ([fh.hero], None):
        write(fh, fh.master, recipients=recipients)
        page = Visitor(fh.master).open(f"/scenes/{fh.scene}/attack").page
        assert page.select_one("[name=secret]").has_attr("checked") == bool(recipients)
