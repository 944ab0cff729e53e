"""Which game day it is, from the closings on the record that have not been reopened."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from potra.table.core.errors import AlreadyResolved, bad_input
from potra.table.models import Entry, Game, Movement


def closings(game: Game) -> QuerySet[Entry]:
    """Return the entries that closed a day and have not been reopened, oldest first."""
    return Entry.objects.filter(game=game, kind="day_closed", annulment=None).order_by("number")


def today(game: Game) -> int:
    """Return the number of the day being played, from 1."""
    return closings(game).count() + 1


def last_closing(game: Game) -> int:
    """Return the number of the entry that closed the last day, or 0."""
    return closings(game).values_list("number", flat=True).last() or 0


def must_be_today(game: Game, day: int) -> None:
    """Refuse any day but the one being played, so that a second tap or a second master cannot act on the next."""
    if day != (current := today(game)):
        if 0 < day < current:
            raise AlreadyResolved(_("Day %(day)d is already closed. Nothing was changed.") % {"day": day})
        raise bad_input(_("The day being played is day %(day)d.") % {"day": current})


def movements(game: Game) -> QuerySet[Movement]:
    """Return the game's ledger in order, without the closings that were reopened or their reversal."""
    undone = Q(entry__kind="day_reopened") | Q(entry__annulment__kind="day_reopened")
    return Movement.objects.filter(entry__game=game).exclude(undone).order_by("id")
