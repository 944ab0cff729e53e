"""Nothing is charged for aiming at the dead, and nothing waits for someone who cannot answer."""

import pytest

from potra.table.models import Character
from tests.support.playing import seen, soup, state

DEAD, UNCONSCIOUS = -30, 0


def awaited(gm, request):
    return [each["character"] and each["character"]["id"] for each in seen(gm.master, request)["awaiting"]]


def duel(gm, *fighters):
    return gm.master.post(f"/games/{gm.game}/fights", fighters=list(fighters), duel=True)["id"]


@pytest.mark.parametrize("move", ["act", "attack"])
def test_aiming_at_the_dead_is_refused_and_costs_nothing(gm, move):
    state(gm, gm.foe, "hit_points", DEAD)
    aimed = {"move": move, "target": gm.foe, "eat": 2}
    assert gm.player.refused(f"/characters/{gm.hero}/actions", **aimed) == (409, "target_dead")
    assert gm.player.refused(f"/scenes/{gm.scene}/actions", character=gm.hero, **aimed) == (409, "target_dead")
    assert gm.balance(gm.hero) == 9


def test_challenging_the_dead_is_refused_with_their_name(gm):
    state(gm, gm.foe, "hit_points", DEAD)
    answer = gm.player.browser.post(f"/characters/{gm.hero}/oppose", {"rival": gm.foe})
    assert answer.status_code == 409
    assert "Íñigo is dead. Choose someone else." in answer.text


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/characters/{gm.hero}/act", "target"),
        ("/scenes/{gm.scene}/act/{gm.hero}", "target"),
        ("/characters/{gm.hero}/oppose", "rival"),
        ("/games/{gm.game}/fights/new", "target"),
    ],
)
def test_the_dead_are_not_offered_but_a_form_that_names_one_is_told_why(gm, path, field):
    path = path.format(gm=gm)
    for points, offered in ((-1, True), (DEAD, False)):
        state(gm, gm.foe, "hit_points", points)
        assert bool(soup(gm.master, path).select(f"[name={field}] option[value='{gm.foe}']")) is offered
    answer = gm.master.browser.post(path, {field: gm.foe, "starter": gm.hero, "opening": "first"})
    assert "Íñigo is dead. Choose someone else." in answer.text


def test_the_dead_join_no_fight_and_are_announced_nothing(gm):
    state(gm, gm.foe, "hit_points", DEAD)
    assert gm.master.refused(f"/games/{gm.game}/fights", fighters=[gm.hero, gm.foe]) == (409, "target_dead")
    assert gm.master.refused(f"/characters/{gm.foe}/rulings", difficulty=5) == (409, "cannot_act")


def test_the_master_judges_an_action_aimed_at_someone_unconscious(gm):
    state(gm, gm.foe, "hit_points", UNCONSCIOUS)
    assert awaited(gm, gm.player.post(f"/characters/{gm.hero}/actions", target=gm.foe)["id"]) == [None]


@pytest.mark.parametrize("points", [DEAD, UNCONSCIOUS])
def test_what_waited_for_someone_stops_waiting_when_they_fall(gm, points):
    action = gm.player.post(f"/characters/{gm.hero}/actions", target=gm.foe)["id"]
    opposed = gm.player.post(f"/characters/{gm.hero}/opposed", rival=gm.foe)["id"]
    gm.player.post(f"/opposed/{opposed}/choice", eat=3)
    bidding = gm.master.post(f"/fights/{duel(gm, gm.hero, gm.foe)}/biddings")["id"]
    state(gm, gm.foe, "hit_points", points)
    assert (awaited(gm, action), awaited(gm, bidding)) == ([None], [gm.hero])
    assert (seen(gm.player, opposed)["status"], gm.balance(gm.hero)) == ("cancelled", 9)


def test_a_blow_that_fells_someone_ends_the_wait_for_their_other_defence(gm):
    state(gm, gm.foe, "hit_points", 1)
    first, second = (
        gm.player.post(f"/characters/{gm.hero}/actions", move="attack", target=gm.foe, eat=2)["id"] for _each in "12"
    )
    gm.master.post(f"/actions/{first}/verdict", difficulty=-3)
    assert awaited(gm, second) == [None]


def test_a_fighter_stored_as_retired_is_neither_struck_nor_awaited(gm):
    fight = duel(gm, gm.hero, gm.foe, gm.npc)
    Character.objects.filter(pk=gm.npc).update(retired=True)
    assert [each["id"] for each in gm.master.get(f"/fights/{fight}")["fighters"]] == [gm.hero, gm.foe]
    assert awaited(gm, gm.master.post(f"/fights/{fight}/biddings")["id"]) == [gm.hero, gm.foe]
