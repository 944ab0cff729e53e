"""A master who rolls for a player learns nothing of what that player has sealed."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from potra.table.expiry import Watch
from potra.table.models.waiting import Deadline
from tests.support.playing import seen, text


def contest(fh):
    sides = [{"character": each, "trait": "Sigilo"} for each in (fh.hero, fh.foe)]
    return fh.master.post(f"/scenes/{fh.scene}/contests", sides=sides)["id"]


def check(fh, **more):
    return fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="Sigilo", difficulty=9, **more)["id"]


@pytest.fixture(params=[0, 2, 5, 6])
def stake(request, fh):
    """Every test expects the same of each stake, which must still be sealed at the end."""
    fh.player.post(f"/characters/{fh.hero}/standing-order", luck=3)
    sealed = contest(fh)
    fh.player.post(f"/contests/{sealed}/seal", luck=request.param)
    yield
    assert seen(fh.player, sealed)["sides"][0]["luck"] == request.param


def test_the_offer_the_refusal_and_the_roll_are_the_same_whatever_the_stake(fh, dice, stake):
    asked = check(fh)
    assert fh.master.get(f"/checks/{asked}/odds")["spendable"] == 0
    assert re.findall(r'name="luck" value="(\d+)"', fh.master.page(f"/checks/{asked}/roll")) == ["0"]
    assert "while they have a sealed choice" in text(fh.master, f"/checks/{asked}/roll")
    assert fh.master.refused(f"/checks/{asked}/roll", luck=1) == (409, "not_your_luck")
    dice(2, 2)
    assert fh.master.post(f"/checks/{asked}/roll")["luck_spent"] == 0


def test_a_deadline_spends_the_same_whatever_the_stake(fh, dice, stake):
    check(fh, deadline_in=3600)
    Deadline.objects.update(due=timezone.now() - timedelta(seconds=1))
    dice(2, 2)
    Watch().look()
    assert fh.entries(fh.master)[-1]["luck_spent"] == 0


def test_another_contest_is_sealed_the_same_whatever_the_stake(fh, dice, stake):
    second = contest(fh)
    fh.master.post(f"/contests/{second}/seal", character=fh.hero)
    dice(2, 2, 2)
    fh.rival.post(f"/contests/{second}/seal", luck=0)
    assert fh.balance(fh.hero) == 6


def test_what_the_master_sealed_for_them_is_taken_off_what_the_order_allows(fh):
    fh.player.post(f"/characters/{fh.hero}/standing-order", luck=4)
    fh.master.post(f"/contests/{contest(fh)}/seal", character=fh.hero)
    assert fh.master.get(f"/checks/{check(fh)}/odds")["spendable"] == 2
