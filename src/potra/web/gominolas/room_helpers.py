"""The filters and globals of the templates in gominolas/room."""

from datetime import datetime

from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.translation import gettext as _

from potra.formats import posts
from potra.formats.story import Readers, Topic, topic_of
from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.gominolas import announcements, items, masters_log, room
from potra.table.models import Character
from potra.table.reads import stories


def clock(when: datetime) -> str:
    """Return a time in the reader's zone, with its day unless that is today."""
    local = timezone.localtime(when)
    days = abs((local.date() - timezone.localdate()).days)
    return date(local, "H:i" if not days else "D H:i" if days < 6 else "d/m H:i")


def due_reminders(viewer: Viewer) -> list[EntryView]:
    """Return the reminders whose banners the viewer gets."""
    return masters_log.reminders(viewer, only_due=True)[: announcements.MOST_SHOWN] if viewer.is_master else []


def notes_for_masters(viewer: Viewer, character_id: str) -> list[tuple[str, str]]:
    """Return the headers and texts that only the masters read of a character, their notes first. A player gets none."""
    if not viewer.is_master:
        return []
    character = viewer.get(Character, character_id)
    parts = [each for each in stories.story_of(viewer, character.id) if each.readers is Readers.MASTERS]
    parts.sort(key=lambda each: topic_of(each.header) is not Topic.MASTER_NOTES)
    own = [(_("Notes"), posts.plain(character.master_notes))] if character.master_notes else []
    return [*own, *((each.header, each.text) for each in parts)]


FILTERS = {"clock": clock}
GLOBALS = {
    "due_reminders": due_reminders,
    "notes_for_masters": notes_for_masters,
    "unseen_announcements": announcements.unseen,
    "items_of": items.view_items,
    "has_arrived": room.has_arrived,
}
