import pytest
from bs4 import BeautifulSoup

from potra.table.models import Entry


def write(table, person, text="Hola", **more):
    return person.post(f"/scenes/{table.scene}/posts", text=text, **more)["id"]


def soup(markup):
    return BeautifulSoup(markup, "html.parser")


def composer(person, path):
    """What the form would send as it is drawn."""
    form = soup(person.page(path)).select_one("form:has([name=text])")
    sent = {each["name"]: each.get("value", "") for each in form.select("input[type=hidden]")}
    return sent | {"recipients": [each["value"] for each in form.select("[name=recipients][checked]")]}


@pytest.mark.django_db
@pytest.mark.parametrize("system", ["fh", "gm"])
def test_players_speak_as_their_character_and_the_master_as_narrator_or_npc(request, system):
    table = request.getfixturevalue(system)
    write(table, table.player, notes="Gasto un turno")
    write(table, table.master)
    write(table, table.master, character=table.npc)
    entries = table.entries(table.rival)
    assert [e["character"] and e["character"]["id"] for e in entries] == [table.hero, None, table.npc]
    assert (entries[0]["text"], entries[0]["notes"]) == ("Hola", "Gasto un turno")
    for person in (table.rival, table.master):
        assert person.refused(f"/scenes/{table.scene}/posts", text="x", character=table.hero) == (403, "forbidden")


def test_a_post_has_up_to_fifty_thousand_characters_and_a_longer_one_comes_back(fh):
    write(fh, fh.player, "ñ" * 50_000)
    assert fh.player.refused(f"/scenes/{fh.scene}/posts", text="ñ" * 50_001) == (413, "too_large")
    response = fh.player.browser.post(f"/scenes/{fh.scene}/post", {"text": "ñ" * 50_001})
    assert response.status_code == 413
    assert soup(response.content).select_one("[name=text]").text.strip() == "ñ" * 50_001


def test_a_preview_writes_nothing(fh):
    response = fh.player.browser.post(f"/scenes/{fh.scene}/post", {"text": "**—¿Quién va? **<i>", "preview": "1"})
    proof = soup(response.content).select_one(".proof")
    assert (proof.strong.text.strip(), proof.i) == ("—¿Quién va?", None)
    assert fh.entries(fh.master) == []


def test_the_writer_is_warned_once_of_posts_that_they_can_see(fh):
    sent = composer(fh.player, f"/scenes/{fh.scene}") | {"text": "Entro"}
    write(fh, fh.rival, "Cierro la puerta")
    write(fh, fh.rival, "Y me guardo la llave", recipients=[])
    warned = fh.player.browser.post(f"/scenes/{fh.scene}/post", sent)
    page = soup(warned.content)
    assert warned.status_code == 409
    assert [each.text for each in page.select(".missed .story")] == ["Cierro la puerta"]
    assert page.select_one("[name=text]").text.strip() == "Entro"
    write(fh, fh.rival, "Otro secreto", recipients=[])
    sent["seen"] = page.select_one("[name=seen]")["value"]
    assert fh.player.browser.post(f"/scenes/{fh.scene}/post", sent).status_code == 303
    # Its answer was lost and it is sent again: that is no reason to warn, or to post twice.
    write(fh, fh.rival, "¡Eh!")
    assert fh.player.browser.post(f"/scenes/{fh.scene}/post", sent).status_code == 303
    assert [e["text"] for e in fh.entries(fh.player)] == ["Cierro la puerta", "Entro", "¡Eh!"]
    assert fh.player.refused(f"/scenes/{fh.scene}/posts", text="x", seen="start") == (409, "overtaken")


def test_an_edit_is_marked_and_says_when_the_master_made_it(fh):
    post = write(fh, fh.player, "Hloa", notes="Nota")

    def edited(person, **change):
        person.post(f"/entries/{post}/edit", **change)
        seen = fh.rival.get(f"/entries/{post}")
        return seen["text"], seen["notes"], seen["edited"] is not None, seen["edited_by_master"]

    assert edited(fh.player, text="Hloa") == ("Hloa", "Nota", False, False)
    assert edited(fh.player, text="Hola") == ("Hola", "Nota", True, False)
    assert edited(fh.master, notes="") == ("Hola", "", True, True)
    assert "Edited by the master" in fh.rival.page(f"/scenes/{fh.scene}")
    assert fh.rival.refused(f"/entries/{post}/edit", text="Mío") == (403, "forbidden")
    assert fh.player.refused(f"/entries/{post}/edit", text=" ") == (422, "bad_input")


def test_no_edit_touches_dice(fh, dice):
    dice(1)
    roll = fh.player.post(f"/scenes/{fh.scene}/rolls", expression="1d6", reason="Daño")["id"]
    for person in (fh.player, fh.master):
        assert person.refused(f"/entries/{roll}/edit", text="Curación") == (422, "bad_input")
    assert Entry.objects.get(pk=roll).content.text == "Daño"


def test_a_reply_inherits_its_recipients(fh):
    secret = write(fh, fh.rival, recipients=[fh.hero])
    inherited = fh.master.get(f"/entries/{write(fh, fh.master, reply_to=secret)}")
    assert {each["id"] for each in inherited["recipients"]} == {fh.hero, fh.foe}
    assert composer(fh.player, f"/entries/{secret}/reply")["recipients"] == [fh.foe]


def test_the_composer_answers_a_secret_in_secret_and_names_its_readers(fh):
    scene = f"/scenes/{fh.scene}"
    write(fh, fh.master, recipients=[fh.hero])
    assert composer(fh.player, scene)["recipients"] == ["masters"]
    assert composer(fh.rival, scene)["recipients"] == []
    write(fh, fh.player, recipients=[])
    assert composer(fh.master, scene)["recipients"] == [fh.hero]
    named = soup(fh.master.page(scene)).select(".send [data-reader]:not([hidden])")
    assert [each["data-reader"] for each in named] == [fh.hero]


def test_a_player_sees_their_own_balance_in_the_scene(fh):
    assert [each.text for each in soup(fh.player.page(f"/scenes/{fh.scene}")).select(".purses b")] == ["6"]


@pytest.mark.parametrize("route", ["post", "roll"])
def test_a_secret_for_someone_who_has_left_comes_back_still_secret(fh, route):
    fh.master.post(f"/scenes/{fh.scene}/edit", cast=[fh.hero])
    sent = {"text": "Es un traidor", "expression": "1d6", "character": fh.hero, "recipients": [fh.foe]}
    response = fh.player.browser.post(f"/scenes/{fh.scene}/{route}", sent)
    page = soup(response.content)
    assert (response.status_code, fh.entries(fh.master)) == (422, [])
    assert "no longer in the scene" in page.select_one(".problem").text
    assert [each["value"] for each in page.select("[name=recipients][checked]")] == ["masters"]
