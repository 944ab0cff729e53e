"""The outline of a scene's last entries, as one reader sees them: who wrote what kind, and for whom."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Case, F, JSONField, OuterRef, Q, Subquery, When

from potra.table.core.entry_kind import KINDS
from potra.table.core.viewer import Viewer, Viewers
from potra.table.models import Entry, Scene
from potra.table.reads.entries import recipients_of

# Further back than this, nothing waits for a reply. It is what keeps a long scene as quick as a short one.
MOST_RECENT = 200
_AT_ONCE = 100  # scenes in one query, which has a condition for each
# The columns of an EntryOutline.
_OUTLINE = (
    *("id", "number", "kind", "seat_id", "created", "answers_id", "answers__seat_id", "content__secret"),
    "character_id",
    Case(When(kind="contest_roll", then=F("facts__cast")), output_field=JSONField()),
)


class EntryOutline(NamedTuple):
    """An entry, without its words."""

    id: str
    number: int
    kind: str
    seat: str | None
    at: datetime
    answers: str | None
    asked_by: str | None
    secret: bool
    character: str | None
    contestants: list[str] | None

    @property
    def rolled_for(self) -> list[str | None]:
        """The characters whose dice it throws, if it is the roll of a check or a contest."""
        return [self.character] if self.kind == "roll" else [*(self.contestants or ())]

    @property
    def is_move(self) -> bool:
        """Whether it carries the story on. A free roll or an annulment does not."""
        return self.kind == "post" or KINDS[self.kind].request or self.answers is not None


class RecentEntries:
    """The last `length` of a scene's entries that a reader may see, oldest first.

    It is made from the newest first, with one more than `length` if there are any more, and the secrets' recipients.
    """

    def __init__(self, newest: list[EntryOutline], length: int, audiences: Mapping[str, set[str]]) -> None:
        self.whole = len(newest) <= length
        self.entries = newest[:length][::-1]
        self.audiences = audiences

    def reaches(self, entry: EntryOutline, characters: Collection[str]) -> bool:
        """Return whether any of those characters may see that entry."""
        return not entry.secret or not self.audiences[entry.id].isdisjoint(characters)


def recent_entries(viewer: Viewer, scene: Scene, *, openly: bool = False) -> RecentEntries:
    """Load a scene's recent entries. `openly` leaves out every secret."""
    found = viewer.entries(scene).filter(content__secret=False) if openly else viewer.entries(scene)
    entries = [EntryOutline(*row) for row in found.order_by("-number").values_list(*_OUTLINE)[: MOST_RECENT + 1]]
    return RecentEntries(entries, MOST_RECENT, _audiences(entries))


def recent_entries_by_scene(viewers: Viewers, scenes: list[Scene], length: int) -> dict[Scene, RecentEntries]:
    """Load the recent entries of scenes in any of someone's games, in three queries for each hundred scenes."""
    found: dict[Scene, RecentEntries] = {}
    for start in range(0, len(scenes), _AT_ONCE):
        batch = {each.id: each for each in scenes[start : start + _AT_ONCE]}
        own = viewers.visible(Entry.objects.filter(scene=OuterRef("pk"), part_of=None)).order_by("-number")
        firsts = Scene.objects.filter(pk__in=batch).values_list("pk", Subquery(own.values("number")[length:][:1]))
        short = [scene for scene, first in firsts if first is None]
        tails = [Q(scene=scene, number__gte=first) for scene, first in firsts if first is not None]
        rows = viewers.visible(Entry.objects.filter(reduce(or_, tails, Q(scene__in=short)), part_of=None))
        entries: dict[str, list[EntryOutline]] = defaultdict(list)
        for scene, *row in rows.order_by("-number").values_list("scene", *_OUTLINE):
            entries[scene].append(EntryOutline(*row))
        audiences = _audiences([entry for each in entries.values() for entry in each])
        found |= {scene: RecentEntries(entries[scene.id], length, audiences) for scene in batch.values()}
    return found


def _audiences(entries: list[EntryOutline]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    if secret := [each.id for each in entries if each.secret]:
        for entry, character in recipients_of(secret):
            found[entry].add(character)
    return found
