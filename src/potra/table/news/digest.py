"""*Novedades*: what is new, and what is owed, across someone's games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import OuterRef, Subquery

from potra.table import access, games, timeline
from potra.table.access import Viewer
from potra.table.kinds import Seen
from potra.table.models import Account, Entry, Scene
from potra.table.models.news import Bookmark
from potra.table.news.awaited import Company, Wait
from potra.table.news.replies import Stretch
from potra.table.systems import KINDS

MOST_COUNTED = 99


@dataclass(frozen=True)
class News:
    """Of one scene, or with none, of what is asked outside any. `unread` stops at MOST_COUNTED."""

    viewer: Viewer
    scene: Scene | None
    latest: datetime
    owed: Wait | None
    others: Sequence[Wait] = ()
    unread: int = 0
    more_unread: bool = False
    bookmark: Bookmark = field(default_factory=Bookmark)


def of_account(account: Account) -> list[News]:
    """What is owed comes first, the longest wait at the top. Then the rest, the liveliest first."""
    found = [news for seat in games.seats_of(account) for news in of_game(access.viewer_at(seat))]
    return sorted(found, key=lambda e: (0, e.owed.since.timestamp()) if e.owed else (1, -e.latest.timestamp()))


def of_game(viewer: Viewer) -> list[News]:
    """The scenes where something is owed or unread."""
    company = Company(viewer)
    pending: dict[str | None, list[Seen]] = defaultdict(list)
    for request in timeline.pending(viewer):
        pending[request["scene"]].append(request)
    bookmarks: dict[str, dict[str, Bookmark]] = defaultdict(dict)
    marks = Bookmark.objects.filter(scene__game=viewer.game)
    for each in marks.filter(seat=viewer.seat) | marks.filter(passed_at__isnull=False):
        bookmarks[each.scene_id][each.seat_id] = each

    found = []
    if aside := [each for each in pending[None] if timeline.owed(each)]:
        found.append(News(viewer, None, aside[-1]["at"], Wait([], yours=True, requests=aside)))
    last = Entry.objects.filter(scene=OuterRef("pk")).order_by("-number").values("number")[:1]
    for scene in viewer.scenes().annotate(last=Subquery(last)):
        bookmark = bookmarks[scene.id].get(viewer.seat.id) or Bookmark()
        # Only a short cut, so it may count secrets: a long campaign is mostly closed scenes, read to the end.
        finished = scene.closed and (scene.last or 0) <= bookmark.read and not bookmark.revealed
        if scene.last is None or (finished and not pending[scene.id]):
            continue
        stretch = Stretch(viewer, scene)
        waits = company.waits(scene, stretch, pending[scene.id], bookmarks[scene.id])
        owed = next((each for each in waits if each.yours), None)
        unread = 0 if viewer.borrowed else _unread(viewer, scene, stretch, bookmark)
        if unread or owed:
            counted, others = min(unread, MOST_COUNTED), [each for each in waits if not each.yours]
            latest = stretch.steps[-1].at if stretch.steps else scene.created
            found.append(News(viewer, scene, latest, owed, others, counted, unread > counted, bookmark))
    return found


def _unread(viewer: Viewer, scene: Scene, stretch: Stretch, bookmark: Bookmark) -> int:
    # A request and the roll that answers it read as one thing.
    rolled = {each.answers for each in stretch.steps if KINDS[each.kind].annullable}
    fresh = [each for each in stretch.steps if each.number > bookmark.read]
    count = sum(each.seat != viewer.seat.id and each.id not in rolled for each in fresh)
    others = viewer.entries(scene).exclude(seat=viewer.seat)
    if count <= MOST_COUNTED and len(fresh) == len(stretch.steps) and not stretch.whole:
        count += others.filter(number__gt=bookmark.read, number__lt=fresh[0].number)[: MOST_COUNTED + 1].count()
    return count + (others.filter(number__in=bookmark.revealed).count() if bookmark.revealed else 0)
