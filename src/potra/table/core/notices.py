"""Telling a player what someone else did to their character, until they have seen it."""

from contextlib import suppress

from django.db import OperationalError

from potra.table.core.locking import locked
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Scene
from potra.table.models.news import Notice

_KINDS = ("award", "correction", "sheet")


def leave(entry: Entry) -> None:
    """Leave a notice of a new entry for its character's player, if it is of a kind that they should hear of."""
    seat = None
    if entry.kind in _KINDS and entry.character:
        seat = entry.character.seat_id
    elif entry.kind == "cancellation" and entry.answers and entry.answers.kind == "sheet_request":
        seat = entry.answers.seat_id  # whoever asked, and not the character's next player
    if seat and seat != entry.seat_id:
        Notice.objects.create(seat_id=seat, entry=entry)


def tell(character: Character, entry: Entry) -> None:
    """Leave a notice of an entry for a character's player, such as of a wound."""
    if character.seat_id and character.seat_id != entry.seat_id:
        Notice.objects.create(seat_id=character.seat_id, entry=entry)


def drop_in(viewer: Viewer, scene: Scene) -> None:
    """Drop the viewer's notices of what happened in a scene, since they have just acted in it. Hold the lock."""
    Notice.objects.filter(seat=viewer.seat, entry__scene=scene).delete()


def unseen(viewer: Viewer, most: int) -> list[Entry]:
    """Return the entries that the viewer has notices of and may still see, oldest first."""
    if viewer.viewing_as:
        return []
    ids = Notice.objects.filter(seat=viewer.seat).values_list("entry_id", flat=True)
    return sorted(viewer.among(set(ids)), key=lambda each: each.number)[:most]


def mark_displayed_as_seen(viewer: Viewer, character: Character) -> None:
    """Drop the notices about a character, whose page has just shown its history and the changes to its sheet."""
    about_it = Notice.objects.filter(seat=viewer.seat, entry__character=character)
    if not viewer.viewing_as and about_it.exists():
        # On a full disk the page can still be read.
        with suppress(OperationalError), locked(viewer.game.id):
            about_it.delete()
