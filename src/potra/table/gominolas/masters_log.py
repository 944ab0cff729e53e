"""The log that a live game's masters share, and the reminders in it."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import TypedDict
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from potra.table.core import authorship
from potra.table.core.command import command, system_write
from potra.table.core.conflicts import must_be_current
from potra.table.core.entry_kind import Empty, EntryContext, EntryKind, EntryView
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_prose
from potra.table.core.turns import must_be
from potra.table.core.viewer import Viewer
from potra.table.gominolas import console
from potra.table.models import Entry, Game
from potra.table.models.room import Reminder
from potra.table.reads import timeline
from potra.table.reads.entries import view_entries

MAX_NOTE = 2_000
MOST_WAITING = 200  # reminders that are not done
FURTHEST = timedelta(days=366)
# A note that starts with a time this recently past tells what happened. It does not mean tomorrow.
JUST_PAST = timedelta(hours=6)

_LEADING_TIME = re.compile(r"(?:a las? |at )?([01]?[0-9]|2[0-4])[:.h]([0-5][0-9])(?: ?h\b)?[-–—,:. ]+(?=\S)", re.I)
_HALF_OF_DAY = re.compile(r"([ap])\.? ?m\b[-–—,:. ]*(?=\S)", re.I)


class NoteDetails(TypedDict):
    """A note in view. `due` is None unless it is a reminder."""

    due: datetime | None
    done: bool


def _view(context: EntryContext[Empty]) -> NoteDetails:
    reminder = getattr(context.entry, "reminder", None)
    return {"due": reminder.due if reminder else None, "done": bool(reminder and reminder.done)}


LOG_NOTE = EntryKind("log_note", Empty, _view)


@dataclass(frozen=True)
class When:
    """A time as the clocks of a `zone` show it. With no `day`, it is the next time that they do."""

    zone: ZoneInfo
    at: time | None = None
    day: date | None = None

    def moment(self) -> datetime | None:
        """Return the moment that is meant, or None with no time. A day that is past or too far off is refused."""
        if self.at is None:
            if self.day:
                raise bad_input(_("A reminder needs its time, as well as its day."))
            return None
        now = timezone.now().replace(second=0, microsecond=0)
        today = now.astimezone(self.zone).date()
        if self.day and not today <= self.day <= today + FURTHEST:
            raise bad_input(_("A reminder's day must be from today to a year from now."))
        # When the clocks go back, the same time comes twice.
        moments = [
            datetime.combine(day, self.at.replace(fold=fold), self.zone).astimezone(UTC)
            for day in ([self.day] if self.day else [today, today + timedelta(days=1)])
            for fold in (0, 1)
        ]
        if coming := [each for each in moments if each >= now]:
            return coming[0]
        raise bad_input(_("That time has passed. After midnight it is the next day: leave the day empty."))


def _leading_time(text: str, zone: ZoneInfo) -> tuple[str, datetime | None]:
    """Split a note such as “23:00, the blackout” into its words and its moment, if it is about what is to come."""
    found = _LEADING_TIME.match(text)
    if not found:
        return text, None
    hour, words = int(found[1]) % 24, text[found.end() :]
    if hour <= 12 and (half := _HALF_OF_DAY.match(words)):
        hour, words = hour % 12 + 12 * (half[1].lower() == "p"), words[half.end() :]
    due = When(zone, time(hour, int(found[2]))).moment()
    ahead = due - timezone.now() if due else timedelta()
    return (words, due) if timedelta() < ahead < timedelta(days=1) - JUST_PAST else (text, None)


@command(Game, masters=True, system="gominolas")
def write(recorder: Recorder, game: Game, text: str, when: When) -> Entry:
    """Add a note. It is a reminder if `when` has a time, or if its text starts with one that is still to come."""
    text, due = _cleaned(text), when.moment()
    if due is None:
        text, due = _leading_time(text, when.zone)
    note = recorder.append(LOG_NOTE, audience=frozenset(), text=text)
    _set_due(note, due)
    return note


@command(Entry, masters=True)
def edit(recorder: Recorder, note: Entry, text: str, when: When | None, version: int | None = None) -> Entry:
    """Change a note's words, and its time unless `when` is None."""
    must_be(note, LOG_NOTE.name)
    must_be_current(version, note.content.version)
    if when:
        _set_due(note, when.moment())
    return _save(recorder, note, _cleaned(text))


@command(Entry, masters=True)
def delete(recorder: Recorder, note: Entry) -> Entry:
    """Delete a note's words and its reminder."""
    must_be(note, LOG_NOTE.name)
    _set_due(note, None)
    return _save(recorder, note, "")


@command(Entry, masters=True)
def mark_done(recorder: Recorder, note: Entry, done: bool = True) -> Entry:
    """Tick a reminder off for all the masters, or bring it back."""
    reminder = _reminder_of(note)
    reminder.done = done
    reminder.save()
    recorder.notify_entry(note)
    return note


@command(Entry, masters=True)
def postpone(recorder: Recorder, note: Entry, minutes: int) -> Entry:
    """Have a reminder come up no sooner than that many minutes from now. Two masters doing it at once do not add up."""
    if not 1 <= minutes <= 24 * 60:
        raise bad_input(_("A reminder can be put off for between a minute and a day."))
    _set_due(note, max(_reminder_of(note).due, timezone.now() + timedelta(minutes=minutes)))
    return _save(recorder, note, note.content.text)


def _cleaned(text: str) -> str:
    if cleaned := clean_prose(text, MAX_NOTE).strip():
        return cleaned
    raise bad_input(_("Write something first."))


def _reminder_of(note: Entry) -> Reminder:
    must_be(note, LOG_NOTE.name)
    if not hasattr(note, "reminder"):
        raise bad_input(_("That note has no reminder."))
    return note.reminder


def _set_due(note: Entry, due: datetime | None) -> None:
    Reminder.objects.filter(entry=note).delete()
    note.refresh_from_db(fields=["reminder"])
    if due:
        if Reminder.objects.filter(game=note.game_id, done=False).count() >= MOST_WAITING:
            raise bad_input(_("Up to %(limit)d reminders can wait. Tick some off first.") % {"limit": MOST_WAITING})
        Reminder.objects.create(entry=note, game_id=note.game_id, due=due)


def _save(recorder: Recorder, note: Entry, text: str) -> Entry:
    content = note.content
    if text != content.text:
        authorship.record(recorder.viewer.seat, note, text=text)
        if note.seat_id != recorder.viewer.seat.id:
            content.more["edited_by_master"] = True
        content.text, content.edited = text, timezone.now()
    content.version += 1
    content.save()
    recorder.notify_entry(note)
    return note


def _notes(viewer: Viewer) -> QuerySet[Entry]:
    viewer.must_be_master()
    viewer.must_use_system("gominolas")
    return viewer.entries().filter(kind=LOG_NOTE.name).exclude(content__text="").select_related("reminder")


def page(viewer: Viewer, before: str | None = None, size: int = console.PAGE) -> timeline.Page:
    """Return a page of the log, newest first, without the reminders that still wait."""
    return console.page_of(viewer, _notes(viewer).exclude(reminder__done=False).order_by("-number"), before, size)


def reminders(viewer: Viewer, *, only_due: bool = False) -> list[EntryView]:
    """Return the reminders that are not done, soonest first."""
    viewer.must_be_master()
    waiting = Reminder.objects.filter(game=viewer.game, done=False)
    if only_due:
        waiting = waiting.filter(due__lte=timezone.now())
    # By their ids, so that the cost follows the reminders and not the length of the game.
    by_note = waiting.in_bulk()
    notes = [each for each in viewer.among(by_note) if each.content.text]
    for each in notes:
        each.reminder = by_note[each.id]
    return view_entries(sorted(notes, key=lambda each: (each.reminder.due, each.number)), viewer)


def to_ring(viewer: Viewer) -> dict[str, str]:
    """Return what a locked phone may show of each reminder that is due, by a key that changes if it is put off."""
    due = reminders(viewer, only_due=True) if viewer.is_master else []
    return {f"{each['id']}:{LOG_NOTE.details(each)['due']}": _("Reminder") for each in due}


def ring() -> None:
    """Have the masters' open pages show the reminders that have come due. Call it every second or so."""
    due = Reminder.objects.filter(rung=False, due__lte=timezone.now(), game__importing_since=None)
    for game_id in set(due.values_list("game", flat=True)):
        with system_write(game_id) as recorder:
            if due.filter(game=game_id).update(rung=True):
                recorder.notify(audience=frozenset())
