"""Who owes a reply in a scene, worked out from its recent entries as one reader sees them.

A player owes one from the first post of a master's that reached them after their own last move. The masters owe one
from a player's post, or a roll that they asked for, even if they made it in the player's place, until they make another
move that reaches that player. Saying "nothing to add" settles either, and once every player has said it the masters
are awaited again.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Case, F, JSONField, OuterRef, Q, Subquery, When

from potra.table.core.entry_kind import KINDS
from potra.table.core.viewer import Viewer, Viewers
from potra.table.models import Entry, Scene
from potra.table.models.news import Bookmark
from potra.table.reads.entries import recipients_of

# Further back than this, nothing waits for a reply. It is what keeps a long scene as quick as a short one.
STRETCH = 200
_AT_ONCE = 100  # scenes in one query, which has a condition for each
# The columns of a Step.
_STEP = (
    *("id", "number", "kind", "seat_id", "created", "answers_id", "answers__seat_id", "content__secret"),
    "character_id",
    Case(When(kind="contest_roll", then=F("facts__cast")), output_field=JSONField()),
)


class Step(NamedTuple):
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


class Stretch:
    """The last `length` of a scene's entries that a reader may see, oldest first.

    It is made from the newest first, with one more than `length` if there are any more, and the secrets' recipients.
    """

    def __init__(self, newest: list[Step], length: int, audiences: Mapping[str, set[str]]) -> None:
        self.whole = len(newest) <= length
        self.steps = newest[:length][::-1]
        self.audiences = audiences

    def reaches(self, step: Step, characters: Collection[str]) -> bool:
        """Return whether any of those characters may see that entry."""
        return not step.secret or not self.audiences[step.id].isdisjoint(characters)


def stretch_of(viewer: Viewer, scene: Scene, *, openly: bool = False) -> Stretch:
    """Load a scene's recent entries. `openly` leaves out every secret."""
    entries = viewer.entries(scene).filter(content__secret=False) if openly else viewer.entries(scene)
    steps = [Step(*row) for row in entries.order_by("-number").values_list(*_STEP)[: STRETCH + 1]]
    return Stretch(steps, STRETCH, _audiences(steps))


def stretches_of(viewers: Viewers, scenes: list[Scene], length: int) -> dict[Scene, Stretch]:
    """Load the recent entries of scenes in any of someone's games, in three queries for each hundred scenes."""
    found: dict[Scene, Stretch] = {}
    for start in range(0, len(scenes), _AT_ONCE):
        batch = {each.id: each for each in scenes[start : start + _AT_ONCE]}
        own = viewers.visible(Entry.objects.filter(scene=OuterRef("pk"))).order_by("-number")
        firsts = Scene.objects.filter(pk__in=batch).values_list("pk", Subquery(own.values("number")[length:][:1]))
        short = [scene for scene, first in firsts if first is None]
        tails = [Q(scene=scene, number__gte=first) for scene, first in firsts if first is not None]
        rows = viewers.visible(Entry.objects.filter(reduce(or_, tails, Q(scene__in=short))))
        steps: dict[str, list[Step]] = defaultdict(list)
        for scene, *row in rows.order_by("-number").values_list("scene", *_STEP):
            steps[scene].append(Step(*row))
        audiences = _audiences([step for each in steps.values() for step in each])
        found |= {scene: Stretch(steps[scene.id], length, audiences) for scene in batch.values()}
    return found


def _audiences(steps: list[Step]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    if secret := [each.id for each in steps if each.secret]:
        for entry, character in recipients_of(secret):
            found[entry].add(character)
    return found


@dataclass(frozen=True)
class Debt:
    """A reply that is owed to `entry`. With `or_earlier`, the wait may have begun before the recent entries do."""

    entry: str
    since: datetime
    or_earlier: bool = False


@dataclass(frozen=True)
class Player:
    """A player's seat in a scene, with their characters' ids."""

    seat: str
    characters: Collection[str]
    seated: datetime
    away: bool


def debts(
    stretch: Stretch, players: Collection[Player], masters: Collection[str], bookmarks: Mapping[str, Bookmark]
) -> dict[str | None, Debt]:
    """Return the reply that each seat owes. The key None is the masters."""
    moves = [each for each in stretch.steps if each.is_move]
    played = {character for player in players for character in player.characters}
    # Whoever sets off a player's roll, even a master, the story still has to go on from it.
    rolls = [each for each in moves if not played.isdisjoint(each.rolled_for)]
    masters_moves = [each for each in moves if each.seat in masters and played.isdisjoint(each.rolled_for)]
    passes = [bookmarks[each] for each in masters if each in bookmarks]
    masters_passed = max((each.passed for each in passes), default=0)
    owed: dict[str | None, Debt] = {}
    for_masters: list[Debt] = []
    passed_on: list[Debt] = []
    for player in players:
        own = [each for each in moves if each.seat == player.seat]
        heard = [each for each in masters_moves if stretch.reaches(each, player.characters)]
        bookmark = bookmarks.get(player.seat) or Bookmark()
        calls = [each for each in heard if each.kind == "post" and each.number > _last(own)]
        for call in _first_after(calls, bookmark.passed):
            unbounded = not (stretch.whole or own or bookmark.passed >= moves[0].number or player.seated > call.at)
            owed[player.seat] = Debt(call.id, max(call.at, player.seated), unbounded)
        answers = [each for each in own if each.kind == "post" or each.asked_by in masters]
        # An unseen check is the masters' own business.
        answers += [
            each
            for each in rolls
            if not set(each.rolled_for).isdisjoint(player.characters) and stretch.reaches(each, player.characters)
        ]
        answers.sort(key=lambda each: each.number)
        for answer in _first_after(answers, max(_last(heard), masters_passed)):
            for_masters.append(
                Debt(answer.id, answer.at, not (stretch.whole or heard or masters_passed >= moves[0].number))
            )
        when = bookmark.passed_at
        if when and calls and _last(heard) <= bookmark.passed and all((e.passed_at or when) <= when for e in passes):
            passed_on.append(Debt(calls[-1].id, when))
    # A roll made by a deadline is nobody's move, and the story still has to go on from it.
    overdue = [each for each in moves if each.seat is None and each.asked_by in masters]
    for_masters += [Debt(each.id, each.at) for each in _first_after(overdue, max(_last(masters_moves), masters_passed))]
    if for_masters:
        owed[None] = min(for_masters, key=lambda each: each.since)
    elif passed_on and all(each.away for each in players if each.seat in owed):
        owed[None] = max(passed_on, key=lambda each: each.since)
    return owed


def _last(steps: list[Step]) -> int:
    return steps[-1].number if steps else 0


def _first_after(steps: list[Step], number: int) -> list[Step]:
    """Return a list of the first entry after that number, or an empty one."""
    return [each for each in steps if each.number > number][:1]
