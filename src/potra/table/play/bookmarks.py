"""How far each seat has read."""

from contextlib import suppress

from django.db import OperationalError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from potra.table.core.command import command
from potra.table.core.errors import NotFound
from potra.table.core.locking import locked
from potra.table.core.recorder import Audience, Recorder
from potra.table.core.viewer import Viewer
from potra.table.models import Entry, Game, Scene, Seat
from potra.table.models.news import Bookmark, Notice


def bookmark_of(viewer: Viewer, scene: Scene) -> Bookmark:
    """Return the viewer's bookmark in a scene, which is unsaved if they have never read it."""
    return Bookmark.objects.filter(seat=viewer.seat, scene=scene).first() or Bookmark(seat=viewer.seat, scene=scene)


def first_unread(viewer: Viewer, scene: Scene, bookmark: Bookmark) -> str | None:
    """Return the id of the oldest entry that someone else wrote and the viewer has not read."""
    others = _ids(viewer.entries(scene).exclude(seat=viewer.seat))
    revealed = others.filter(number__in=bookmark.revealed).first() if bookmark.revealed else None
    return revealed or others.filter(number__gt=bookmark.read).first()


def mark_displayed_as_read(
    viewer: Viewer, scene: Scene, numbers: frozenset[int], *, quietly: bool = False
) -> str | None:
    """Advance the seat's bookmark past those entry numbers, and unless `quietly` return the first that was unread.

    It takes the lock only if the bookmark moves, which most visits do not make it do.
    """
    bookmark = bookmark_of(viewer, scene)
    if max(numbers, default=0) <= bookmark.read and numbers.isdisjoint(bookmark.revealed):
        return None
    first = None if quietly else first_unread(viewer, scene, bookmark)
    # On a full disk the story can still be read.
    with suppress(OperationalError), locked(viewer.game.id):
        if bookmark.pk and numbers.isdisjoint(bookmark.revealed):
            # What nearly every live update comes to.
            Bookmark.objects.filter(pk=bookmark.pk, read__lt=max(numbers)).update(read=max(numbers))
            return first
        bookmark = bookmark_of(viewer, scene)
        bookmark.read = max(bookmark.read, *numbers)
        bookmark.revealed = [each for each in bookmark.revealed if each not in numbers]
        bookmark.save()
    return first


@command(Scene)
def mark_read(recorder: Recorder, scene: Scene, upto: str | None = None) -> Scene:
    """Mark a scene as read up to that entry, or else all of it. A bookmark never goes back."""
    _read(recorder.viewer, scene, upto)
    return scene


@command(Game)
def mark_game_read(recorder: Recorder, game: Game) -> Game:
    """Mark every scene of a game as read, and drop the caller's notices."""
    for scene in recorder.viewer.scenes():
        _read(recorder.viewer, scene, None)
    Notice.objects.filter(seat=recorder.viewer.seat).delete()
    return game


@command(Game)
def mark_notices_read(recorder: Recorder, game: Game, upto: str | None = None) -> Game:
    """Drop the caller's notices up to that entry, so that one which came meanwhile stays, or else all of them."""
    last = recorder.viewer.get(Entry, upto).number if upto else recorder.last_number
    Notice.objects.filter(seat=recorder.viewer.seat, entry__number__lte=last).delete()
    return game


def mark_unread_for(entry: Entry, before: Audience, after: Audience) -> None:
    """Make a secret unread for those who have just been let in on it, however far they have read. Hold the lock."""
    if before is None:
        return
    seats = Seat.objects.filter(game=entry.game_id).exclude(Q(role=Seat.Role.MASTER) | Q(characters__in=before))
    if after is not None:
        seats = seats.filter(characters__in=after)
    for bookmark in Bookmark.objects.filter(scene=entry.scene_id, seat__in=seats, read__gte=entry.number):
        bookmark.revealed = sorted({*bookmark.revealed, entry.number})
        bookmark.save(update_fields=["revealed"])


def number_of(viewer: Viewer, scene: Scene, entry_id: str | None) -> int:
    """Return the number of that entry, or else of the scene's last one that the viewer may see."""
    if entry_id is None:
        return viewer.entries(scene).order_by("-number").values_list("number", flat=True).first() or 0
    entry = viewer.get(Entry, entry_id)
    if entry.scene_id != scene.id:
        raise NotFound(_("That entry is not in this scene."))
    return entry.number


def _read(viewer: Viewer, scene: Scene, upto: str | None) -> None:
    number, bookmark = number_of(viewer, scene, upto), bookmark_of(viewer, scene)
    bookmark.read = max(bookmark.read, number)
    bookmark.revealed = [each for each in bookmark.revealed if each > number]
    bookmark.save()


def _ids(entries: QuerySet[Entry]) -> QuerySet[Entry, str]:
    return entries.order_by("number").values_list("id", flat=True)
