import pytest

from potra.table.audit.verify_game import verify
from potra.table.fanhunter.pupas import Pupas, pupas_of
from potra.table.models import Character, Game

OLD = {
    "facts": [["Pupas", "15/20"], ["Edad", "34"]],
    "notes": ["Armas: Pistola 2d6 (disparo)", "Armas: Bate 1d6+2, firmado", "Armas: Armadura 2", "Odia el cilantro"],
}


def add(fh, more):
    return fh.master.post(f"/games/{fh.game}/characters", sheet=f"Nombre: Lupe\nCombate 2\n{more}")["id"]


def make_old(character, **parts):
    """Store its sheet as version 0.1 did."""
    row = Character.objects.get(pk=character)
    row.sheet = {key: value for key, value in row.sheet.items() if key not in ("weapons", "full_pupas")} | parts
    row.save()


def pupas(character):
    return pupas_of(Character.objects.filter(pk=character))[character]


def wound(fh, character, amount):
    fh.master.post(f"/characters/{character}/awards", amount=-amount, counter="pupas")


def edit(person, character, old, new):
    text = person.get(f"/characters/{character}")["sheet"]
    assert old in text
    return person.post(f"/characters/{character}/sheet", sheet=text.replace(old, new))


@pytest.mark.parametrize(
    ("line", "after"), [("Pupas 15/20", Pupas(10, 20)), ("Pupas 20", Pupas(15, 20)), ("", Pupas(-5, None))]
)
def test_the_pupas_left_are_the_counter(fh, line, after):
    lupe = add(fh, line)
    wound(fh, lupe, 5)
    assert pupas(lupe) == after


def test_a_new_total_keeps_the_damage_taken_and_a_lower_one_caps_what_is_left(fh):
    lupe = add(fh, "")
    wound(fh, lupe, 5)
    for old, new, after in (("pupas -5", "Pupas 20", (15, 20)), ("/20", "/25", (20, 25)), ("/25", "/12", (12, 12))):
        edit(fh.master, lupe, old, new)
        assert pupas(lupe) == Pupas(*after)


def test_a_players_new_weapon_waits_for_the_master_but_its_kind_is_asked_once(fh):
    request = edit(fh.player, fh.hero, "Potra", "Armas: Farola 3d6\n\nPotra")["request"]
    assert fh.player.get(f"/characters/{fh.hero}/weapons")["weapons"] == []
    assert "Farola 3d6" in fh.master.page(f"/characters/{fh.hero}")
    fh.master.post(f"/sheet-requests/{request}/approve")
    question, route = "What kind of weapon is Farola?", f"/characters/{fh.hero}/weapon-kind"
    assert question in fh.player.page(f"/characters/{fh.hero}")
    assert fh.player.browser.post(route, {"weapon": "Farola", "kind": "huge"}).status_code in (302, 303)
    assert question not in fh.master.page(f"/characters/{fh.hero}")
    assert fh.player.refused(route, weapon="farola", kind="short") == (422, "bad_input")
    assert fh.player.get(f"/characters/{fh.hero}/weapons")["weapons"][0]["kind"] == "huge"


def test_the_form_takes_weapons_armour_and_pupas(fh):
    typed = {"name": "Lupe", "armour": 2, "full_pupas": 12, "weapon-0-name": "Bate", "weapon-0-kind": "long"}
    route = f"/games/{fh.game}/characters/new/form"
    assert "is not damage" in fh.master.browser.post(route, typed | {"weapon-0-damage": "mucho"}).content.decode()
    lupe = fh.master.browser.post(route, typed | {"weapon-0-damage": "D6 + 2"}).url.rpartition("/")[2]
    bat = {"name": "Bate", "damage": "1d6+2", "kind": "long"}
    assert fh.master.get(f"/characters/{lupe}/weapons") == {
        "weapons": [bat],
        "armour": 2,
        "pupas": 12,
        "full_pupas": 12,
    }


def test_an_old_sheet_has_its_weapons_and_pupas_before_and_after_its_first_change(fh):
    make_old(fh.hero, **OLD)
    before = fh.player.get(f"/characters/{fh.hero}/weapons")
    assert [each["name"] for each in before["weapons"]] == ["Pistola", "Bate"]
    assert (before["armour"], before["pupas"], before["full_pupas"], pupas(fh.hero)) == (2, 15, 20, Pupas(15, 20))
    assert edit(fh.player, fh.hero, "cilantro", "apio")["request"] is None
    assert fh.player.get(f"/characters/{fh.hero}/weapons") == before
    stored = Character.objects.get(pk=fh.hero).sheet
    assert (stored["facts"], stored["notes"]) == ([["Edad", "34"]], ["Armas: Bate 1d6+2, firmado", "Odia el apio"])


def test_an_old_sheets_pupas_take_damage_from_where_its_text_said(fh):
    make_old(fh.hero, **OLD)
    wound(fh, fh.hero, 4)
    assert pupas(fh.hero) == Pupas(11, 20)
    assert not verify(Game.objects.get(pk=fh.game)).differences


@pytest.mark.parametrize(("opened", "moved", "now"), [(20, -5, (15, 20)), (0, 7, (7, None)), (1, 6, (7, None))])
def test_an_old_counter_has_the_total_that_it_began_with_unless_it_was_counted_upwards(fh, opened, moved, now):
    lupe = add(fh, f"Pupas {opened}")
    wound(fh, lupe, -moved)
    make_old(lupe)
    assert pupas(lupe) == Pupas(*now)


def test_a_player_cannot_arm_an_old_sheet_through_its_notes(fh):
    make_old(fh.hero)
    edit(fh.player, fh.hero, "Potra", "Notas:\n`Armas: Bazuca 9d6 (disparo)`\nPotra")
    assert fh.player.get(f"/characters/{fh.hero}/weapons")["weapons"] == []
