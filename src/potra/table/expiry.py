"""What happens when a deadline passes, and stopping the clock while no server runs."""

import logging
from datetime import datetime, timedelta

from django.db.models import F, Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from potra.table.accounts import telegram_bot
from potra.table.core import deadlines
from potra.table.core.command import command, system_write
from potra.table.core.entry_kind import KINDS
from potra.table.core.errors import bad_input
from potra.table.core.locking import locked
from potra.table.core.recorder import Recorder
from potra.table.core.turns import open_turns
from potra.table.models import Entry, Seat, Turn
from potra.table.models.waiting import Deadline

logger = logging.getLogger(__name__)

# A crash leaves no note of its time, so a running server stamps the time on the deadlines now and then,
# more often when one is near. An outage counts from the last stamp, which errs in the players' favour.
STAMP_EVERY = timedelta(seconds=30)
STAMP_NEAR_EVERY = timedelta(seconds=2)
NEAR = timedelta(minutes=1)
# A longer pause between two looks means that the machine slept, or that its clock was changed.
LONGEST_PAUSE = timedelta(seconds=10)
MOST_AT_ONCE = 50
MOST_FAILURES = 5
# How long Telegram keeps an answer that the bot has not fetched.
LONGEST_WAIT_FOR_CHATS = timedelta(hours=24)


def can_have_deadline(kind: str) -> bool:
    """Return whether a kind of request can go ahead by itself."""
    return KINDS[kind].on_deadline is not None


@command(Entry, masters=True)
def set_deadline(recorder: Recorder, request: Entry, seconds: int | None) -> Entry:
    """Replace a pending request's deadline, counting from now. None takes it away."""
    if not can_have_deadline(request.kind):
        raise bad_input(_("That cannot go ahead by itself, so it takes no deadline."))
    if all(turn.character_id is None for turn in open_turns(request)):
        raise bad_input(_("That waits only for the master, so it takes no deadline."))
    Deadline.objects.filter(request=request).delete()
    deadlines.start(recorder, request, seconds)
    recorder.notify_entry(request)
    return request


class Watch:
    """Fires the deadlines that are due. Each process has one, and several may run at once."""

    def __init__(self) -> None:
        self._looked: datetime | None = None

    def look(self) -> None:
        """Fire what is due, after giving back any time for which no server ran. Call it every second or so."""
        now, looked = timezone.now(), self._looked
        first = Deadline.objects.aggregate(due=Min("due"), watched=Min("watched"))
        if first["due"] is not None:
            unstamped = now - first["watched"]
            if looked is None or abs(now - looked) > LONGEST_PAUSE or abs(unstamped) > 3 * STAMP_EVERY:
                _keep_time_left(looked)
            elif abs(unstamped) >= (STAMP_NEAR_EVERY if first["due"] - now < NEAR else STAMP_EVERY):
                _stamp(now)
            due = Deadline.objects.filter(due__lte=now).exclude(pk__in=_waiting_for_chats(now))
            for deadline in due.order_by("due")[:MOST_AT_ONCE]:
                _fire(deadline, now)
        self._looked = timezone.now()


def waits_for_chats(now: datetime) -> bool:
    """Return whether a deadline has passed, and waits until the bot has taken in what was sent to it by `now`."""
    return _waiting_for_chats(now).exists()


def _waiting_for_chats(now: datetime) -> QuerySet[Deadline]:
    """Return the deadlines that have passed, and that someone may have met with a message that is still to come."""
    bot = telegram_bot.state()
    # With a wrong token or another poller, the message will never come here.
    if bot is None or bot.problem not in (None, telegram_bot.Problem.UNREACHABLE):
        return Deadline.objects.none()
    unheard = Q(due__gt=now - LONGEST_WAIT_FOR_CHATS) & (Q(due__gt=bot.heard_until) if bot.heard_until else Q())
    played_in_chats = Seat.objects.filter(account__chat__isnull=False).values("game")
    return Deadline.objects.filter(unheard, due__lte=now, game__in=played_in_chats)


def _stamp(now: datetime) -> None:
    with locked():
        Deadline.objects.exclude(request__in=Turn.objects.values("request")).delete()
        Deadline.objects.update(watched=now)


def _keep_time_left(looked: datetime | None) -> None:
    """Move each deadline so that it has as long left as before an outage, or a jump of the clock either way."""
    with locked():
        now = timezone.now()
        for watched in set(Deadline.objects.values_list("watched", flat=True)):
            since = watched
            if looked and watched <= now < looked:
                since = now  # another process has moved it already, or the clock went back by only seconds
            elif looked and watched < looked < watched + 2 * STAMP_EVERY:
                since = looked  # more exact than the stamp
            # Matching on `watched` keeps two processes from both moving it.
            Deadline.objects.filter(watched=watched).update(due=F("due") + (now - since), watched=now)


def _fire(deadline: Deadline, now: datetime) -> None:
    still_due = Deadline.objects.filter(pk=deadline.pk, due__lte=now)
    try:
        with system_write(deadline.game_id) as recorder:
            # Only one process can delete the row, and the deletion commits with the roll or not at all.
            if still_due.delete()[0] and Turn.objects.filter(request=deadline.pk).exists():
                request = Entry.objects.get(pk=deadline.pk)
                if go_ahead := KINDS[request.kind].on_deadline:
                    go_ahead(recorder, request)
                recorder.notify_entry(request)
    except Exception:
        logger.exception("The deadline of request %s failed", deadline.pk)
        with locked(deadline.game_id):
            if deadline.failures + 1 < MOST_FAILURES:
                still_due.update(due=now + timedelta(minutes=2**deadline.failures), failures=deadline.failures + 1)
            else:
                still_due.delete()  # the request stays pending, for its player or the master
