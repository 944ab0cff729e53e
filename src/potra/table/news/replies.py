"""Who owes a reply in a scene, worked out from a stretch of it as one reader sees it.

A player owes one from the first post of a master's that reached them after their own last move. The masters owe one
from a player's post, or a roll that they asked for, until they make a move that reaches that player. Saying "nothing
to add" settles either, and once every player has said it the masters are awaited again.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from potra.table.access import Viewer
from potra.table.models import Entry, Scene
from potra.table.models.news import Bookmark
from potra.table.sight import recipients_of
from potra.table.systems import KINDS

# Further back than this, nothing waits for a reply. It is what keeps a long scene as quick as a short one.
STRETCH = 200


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

    @property
    def is_move(self) -> bool:
        """Whether it carries the story on. A free roll or an annulment does not."""
        return self.kind == "post" or KINDS[self.kind].request or self.answers is not None


class Stretch:
    """The last of a scene's entries that a reader may see, oldest first. `openly` leaves out every secret."""

    def __init__(self, viewer: Viewer, scene: Scene, *, openly: bool = False) -> None:
        steps = [Step(*row) for row in viewer.fetch(_steps, scene.id, openly)]
        self.whole = len(steps) <= STRETCH
        self.steps = steps[:STRETCH][::-1]
        self._audiences: dict[str, set[str]] = defaultdict(set)
        if secret := [each.id for each in self.steps if each.secret]:
            for entry, character in recipients_of(secret):
                self._audiences[entry].add(character)

    def reaches(self, step: Step, characters: Collection[str]) -> bool:
        return not step.secret or not self._audiences[step.id].isdisjoint(characters)


def _steps(viewer: Viewer, scene_id: str, openly: bool) -> QuerySet[Entry, Any]:
    entries = viewer.entries(scene_id).filter(content__secret=False) if openly else viewer.entries(scene_id)
    fields = ("id", "number", "kind", "seat_id", "created", "answers_id", "answers__seat_id", "content__secret")
    return entries.order_by("-number").values_list(*fields)[: STRETCH + 1]


@dataclass(frozen=True)
class Debt:
    """`entry` is what has gone unanswered. With `or_earlier`, the wait may have begun before the stretch did."""

    entry: str
    since: datetime
    or_earlier: bool = False


@dataclass(frozen=True)
class Player:
    seat: str
    characters: Collection[str]
    seated: datetime
    away: bool


def debts(
    stretch: Stretch, players: Collection[Player], masters: Collection[str], bookmarks: Mapping[str, Bookmark]
) -> dict[str | None, Debt]:
    """By seat. None is the masters."""
    moves = [each for each in stretch.steps if each.is_move]
    told = [each for each in moves if each.seat in masters]
    passes = [bookmarks[each] for each in masters if each in bookmarks]
    waved = max((each.passed for each in passes), default=0)
    owed: dict[str | None, Debt] = {}
    for_masters: list[Debt] = []
    passed_on: list[Debt] = []
    for player in players:
        own = [each for each in moves if each.seat == player.seat]
        heard = [each for each in told if stretch.reaches(each, player.characters)]
        bookmark = bookmarks.get(player.seat) or Bookmark()
        calls = [each for each in heard if each.kind == "post" and each.number > _last(own)]
        for call in _first_after(calls, bookmark.passed):
            unbounded = not (stretch.whole or own or bookmark.passed >= moves[0].number or player.seated > call.at)
            owed[player.seat] = Debt(call.id, max(call.at, player.seated), unbounded)
        answers = [each for each in own if each.kind == "post" or each.asked_by in masters]
        for answer in _first_after(answers, max(_last(heard), waved)):
            for_masters.append(Debt(answer.id, answer.at, not (stretch.whole or heard or waved >= moves[0].number)))
        when = bookmark.passed_at
        if when and calls and _last(heard) <= bookmark.passed and all((e.passed_at or when) <= when for e in passes):
            passed_on.append(Debt(calls[-1].id, when))
    # A roll made by a deadline is nobody's move, and the story still has to go on from it.
    overdue = [each for each in moves if each.seat is None and each.asked_by in masters]
    for_masters += [Debt(each.id, each.at) for each in _first_after(overdue, max(_last(told), waved))]
    if for_masters:
        owed[None] = min(for_masters, key=lambda each: each.since)
    elif passed_on and all(each.away for each in players if each.seat in owed):
        owed[None] = max(passed_on, key=lambda each: each.since)
    return owed


def _last(steps: list[Step]) -> int:
    return steps[-1].number if steps else 0


def _first_after(steps: list[Step], number: int) -> list[Step]:
    """One step, or none."""
    return [each for each in steps if each.number > number][:1]
