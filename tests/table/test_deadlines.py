from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from potra.table.expiry import Watch
from potra.table.models.waiting import Deadline


class Clock:
    """The time of day, moved by hand, and the server processes that watch it."""

    def __init__(self):
        self.now = timezone.now()
        self.start()

    def start(self, processes=1):
        self.watches = [Watch() for _ in range(processes)]
        self.run(0)

    def skip(self, seconds):
        self.now += timedelta(seconds=seconds)

    def run(self, seconds):
        for step in [0, *[1] * seconds]:
            self.skip(step)
            for watch in self.watches:
                watch.look()


@pytest.fixture
def clock(fh, monkeypatch):
    made = Clock()
    monkeypatch.setattr(timezone, "now", lambda: made.now)
    made.run(0)
    return made


def ask(fh, seconds, **terms):
    asked = {"character": fh.hero, "trait": "Sigilo", "difficulty": 8, "deadline_in": seconds, **terms}
    return fh.master.post(f"/scenes/{fh.scene}/checks", **asked)["id"]


def rolls(fh):
    return [each for each in fh.entries(fh.master) if each["kind"] in ("roll", "contest_roll")]


def test_a_check_rolls_by_itself_once_with_no_potra_and_says_so(fh, clock, dice):
    check = ask(fh, 20, failure_text="Te pillan.")
    clock.start(processes=3)
    clock.run(19)
    assert rolls(fh) == []
    dice(2, 2)
    clock.run(5)
    [roll] = rolls(fh)
    assert (roll["by_deadline"], roll["by_master"], roll["author"], roll["luck_spent"]) == (True, False, None, 0)
    assert roll["outcome_text"] == "Te pillan."
    assert "rolled by itself at the deadline" in fh.rival.page(f"/scenes/{fh.scene}")
    assert fh.player.refused(f"/checks/{check}/roll") == (409, "already_resolved")


def test_a_contest_keeps_what_was_sealed_and_fills_in_the_rest(fh, clock, dice):
    fh.rival.post(f"/characters/{fh.foe}/standing-order", luck=2)
    sides = [{"character": each, "trait": "Sigilo"} for each in (fh.hero, fh.foe, fh.npc)]
    contest = fh.master.post(f"/scenes/{fh.scene}/contests", sides=sides, deadline_in=3)["id"]
    fh.player.post(f"/contests/{contest}/seal", luck=1)
    dice(*[2] * 7)
    clock.run(3)
    thrown = [(side["luck_spent"], side["by_deadline"]) for side in rolls(fh)[0]["sides"]]
    assert thrown == [(1, False), (2, True), (0, True)]
    again = fh.player.post(f"/contests/{contest}/again")["id"]
    assert Deadline.objects.get(pk=again).due == clock.now + timedelta(seconds=3)


def test_what_was_answered_or_cancelled_in_time_is_left_alone(fh, clock, dice):
    dice(2, 2)
    fh.player.post(f"/checks/{ask(fh, 1)}/roll")
    fh.master.post(f"/entries/{ask(fh, 1000)}/cancel")
    clock.run(35)
    assert len(rolls(fh)) == 1
    assert not Deadline.objects.exists()


@pytest.mark.parametrize(("restarts", "off"), [(True, 4), (True, 86_400), (False, 15), (False, 86_400)])
def test_the_time_that_the_server_was_down_or_asleep_is_given_back_once(fh, clock, dice, restarts, off):
    ask(fh, 20)
    clock.start(processes=2)
    clock.run(10)
    clock.skip(off)
    if restarts:
        clock.start(processes=2)
    clock.run(9)
    assert rolls(fh) == []
    dice(2, 2)
    clock.run(1)
    assert len(rolls(fh)) == 1


def test_a_distant_deadline_costs_two_writes_a_minute_and_no_deadline_costs_none(fh, clock):
    def updates():
        with CaptureQueriesContext(connection) as queries:
            clock.run(60)
        return sum(each["sql"].startswith("UPDATE") for each in queries)

    assert updates() == 0
    ask(fh, 3600)
    assert updates() == 2


def test_a_deadline_that_fails_is_tried_later_and_blocks_no_other(fh, clock, dice, caplog):
    broken = ask(fh, 1, modifier=998)
    fh.master.post(f"/characters/{fh.hero}/sheet", sheet="Nombre: Chispas\nSigilo 5")  # now too many dice
    ask(fh, 2, character=fh.foe)
    dice(2)
    clock.run(5)
    assert [roll["character"]["id"] for roll in rolls(fh)] == [fh.foe]
    assert [broken in record.getMessage() for record in caplog.records] == [True]
    assert Deadline.objects.get().due > clock.now


def test_the_master_sets_moves_and_lifts_a_deadline_and_players_see_the_time_left(fh, clock):
    check = ask(fh, None)
    route = f"/entries/{check}/deadline"
    assert fh.player.refused(route, deadline_in=5) == (403, "forbidden")
    assert fh.master.browser.post(route, {"deadline_in": 6 * 3600}).status_code == 303
    assert "in 6 hours" in fh.player.page(f"/scenes/{fh.scene}")
    fh.master.post(route, deadline_in=2)
    assert fh.player.get(f"/entries/{check}")["deadline"]
    fh.master.post(route, deadline_in=None)
    clock.run(3)
    assert fh.player.get(f"/entries/{check}")["deadline"] is None
    assert rolls(fh) == []
