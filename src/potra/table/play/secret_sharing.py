"""Showing a secret entry to more characters. What has been read cannot be unread, so there is no narrowing."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from potra.table.core.command import command
from potra.table.core.errors import Forbidden, bad_input
from potra.table.core.recorder import Recorder, audience_of
from potra.table.core.viewer import Viewer
from potra.table.models import Content, Entry, Recipient
from potra.table.play import bookmarks
from potra.table.reads.entries import may_widen


@command(Entry)
def widen(recorder: Recorder, entry: Entry, recipients: Sequence[str] | None) -> Entry:
    """Add those characters to the recipients of an entry and all its thread. None opens it to the whole scene."""
    must_be_widenable(recorder.viewer, entry)
    assert entry.scene is not None
    added = recorder.viewer.cast(recipients or ())
    recorder.must_be_present(entry.scene, added)
    thread = _thread(entry)
    if not recorder.viewer.is_master:
        # What the master joined to a player's post is not the player's to tell, except that a roll was annulled.
        thread = [each for each in thread if each == entry or each.annuls_id == entry.id]
    secret = [each for each in thread if each.content.secret]
    for each in secret:
        before = audience_of(each) or frozenset()
        bookmarks.mark_unread_for(each, before, None if recipients is None else before | set(recipients))
    if recipients is None:
        Content.objects.filter(entry__in=secret).update(secret=False)
        Recipient.objects.filter(entry__in=secret).delete()
    else:
        rows = [Recipient(entry=each, character=character) for each in secret for character in added]
        Recipient.objects.bulk_create(rows, ignore_conflicts=True)
    for each in sorted({entry, *secret}, key=lambda each: each.number):
        each.content.refresh_from_db()
        recorder.notify_entry(each)
    return entry


def must_be_widenable(viewer: Viewer, entry: Entry) -> None:
    """Refuse unless the viewer may show the entry to more characters."""
    if entry.scene_id is None:
        raise bad_input(_("Only what happens in a scene can be shown to others."))
    if not may_widen(viewer, entry):
        raise Forbidden(_("Only the master can show that to others."))


def _thread(entry: Entry) -> list[Entry]:
    """Return a request, its roll, their annulment and any further rounds, given any one of them."""
    found = {entry.id: entry}
    newest = [entry]
    while newest:
        ids = [each.id for each in newest]
        earlier = [link for each in newest for link in (each.answers_id, each.annuls_id, each.follows_id) if link]
        joined = Entry.objects.filter(Q(pk__in=earlier) | Q(answers__in=ids) | Q(annuls__in=ids) | Q(follows__in=ids))
        newest = [each for each in joined.select_related("content") if each.id not in found]
        found |= {each.id: each for each in newest}
    return [each for each in found.values() if each.scene_id == entry.scene_id]
