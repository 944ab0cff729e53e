"""A roll made in a player's place leaves the master awaited, as the player's own would."""

from datetime import timedelta

import pytest
from django.utils import timezone

from potra.table.expiry import Watch
from potra.table.models.waiting import Deadline
from tests.table.news.test_awaited import awaited, say


def ask(fh, character, **more):
    terms = {"character": character, "trait": "Reflejos", "difficulty": 5}
    return fh.master.post(f"/scenes/{fh.scene}/checks", **terms, **more)["id"]


def contest(fh, *characters, **more):
    sides = [{"character": each, "trait": "Sigilo", **({"luck": 0} if each == fh.npc else {})} for each in characters]
    return fh.master.post(f"/scenes/{fh.scene}/contests", sides=sides, **more)["id"]


def pass_the_deadlines():
    Deadline.objects.update(due=timezone.now() - timedelta(seconds=1))
    Watch().look()


def master_owes(fh):
    fh.master.page(f"/scenes/{fh.scene}")
    owes = any(each["reply_owed"] for each in fh.master.get("/news")["news"])
    assert ("urgent" in fh.master.page("/news/count")) == owes
    return owes


@pytest.mark.parametrize("by_deadline", [False, True])
def test_after_a_roll_for_them_the_master_is_awaited_until_they_post(fh, by_deadline):
    say(fh, fh.master)
    check = ask(fh, fh.hero, deadline_in=3600)
    if by_deadline:
        pass_the_deadlines()
    else:
        fh.master.post(f"/checks/{check}/roll")
    assert "master" in awaited(fh, fh.rival)
    assert master_owes(fh)
    say(fh, fh.master)
    assert not master_owes(fh)


def test_sealing_the_last_choice_for_them_leaves_the_master_awaited(fh):
    fh.master.post(f"/contests/{contest(fh, fh.hero, fh.npc)}/seal", character=fh.hero)
    assert master_owes(fh)


def test_a_round_that_a_player_called_ends_with_the_master_awaited(fh, dice):
    first = contest(fh, fh.hero, fh.npc, deadline_in=3600)
    dice(2, 2, 4, 2, 2, 3)
    fh.player.post(f"/contests/{first}/seal", luck=0)
    say(fh, fh.master)
    fh.player.post(f"/contests/{first}/again")
    pass_the_deadlines()
    assert master_owes(fh)


def test_the_masters_own_rolls_await_nobody(fh):
    fh.master.post(f"/checks/{ask(fh, fh.npc)}/roll")
    ask(fh, fh.hero, unseen=True)
    assert awaited(fh, fh.master) == set()


def test_a_secret_roll_for_them_shows_no_wait_to_the_others(fh):
    fh.master.post(f"/checks/{ask(fh, fh.hero, recipients=[])}/roll")
    assert (awaited(fh, fh.master), awaited(fh, fh.rival)) == ({"master"}, set())
