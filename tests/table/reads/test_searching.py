"""Search finds rolls by who and what is in them, and sheets and notes, and never a secret."""

from urllib.parse import urlencode

import pytest

from tests.support.playing import soup
from tests.table.reads.test_search_and_book import book_of, found


def characters(table, person, query):
    answer = person.get(f"/games/{table.game}/search?{urlencode({'q': query})}")
    return {each["character"]["id"]: each["excerpt"] for each in answer["characters"]}


def ask(fh, trait="Músculos", **more):
    return fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait=trait, difficulty=4, **more)["id"]


@pytest.mark.parametrize("query", ["chispas", "MUNOZ", "musculos", "Músculos muñoz", "puerta musc chisp"])
def test_a_roll_is_found_by_its_character_its_trait_and_its_reason(fh, dice, query):
    check = ask(fh, reason="La puerta")
    fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.foe, trait="Sigilo", difficulty=4)
    assert found(fh, fh.rival, query) == [check]
    dice(3, 3)
    roll = fh.player.post(f"/checks/{check}/roll")["id"]
    assert found(fh, fh.rival, query) == [roll]


def test_a_contest_is_found_by_any_side(fh):
    sides = [{"character": fh.hero, "trait": "Sigilo"}, {"character": fh.foe, "trait": "Intimidar"}]
    contest = fh.master.post(f"/scenes/{fh.scene}/contests", sides=sides)["id"]
    assert found(fh, fh.player, "bigotes intimidar") == [contest]


def test_a_secret_roll_is_not_found(fh, dice):
    dice(3, 3)
    ask(fh, unseen=True)
    assert len(found(fh, fh.master, "musculos")) == 1
    assert found(fh, fh.player, "musculos") == found(fh, fh.player, "chispas") == []


def test_a_bystander_finds_an_action_by_its_character_but_not_by_its_terms(gm):
    action = gm.player.post(f"/scenes/{gm.scene}/actions", character=gm.hero, skill="Labia")["id"]
    assert found(gm, gm.player, "labia") == found(gm, gm.rival, "begona") == [action]
    assert found(gm, gm.rival, "labia") == []


def test_a_sheet_is_found_by_its_player_and_the_master_alone(fh):
    sheet = "Nombre: Lupe\nCerrajería 3\nPotra 1\nEdad: 31\nNotas:\nDebe dinero al kiosquero"
    lupe = fh.master.post(f"/games/{fh.game}/characters", sheet=sheet)["id"]
    for query in ("cerrajeria", "kiosquero", "edad 31"):
        assert list(characters(fh, fh.master, query)) == [lupe]
        assert characters(fh, fh.player, query) == {}
    assert list(characters(fh, fh.player, "sigilo")) == [fh.hero]
    assert characters(fh, fh.player, "lupe") == {lupe: "Lupe"}


def test_weapons_and_modifiers_are_found(gm):
    assert list(characters(gm, gm.player, "sarten garfio")) == [gm.hero]


def test_the_masters_notes_are_found_by_the_masters_alone(fh):
    fh.master.post(f"/characters/{fh.hero}/description", description="Lleva ||peluca||", master_notes="Es un topo")
    assert list(characters(fh, fh.master, "topo")) == [fh.hero]
    assert characters(fh, fh.player, "topo") == characters(fh, fh.player, "peluca topo") == {}
    assert characters(fh, fh.rival, "peluca") == {fh.hero: "Chispas Muñoz · Lleva [spoiler]"}
    page = soup(fh.master, f"/games/{fh.game}/search?q=topo")
    assert [each["href"] for each in page.select(".hit > a")] == [f"/characters/{fh.hero}"]
    assert not page.select(".empty")


def test_a_secret_character_is_not_found(fh):
    fh.master.post(f"/games/{fh.game}/characters", sheet="Nombre: Sombra\nPotra 1", npc=True, hidden=True)
    assert len(characters(fh, fh.master, "sombra")) == 1
    assert characters(fh, fh.player, "sombra") == {}


def test_the_book_opens_the_spoilers_of_an_outcome(fh, dice):
    check = ask(fh, success_text="Es ||el mayordomo||.\n\n[spoiler=Final]Todos mueren[/spoiler]")
    dice(3, 3)
    fh.player.post(f"/checks/{check}/roll")
    outcome = book_of(fh, fh.player).select_one(".outcome-text")
    assert len(outcome.select(".spoiler")) == 2
    assert not outcome.select("input, details:not([open])")
