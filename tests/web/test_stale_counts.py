"""A number typed or tapped on a form never undoes what happened while the form was open."""

import pytest

from tests.support.playing import state, vitals
from tests.web.test_plain_forms import Visitor


def charge(gm, sweets):
    gm.player.post(f"/characters/{gm.hero}/actions", eat=sweets)


@pytest.fixture
def console(gm):
    state(gm, gm.hero, "sweets", 15)
    return Visitor(gm.master).open(f"/characters/{gm.hero}/act")


def test_a_typed_count_warns_of_sweets_charged_meanwhile_and_keeps_what_was_typed(gm, console):
    charge(gm, 3)
    console.press("2total", 409, left="10", characteristic="PRE")
    assert "de 15 a 12" in console.text
    assert "quedan 7" in console.text
    assert gm.balance(gm.hero) == 12
    assert console.page.select_one("[name=left]")["value"] == "10"
    console.press("2total 5", left="7")
    assert gm.balance(gm.hero) == 5


@pytest.mark.parametrize(("answer", "left"), [("Quedan 7", 5), ("Quedan 10", 8)])
def test_the_preview_asks_which_count_is_right(gm, console, answer, left):
    charge(gm, 3)
    console.press("Vista previa", left="10").press(answer)
    assert gm.balance(gm.hero) == 12
    console.press("2total")
    assert gm.balance(gm.hero) == left


def test_a_typed_count_does_not_wipe_out_an_award_either(gm):
    gm.master.post(f"/characters/{gm.hero}/awards", amount=4)
    assert gm.player.refused(f"/characters/{gm.hero}/actions", left=7, shown=9) == (409, "bag_changed")


def test_a_button_fixes_the_total_that_it_shows_or_nothing(gm, console):
    console.press("Vista previa", characteristic="PRE").press("2total 5", 409, skill="Labia")
    assert (gm.balance(gm.hero), "total de 7" in console.text) == (15, True)
    state(gm, gm.hero, "hit_points", 8)
    console.press("2total 7", 409).press("2total 6")
    assert gm.master.get(f"/games/{gm.game}/play")["pending"][0]["total"] == 6


def test_buttons_that_show_no_total_take_the_traits_as_they_are_sent(gm, console):
    console.press("2total", characteristic="PRE")
    assert gm.master.get(f"/games/{gm.game}/play")["pending"][0]["total"] == 5


def test_a_players_count_of_the_bag_does_not_put_back_what_was_charged_meanwhile(gm):
    page = Visitor(gm.player).open(f"/characters/{gm.hero}/recount")
    charge(gm, 3)
    page.press("Guardar", 409)
    assert gm.balance(gm.hero) == 6
    assert "Gominolas: 5" in page.press("Guardar", amount="5").page.select_one("#toast").text


def test_a_correction_of_hit_points_shows_a_wound_taken_meanwhile(gm):
    page = Visitor(gm.master).open(f"/characters/{gm.hero}/recount?kind=hit_points")
    state(gm, gm.hero, "hit_points", 17)
    page.press("Guardar", 409, amount="20")
    assert [each.text for each in page.page.select(".version")] == ["17", "20"]
    route = f"/characters/{gm.hero}/recounts"
    assert gm.master.refused(route, resource="hit_points", amount=20, shown=22) == (409, "edit_conflict")
    page.press("Guardar")
    assert vitals(gm, gm.hero)["hit_points"] == 20
