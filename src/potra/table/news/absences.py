"""Saying that one is away, so that the table knows not to wait."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from potra.table.core.command import command
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_line
from potra.table.models import Game, Seat
from potra.table.models.news import Absence

LONGEST = timedelta(days=365)
MAX_NOTE = 200


def current(seats: Iterable[Seat]) -> list[Absence]:
    """Return those seats' absences that have not lapsed. Load the seats with `select_related("absence")`."""
    today = timezone.localdate()
    declared = [each for each in seats if hasattr(each, "absence") and each.absence.account_id == each.account_id]
    return [each.absence for each in declared if each.absence.until >= today]


def in_game(game: Game) -> list[Absence]:
    """Return the game's current absences, by name."""
    return current(Seat.objects.filter(game=game, absence__isnull=False).select_related("absence").order_by("name"))


@command(Game)
def declare(recorder: Recorder, game: Game, until: date | None, *, note: str = "", seat: str | None = None) -> Seat:
    """Mark someone as away up to and including `until`, or with None as back. A master may name any `seat`."""
    viewer = recorder.viewer
    whose = viewer.get(Seat, seat) if seat else viewer.seat
    if whose != viewer.seat:
        viewer.must_be_master()
    if whose.account_id is None:
        raise NotFound
    today = timezone.localdate()
    if until is None:
        Absence.objects.filter(seat=whose).delete()
    elif today <= until <= today + LONGEST:
        fields = {"account_id": whose.account_id, "until": until, "note": clean_line(note, MAX_NOTE)}
        Absence.objects.update_or_create(seat=whose, defaults=fields)
    else:
        raise bad_input(_("The last day away must be from today to a year from now."))
    recorder.notify()
    return whose


def day(typed: str) -> date:
    """Return the date typed as year-month-day, or refuse it."""
    try:
        return date.fromisoformat(typed)
    except ValueError:
        raise bad_input(_("The last day away must be a date, written as year-month-day.")) from None
