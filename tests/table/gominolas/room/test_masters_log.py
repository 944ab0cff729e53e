from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from potra.table.core import events
from potra.table.gominolas import masters_log
from potra.table.models import Seat
from tests.support.playing import book, send, soup, text


@pytest.fixture
def set_clock(monkeypatch):
    return lambda moment: monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(moment))


def due(note):
    return note["due"] and datetime.fromisoformat(note["due"])


@pytest.mark.parametrize(
    ("now", "sent", "expected"),
    [
        ("2026-07-04T20:00+02:00", {"at": "23:00"}, "2026-07-04T23:00+02:00"),
        ("2026-07-04T23:30+02:00", {"at": "00:15"}, "2026-07-05T00:15+02:00"),
        ("2026-07-05T00:30+02:00", {"at": "02:00"}, "2026-07-05T02:00+02:00"),
        ("2026-07-05T00:30+02:00", {"at": "23:45", "time_zone": "Atlantic/Canary"}, "2026-07-04T23:45+01:00"),
        ("2026-07-01T12:00+02:00", {"at": "23:00", "day": "2026-07-04"}, "2026-07-04T23:00+02:00"),
        ("2026-10-24T23:00+02:00", {"at": "09:00"}, "2026-10-25T09:00+01:00"),
        ("2026-10-25T02:45+02:00", {"at": "02:30"}, "2026-10-25T02:30+01:00"),
        ("2026-07-04T09:00+02:00", {"text": "23:00, el apagón"}, "2026-07-04T23:00+02:00"),
        ("2026-07-04T22:00+02:00", {"text": "A la 1.30h: el apagón"}, "2026-07-05T01:30+02:00"),
        ("2026-07-04T09:00+02:00", {"text": "11:00 pm - el apagón"}, "2026-07-04T23:00+02:00"),
    ],
)
def test_a_reminder_is_for_the_next_time_that_the_writers_clock_says_so(gm, set_clock, now, sent, expected):
    set_clock(now)
    note = gm.master.post(f"/games/{gm.game}/log", **{"text": "el apagón", **sent})
    assert (note["text"], due(note)) == ("el apagón", datetime.fromisoformat(expected))


def test_a_time_just_past_is_a_note_and_a_bad_one_is_refused(gm, set_clock):
    set_clock("2026-07-04T22:20+02:00")
    route = f"/games/{gm.game}/log"
    for words in ("22:15 Ana tiene la llave", "22:20 Luis la pierde"):
        note = gm.master.post(route, text=words)
        assert (note["text"], note["due"]) == (words, None)
    for bad in ({"at": "01:00", "day": "2026-07-04"}, {"day": "2026-07-05"}, {"at": "25:00"}, {"time_zone": "Luna"}):
        assert gm.master.refused(route, text="El apagón", **bad) == (422, "bad_input")


def test_a_reminder_comes_up_for_every_master_until_one_ticks_it_off(gm, other_master, set_clock):
    set_clock("2026-07-04T22:00-06:00")
    gm.master.browser.cookies["potra_zone"] = "America%2FMexico_City"
    send(gm.master, f"/games/{gm.game}/log", text="El apagón", at="00:30")
    (note,) = other_master.get(f"/games/{gm.game}/log")["reminders"]
    console, heard = f"/games/{gm.game}/play", []
    assert "Sun 00:30 El apagón" in text(gm.master, console, "#from-the-log")
    assert not soup(gm.master, console).select(".banner")

    stop = events.listen(heard.append)
    for moment in ("00:29", "00:30", "00:31"):
        set_clock(f"2026-07-05T{moment}-06:00")
        masters_log.ring()
    stop()
    assert [each.seats for each in heard] == [set(Seat.objects.filter(role="master").values_list("id", flat=True))]
    assert "El apagón" in text(other_master, f"/characters/{gm.hero}/act", ".banner")
    assert "El apagón" not in gm.player.page(console)

    for master in (gm.master, other_master):
        send(master, f"/log/{note['id']}/reminder", answer="later")
    assert due(gm.master.get(f"/entries/{note['id']}")) == timezone.now() + timedelta(minutes=10)
    set_clock("2026-07-05T00:45-06:00")
    assert soup(gm.master, console).select(".banner")
    send(other_master, f"/log/{note['id']}/reminder", answer="done")
    assert not soup(gm.master, console).select(".banner")
    assert "El apagón" in book(gm, gm.master)


def test_an_edit_keeps_what_another_master_changed_meanwhile(gm, other_master, set_clock):
    set_clock("2026-07-04T22:00+02:00")
    note = gm.master.post(f"/games/{gm.game}/log", text="El apagón", at="23:00")["id"]
    form = {"opened": soup(gm.master, f"/log/{note}").select_one("[name=opened]")["value"], "day": "2026-07-04"}
    later = other_master.post(f"/log/{note}", text="El apagón", at="23:30")
    send(gm.master, f"/log/{note}", **form, text="El gran apagón", at="23:00")
    saved = gm.master.get(f"/entries/{note}")
    assert (saved["text"], saved["due"]) == ("El gran apagón", later["due"])
    assert gm.master.browser.post(f"/log/{note}", {**form, "text": "El apagón", "at": "23:10"}).status_code == 409
    assert other_master.refused(f"/log/{note}", text="Otro", version=later["version"]) == (409, "edit_conflict")
    assert other_master.post(f"/log/{note}", text="Sin hora", at=None)["due"] is None
    send(gm.master, f"/log/{note}/delete")
    assert gm.master.get(f"/games/{gm.game}/log") == {"reminders": [], "entries": [], "before": None}
