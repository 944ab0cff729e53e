"""Contests between two or more sides (F19 to F23)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from potra.dice import SYSTEM, Source
from potra.errors import BadFaces, BadInput, TooLarge, adding_facts
from potra.fanhunter.attempts import UNADJUSTED, Adjustments, Roll, luck_cost, roll
from potra.fanhunter.throws import Faces
from potra.limits import MAX_SIDES_IN_CONTEST


class ContestOutcome(StrEnum):
    """The result of a contest. With `NOBODY`, every side failed automatically."""

    WON = "won"
    TIE = "tie"
    NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class Side:
    """One side's choices, made before any die is thrown (F22)."""

    level: int
    luck: int = 0
    pool: int | None = None
    adjustments: Adjustments = UNADJUSTED

    @property
    def throws(self) -> bool:
        """Return whether this side has any dice to throw."""
        return self.adjustments.dice(self.level) > 0

    def cost(self) -> int:
        """Return the potra that this side will spend. Raises the refusal that the contest would."""
        return luck_cost(self.level, self.luck, self.pool, self.adjustments)


@dataclass(frozen=True, slots=True)
class Contest:
    """A contest once thrown: each side's roll, in the order given."""

    rolls: tuple[Roll, ...]

    @property
    def totals(self) -> tuple[int | None, ...]:
        """Return each side's total: None if it failed automatically, and so can neither win nor tie (F23)."""
        return tuple(None if each.fails_automatically else each.total for each in self.rolls)

    @property
    def leaders(self) -> tuple[int, ...]:
        """Return the sides with the highest total, by index. Ties lower down do not count (F21)."""
        totals = self.totals
        top = max((total for total in totals if total is not None), default=None)
        return tuple(index for index, total in enumerate(totals) if total is not None and total == top)

    @property
    def outcome(self) -> ContestOutcome:
        """Return whether one side won, several tied, or all failed automatically."""
        return {0: ContestOutcome.NOBODY, 1: ContestOutcome.WON}.get(len(self.leaders), ContestOutcome.TIE)

    @property
    def winner(self) -> int | None:
        """Return the index of the side that won, or None if none did."""
        return self.leaders[0] if self.outcome is ContestOutcome.WON else None


def contest(sides: Sequence[Side], *, faces: Source | Sequence[Faces | int] = SYSTEM) -> Contest:
    """Referee a contest. Faces from a real table come once for each side that throws, in order.

    An error about one side has its position, from 1, as the fact `side`.
    """
    check_side_count(len(sides))
    for position, side in enumerate(sides, 1):
        with adding_facts(side=position):
            side.cost()
    hands = iter(_faces_by_side(sum(side.throws for side in sides), faces))
    rolls = []
    for position, side in enumerate(sides, 1):
        with adding_facts(side=position):
            rolls.append(roll(side.level, side.luck, side.pool, side.adjustments, next(hands) if side.throws else ()))
    return Contest(tuple(rolls))


def check_side_count(count: int) -> None:
    """Raise `BadInput` unless a contest can have `count` sides."""
    if count < 2:
        raise BadInput("too_few_sides", sides=count)
    if count > MAX_SIDES_IN_CONTEST:
        raise TooLarge("too_many_sides", sides=count, limit=MAX_SIDES_IN_CONTEST)


def _faces_by_side(throwing: int, faces: Source | Sequence[Faces | int]) -> Sequence[Faces]:
    """Return the faces for each of the sides that throw."""
    if not isinstance(faces, Sequence):
        return [faces] * throwing
    if isinstance(faces, str):
        faces = [faces]
    if len(faces) != throwing:
        raise BadFaces("wrong_side_count", given=len(faces), needed=throwing)
    return [[hand] if isinstance(hand, int) else hand for hand in faces]
