"""*Novedades*: what is new, and what is owed, across someone's games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import OuterRef, Subquery

from potra.table.core import notices
from potra.table.core.entry_kind import KINDS, EntryView
from potra.table.core.viewer import Viewer, viewer_at
from potra.table.models import Account, Entry, Scene
from potra.table.models.news import Bookmark
from potra.table.news.awaited import Participants, Wait
from potra.table.play import games
from potra.table.reads import timeline
from potra.table.reads.entries import view_entries
from potra.table.reads.recent_entries import RecentEntries, recent_entries

MOST_COUNTED = 99


@dataclass(frozen=True)
class News:
    """What is new or owed in one scene, or with no `scene` outside any. `unread` stops at MOST_COUNTED."""

    viewer: Viewer
    scene: Scene | None
    latest: datetime
    owed: Wait | None
    others: Sequence[Wait] = ()
    unread: int = 0
    more_unread: bool = False
    bookmark: Bookmark = field(default_factory=Bookmark)
    # Awards, corrections and decisions on a sheet, oldest first. They are what is unread outside the scenes.
    notices: Sequence[EntryView] = ()


def of_account(account: Account) -> list[News]:
    """Return the news of all the account's games: what is owed, longest wait first, and then the latest."""
    found = [news for seat in games.seats_of(account) for news in of_game(viewer_at(seat))]
    return sorted(found, key=lambda e: (0, e.owed.since.timestamp()) if e.owed else (1, -e.latest.timestamp()))


def of_game(viewer: Viewer) -> list[News]:
    """Return one item for all that lies outside the scenes, and one for each with something owed or unread."""
    participants = Participants(viewer)
    pending: dict[str | None, list[EntryView]] = defaultdict(list)
    for request in timeline.pending(viewer):
        pending[request["scene"]].append(request)
    bookmarks: dict[str, dict[str, Bookmark]] = defaultdict(dict)
    marks = Bookmark.objects.filter(scene__game=viewer.game)
    for each in marks.filter(seat=viewer.seat) | marks.filter(passed_at__isnull=False):
        bookmarks[each.scene_id][each.seat_id] = each

    found = [outside] if (outside := _outside_scenes(viewer, pending[None])) else []
    last = Entry.objects.filter(scene=OuterRef("pk")).order_by("-number").values("number")[:1]
    for scene in viewer.scenes().annotate(last=Subquery(last)):
        bookmark = bookmarks[scene.id].get(viewer.seat.id) or Bookmark()
        # A long campaign is mostly closed scenes, read to the end.
        if scene.last is None or (is_finished(scene, scene.last, bookmark) and not pending[scene.id]):
            continue
        recent = recent_entries(viewer, scene)
        waits = participants.waits(scene, recent, pending[scene.id], bookmarks[scene.id])
        owed = next((each for each in waits if each.yours), None)
        unread = 0 if viewer.viewing_as else unread_in(viewer, scene, recent, bookmark)
        if unread or owed:
            counted, others = min(unread, MOST_COUNTED), [each for each in waits if not each.yours]
            latest = recent.entries[-1].at if recent.entries else scene.created
            found.append(News(viewer, scene, latest, owed, others, counted, unread > counted, bookmark))
    return found


def is_finished(scene: Scene, last: int, bookmark: Bookmark) -> bool:
    """Return whether a scene is closed and read to its `last` entry. It only saves work, so that may be secret."""
    return scene.closed and last <= bookmark.read and not bookmark.revealed


def unread_within(viewer: Viewer, recent: RecentEntries, bookmark: Bookmark) -> int:
    """Count the unread among the recent entries. A request and the roll that answers it count as one."""
    rolled = {each.answers for each in recent.entries if KINDS[each.kind].annullable}
    fresh = (each for each in recent.entries if each.number > bookmark.read)
    return sum(each.seat != viewer.seat.id and each.id not in rolled for each in fresh)


def unread_in(viewer: Viewer, scene: Scene, recent: RecentEntries, bookmark: Bookmark) -> int:
    """Count the whole scene's unread entries. It may stop once past MOST_COUNTED."""
    count = unread_within(viewer, recent, bookmark)
    if count <= MOST_COUNTED and not recent.whole and (first := recent.entries[0].number) > bookmark.read:
        earlier = viewer.entries(scene).exclude(seat=viewer.seat).filter(number__gt=bookmark.read, number__lt=first)
        count += earlier[: MOST_COUNTED + 1].count()
    if bookmark.revealed:
        count += viewer.entries(scene).exclude(seat=viewer.seat).filter(number__in=bookmark.revealed).count()
    return count


def _outside_scenes(viewer: Viewer, pending: list[EntryView]) -> News | None:
    asked = [each for each in pending if timeline.owed(each)]
    unseen = notices.unseen(viewer, MOST_COUNTED + 1)
    if not asked and not unseen:
        return None
    views = view_entries(unseen[:MOST_COUNTED], viewer)
    latest = max(each["at"] for each in (*asked, *views))
    owed = Wait([], yours=True, requests=asked) if asked else None
    return News(viewer, None, latest, owed, unread=len(views), more_unread=len(unseen) > len(views), notices=views)
