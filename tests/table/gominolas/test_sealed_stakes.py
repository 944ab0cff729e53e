"""Whoever may not know a sealed stake gets the same answers whatever it is."""

import re

from django.db import transaction

from tests.support.playing import seen, send, state, text, vitals

MOMENT = r"\d\d/\d\d/\d{4} \d\d:\d\d"
STAKES = [{"eat": 0}, {"eat": 2}, {"eat": 5}, {"luck": True}]


def undone(do):
    """What `do` returns, with all that it wrote taken back."""
    with transaction.atomic():
        found = do()
        transaction.set_rollback(True)
    return found


def learnt(gm, person, character, request):
    """All that the person can read of the character, and what comes of each thing that they can try for it."""
    own = f"/characters/{character}"

    def tried(route, **body):
        def send_it():
            answer = person.call("POST", f"{own}/{route}", body).json()
            return answer.get("error"), answer.get("bag_left"), len(seen(person, request)["awaiting"])

        return undone(send_it)

    return {
        "pages": [re.sub(MOMENT, "", text(person, path)) for path in (own, f"{own}/act", f"/games/{gm.game}/play")],
        "held": person.get(own)["held"],
        "answers": [person.get(f"{own}/{route}") for route in ("allowance", "allowance?move=defend", "vitals")],
        "actions": [tried("actions", eat=eat) for eat in range(7)],
        "counts": [tried("recounts", amount=amount) for amount in range(9)],
        "luck": tried("luck"),
    }


def for_each_stake(gm, chooser, onlooker, character, request, route, stakes):
    def seal_and_look(stake):
        chooser.post(route, character=character, **stake)
        return learnt(gm, onlooker, character, request)

    return [undone(lambda stake=stake: seal_and_look(stake)) for stake in stakes]


def opposed(person, character, rival, **terms):
    return person.post(f"/characters/{character}/opposed", rival=rival, **terms)["id"]


def test_the_phone_that_is_passed_to_the_rival_tells_nothing_of_the_stake(gm):
    request = opposed(gm.player, gm.hero, gm.foe, one_phone=True)
    first, *rest = for_each_stake(gm, gm.player, gm.player, gm.hero, request, f"/opposed/{request}/choice", STAKES)
    assert rest == [first] * 3
    assert [error and error["code"] for error, *_rest in first["actions"][2:4]] == [None, "over_half_bag"]


def test_a_master_acting_for_a_player_gets_no_hint_of_an_opposed_stake(gm):
    request = opposed(gm.player, gm.hero, gm.foe)
    first, *rest = for_each_stake(gm, gm.player, gm.master, gm.hero, request, f"/opposed/{request}/choice", STAKES)
    assert rest == [first] * 3


def test_a_master_acting_for_a_player_gets_no_hint_of_a_bid(gm):
    fight = gm.master.post(f"/games/{gm.game}/fights", fighters=[gm.hero, gm.foe], duel=True)["id"]
    request = gm.master.post(f"/fights/{fight}/biddings")["id"]
    first, *rest = for_each_stake(gm, gm.player, gm.master, gm.hero, request, f"/biddings/{request}/choice", STAKES[:3])
    assert rest == [first] * 2


def test_on_their_own_phone_a_player_may_spend_all_that_they_have_not_sealed(gm):
    gm.player.post(f"/opposed/{opposed(gm.player, gm.hero, gm.foe)}/choice", eat=1)
    assert gm.player.post(f"/characters/{gm.hero}/actions", eat=4)["bag_left"] == 5
    assert gm.player.post(f"/characters/{gm.hero}/luck")["luck_left"] == 0


def test_a_rivals_luck_sweet_on_a_borrowed_phone_is_taken_off_and_given_back_on_annulling(gm):
    def duel():
        request = opposed(gm.rival, gm.foe, gm.hero, one_phone=True)
        gm.rival.post(f"/opposed/{request}/choice", eat=1)
        return request

    first = duel()
    send(gm.rival, f"/opposed/{first}/on-paper", characteristic=0, skill=0, marks=0, luck="1")
    assert (seen(gm.rival, first)["winner"]["id"], vitals(gm, gm.hero)["luck_sweets"]) == (gm.hero, 0)
    assert gm.rival.refused(f"/opposed/{duel()}/on-paper", left=9, luck=True) == (409, "no_luck_left")
    gm.master.post(f"/entries/{first}/annul", reason="Error")
    assert vitals(gm, gm.hero)["luck_sweets"] == 1


def test_a_lower_count_by_the_master_gives_back_a_choice_that_it_might_not_cover(gm):
    request = opposed(gm.player, gm.hero, gm.foe)
    gm.player.post(f"/opposed/{request}/choice", eat=1)
    state(gm, gm.hero, "sweets", 5)
    assert len(seen(gm.player, request)["awaiting"]) == 1
    state(gm, gm.hero, "sweets", 4)
    assert len(seen(gm.player, request)["awaiting"]) == 2
