"""The computer's clock is changed, or the reader's time zone has an old name."""

import zoneinfo
from datetime import UTC, datetime, timedelta

import pytest

from potra.table.models import Entry
from potra.table.models.waiting import Deadline
from tests.table.test_deadlines import ask, clock, rolls  # noqa: F401

# ruff: noqa: F811


@pytest.mark.parametrize("processes", [1, 2])
@pytest.mark.parametrize("jump", [45, 3600, 400 * 86_400, -45, -3600])
def test_a_clock_that_jumps_and_comes_back_changes_no_deadline(fh, clock, jump, processes):
    clock.start(processes)
    ask(fh, 600)
    clock.run(17)
    clock.skip(jump)
    clock.run(8)
    ask(fh, 900, character=fh.foe)
    clock.run(5)
    clock.skip(-jump)
    clock.run(3)
    assert sorted((each.due - clock.now).total_seconds() for each in Deadline.objects.all()) == [567, 892]


def test_a_clock_put_back_while_the_server_is_stopped_stretches_no_deadline(fh, clock, dice):
    ask(fh, 20)
    clock.run(10)
    clock.skip(-86_400)
    clock.start(processes=2)
    assert Deadline.objects.get().due == clock.now + timedelta(seconds=10)
    dice(2, 2)
    clock.run(10)
    assert len(rolls(fh)) == 1


@pytest.fixture
def no_system_zones():
    """As on Windows, or on a Debian that has left the old names out."""
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    yield
    zoneinfo.reset_tzpath()


@pytest.mark.parametrize(("zone", "shown"), [("America/Buenos_Aires", "9:07"), ("Asia/Calcutta", "17:37")])
def test_times_are_in_the_readers_zone_whatever_the_system_knows(fh, no_system_zones, zone, shown):
    post = fh.master.post(f"/scenes/{fh.scene}/posts", text="Hola")["id"]
    Entry.objects.filter(pk=post).update(created=datetime(2026, 1, 5, 12, 7, tzinfo=UTC))
    fh.player.browser.cookies.load({"potra_zone": zone, "potra_language": "es"})
    assert shown in fh.player.page(f"/scenes/{fh.scene}")
