"""Giving a request a deadline. `table.expiry` acts on it."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.models import Entry
from potra.table.models.waiting import Deadline

LONGEST = timedelta(days=90)


def start(recorder: Recorder, request: Entry, seconds: int | None) -> None:
    """Have a pending request go ahead by itself in that many seconds. With None it has no deadline."""
    if seconds is None:
        return
    if not 1 <= seconds <= LONGEST.total_seconds():
        raise bad_input(_("A deadline must be from one second to %(days)d days away.") % {"days": LONGEST.days})
    now = timezone.now()
    Deadline.objects.create(request=request, game=recorder.game, due=now + timedelta(seconds=seconds), watched=now)
