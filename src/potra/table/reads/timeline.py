"""Reading a game: a scene's pages, what is pending, and a balance's history."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from django.utils.translation import gettext as _

from potra.table.core.entry_kind import KINDS, EntryView
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Movement, Scene, Turn
from potra.table.reads.entries import view_entries

PAGE = 50
# A web page draws fewer, since drawing is most of what it costs.
WEB_PAGE = 20
# A report is one entry, but draws each of its parts. A page ends once it has this many.
MOST_PARTS = 100


@dataclass(frozen=True)
class Page:
    """Some of a scene's entries, oldest first, and the cursors for the pages on either side, where there are any."""

    entries: list[EntryView]
    before: str | None
    after: str | None = None
    # For the bookmark, and never to be shown: a gap would betray a secret.
    numbers: frozenset[int] = frozenset()


def page(
    viewer: Viewer,
    scene: Scene,
    before: str | None = None,
    *,
    after: str | None = None,
    at: str | None = None,
    size: int = PAGE,
    parts: bool = False,
) -> Page:
    """Return the newest page, or the one that ends `before` an entry, or starts `after` one or `at` one."""
    if sum(map(bool, (before, after, at))) > 1:
        raise bad_input(_("Give only one of “before”, “after” and “at”."))
    found, size = viewer.entries(scene, parts=parts), min(size, PAGE)
    if start := after or at:
        first = _cursor(viewer, scene, start).number + bool(after)
        rows = list(found.filter(number__gte=first).order_by("number")[: size + 1])
        size = size if parts else _fitting(viewer, rows[:size])
        rows, newer = rows[:size], len(rows) > size
        older = bool(found.filter(number__lt=first).order_by("-number")[:1])
    else:
        if before:
            found = found.filter(number__lt=_cursor(viewer, scene, before).number)
        rows = list(found.order_by("-number")[: size + 1])
        size = size if parts else _fitting(viewer, rows[:size])
        rows, older, newer = rows[:size][::-1], len(rows) > size, bool(before)
    cursors = rows[0].id if rows and older else None, rows[-1].id if rows and newer else None
    return Page(view_entries(rows, viewer), *cursors, frozenset(each.number for each in rows))


def is_recent(viewer: Viewer, scene: Scene, entry: Entry) -> bool:
    """Return whether the entry is on its scene's newest web page."""
    newest = list(viewer.entries(scene).order_by("-number")[: min(WEB_PAGE, PAGE)])
    return any(each.number <= entry.number for each in newest[: _fitting(viewer, newest)])


def _fitting(viewer: Viewer, rows: list[Entry]) -> int:
    """Return how many of those entries, from the first, a page has room for."""
    reports = [each.answers_id for each in rows if KINDS[each.kind].shows_parts]
    if len(reports) < 2:
        return len(rows)
    ids = list(Entry.objects.filter(part_of__in=reports).values_list("id", flat=True))
    if len(ids) < MOST_PARTS:
        return len(rows)
    sizes = Counter(each.part_of_id for each in viewer.among(ids))
    drawn = accumulate(sizes[each.answers_id] for each in rows)
    return next((count for count, parts in enumerate(drawn, 1) if parts >= MOST_PARTS), len(rows))


def for_display(entries: Iterable[EntryView]) -> list[EntryView]:
    """Return the entries that a timeline draws. A pending request has a card instead, and a roll retells its own."""
    return [e for e in entries if not KINDS[e["kind"]].request or not (e["awaiting"] or e["resolved_by"])]


def pending(viewer: Viewer, scene: Scene | None = None) -> list[EntryView]:
    """Return the requests that wait for someone, oldest first."""
    # By their ids, so that the cost follows what is pending and not the length of the game.
    waiting = set(Turn.objects.filter(game=viewer.game).order_by().values_list("request_id", flat=True))
    found = [each for each in viewer.among(waiting) if scene is None or each.scene_id == scene.id]
    return view_entries(sorted(found, key=lambda each: each.number), viewer)


def owed(request: EntryView) -> bool:
    """Return whether a pending request waits for its viewer's own choice."""
    return any(each["yours"] for each in request["awaiting"])


@dataclass(frozen=True)
class Line:
    """One movement of a balance. `entry` is None when its cause is not for this viewer to see."""

    kind: str
    change: int
    after: int
    recount: bool
    entry: EntryView | None


def history(viewer: Viewer, character: Character, before: str | None = None) -> tuple[list[Line], str | None]:
    """Return a page of a character's movements, newest first, and the cursor for older ones."""
    viewer.must_see_sheet(character.id)
    found = Movement.objects.filter(character=character)
    if before:
        start = found.filter(entry=before).order_by("id").first() if before.isalnum() else None
        if start is None:
            raise _bad_cursor()
        found = found.filter(id__lt=start.id)
    newest = list(found.order_by("-id")[: PAGE + 1])
    more = len(newest) > PAGE
    if more:
        # The cursor is an entry, so a page ends with the whole of one.
        newest[PAGE:] = found.filter(entry=newest[PAGE - 1].entry_id, id__lt=newest[PAGE - 1].id).order_by("-id")
        more = found.filter(id__lt=newest[-1].id).exists()
    causes = {each["id"]: each for each in view_entries(viewer.among({each.entry_id for each in newest}), viewer)}
    lines = [Line(each.kind, each.change, each.after, each.recount, causes.get(each.entry_id)) for each in newest]
    return lines, newest[-1].entry_id if more else None


def _cursor(viewer: Viewer, scene: Scene, cursor: str) -> Entry:
    try:
        entry = viewer.get(Entry, cursor)
    except NotFound:
        raise _bad_cursor() from None
    if entry.scene_id != scene.id:
        raise _bad_cursor()
    return entry


def _bad_cursor() -> Exception:
    return bad_input(_("That cursor is not one that a page of this list gave."))
