"""A wait in words: who is awaited, for what, and for how long."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from potra.table.core.entry_kind import KINDS, EntryView
from potra.table.news.awaited import Wait
from potra.wording.phrases import join_names


def who(wait: Wait) -> str:
    """Return the names of the awaited characters, or "The master"."""
    return join_names(each["name"] for each in wait.characters) or _("The master")


def what(wait: Wait) -> str:
    """Return what is awaited, such as "a reply" or "2 rolls"."""
    count = len(wait.requests)
    if not count:
        return _("a move in the fight") if wait.fighting else _("a reply")
    if all(each["kind"] == "declared_round" for each in wait.requests):
        return _("a move in the fight")
    if all(map(to_roll, wait.requests)):
        return ngettext("%(count)d roll", "%(count)d rolls", count) % {"count": count}
    return ngettext("%(count)d action to settle", "%(count)d actions to settle", count) % {"count": count}


def to_roll(request: EntryView) -> bool:
    """Return whether a request waits to be rolled. One that can be annulled has spent already, and awaits a verdict."""
    return not KINDS[request["kind"]].annullable and all(turn["character"] for turn in request["awaiting"])


def waited(since: datetime, or_earlier: bool = False) -> str:
    """Return the time since then, in minutes, hours or days. `or_earlier` makes it a lower bound."""
    minutes = int((timezone.now() - since).total_seconds() // 60)
    if minutes < 1:
        return _("just now")
    if minutes < 60:
        words, count = ngettext("%(count)d minute", "%(count)d minutes", minutes), minutes
    elif minutes < 48 * 60:
        words, count = ngettext("%(count)d hour", "%(count)d hours", minutes // 60), minutes // 60
    else:
        words, count = ngettext("%(count)d day", "%(count)d days", minutes // 1440), minutes // 1440
    span = words % {"count": count}
    return _("at least %(time)s") % {"time": span} if or_earlier else span
