"""Unopposed actions that may be tried again (G17, G27), and opposed ones (G18, G19)."""

from dataclasses import dataclass, replace
from functools import reduce

from potra.errors import BadInput, Refusal
from potra.gominolas.actions import Outcome, Verdict
from potra.gominolas.luck import Lucky
from potra.limits import check_whole


@dataclass(frozen=True, slots=True)
class Obstacle:
    """The state of an obstacle for one character. Each character starts from `Obstacle(difficulty)`."""

    difficulty: int
    revealed: bool = False
    failures: int = 0
    overcome: bool = False

    def __post_init__(self) -> None:
        check_whole(self.difficulty, "difficulty")
        check_whole(self.failures, "counter", least=0)

    @property
    def retry(self) -> bool:
        """Return whether the next try is a retry, which no luck sweet can buy (G26)."""
        return self.failures > 0

    @property
    def known_difficulty(self) -> int | None:
        """Return the difficulty, if the character may see it."""
        return self.difficulty if self.revealed else None

    def verdict(self, total: int) -> Verdict:
        """Return the verdict of a try with `total`. Do not show players its difficulty or category."""
        return Verdict(total, self.difficulty)

    def after(self, *tries: int | Lucky) -> "Obstacle":
        """Return the obstacle after those tries, in order: each a total, or a luck sweet."""
        return reduce(Obstacle._after, tries, self)

    def reveal(self) -> "Obstacle":
        """Return the obstacle with its difficulty known, which it then stays, even as it rises.

        The master may reveal it at any time.
        """
        return replace(self, revealed=True)

    def _after(self, total: int | Lucky) -> "Obstacle":
        if self.overcome:
            raise Refusal("already_overcome")
        if isinstance(total, Lucky):
            if self.retry:
                raise Refusal("no_luck_on_retry")
            return replace(self, overcome=True)
        if self.verdict(total).outcome is Outcome.SUCCESS:
            return replace(self, overcome=True)
        if total == self.difficulty - 1:
            return replace(self, revealed=True, failures=self.failures + 1)
        return replace(self, difficulty=self.difficulty + 1, failures=self.failures + 1)


@dataclass(frozen=True, slots=True)
class Opposed:
    """An opposed action: two choices, each a total or a luck sweet, or None until made.

    Nothing shows until both are in.
    """

    choices: tuple[int | Lucky | None, int | Lucky | None] = (None, None)
    settled_for: int | None = None

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """Return the sides, 0 and 1, that have not chosen."""
        return tuple(side for side, choice in enumerate(self.choices) if choice is None)

    @property
    def revealed(self) -> tuple[int | Lucky | None, int | Lucky | None]:
        """Return the choices as others may see them: both or neither."""
        return (None, None) if self.waiting_for else self.choices

    @property
    def tie(self) -> bool:
        """Return whether the totals are equal, or both ate a luck sweet. It stays true once the master settles it."""
        return not self.waiting_for and self._leader is None

    @property
    def winner(self) -> int | None:
        """Return the winning side, 0 or 1, or None while a choice is missing or a tie is unsettled."""
        return self.settled_for if self.tie else self._leader

    @property
    def category(self) -> int | None:
        """Return the winner's margin: 0 for a luck sweet or a settled tie."""
        first, second = self.choices
        if self.winner is None:
            return None
        return abs(first - second) if isinstance(first, int) and isinstance(second, int) else 0

    def choose(self, side: int, choice: int | Lucky) -> "Opposed":
        """Seal one side's choice, for good (G9)."""
        if _side(side) not in self.waiting_for:
            raise Refusal("already_chosen")
        first, second = self.choices
        return replace(self, choices=(first, choice) if side else (choice, second))

    def settle(self, winner: int) -> "Opposed":
        """Record the master's decision on a tie."""
        if not self.tie:
            raise Refusal("no_tie")
        return replace(self, settled_for=_side(winner))

    @property
    def _leader(self) -> int | None:
        if self.waiting_for:
            return None
        first, second = ((1, 0) if isinstance(each, Lucky) else (0, each or 0) for each in self.choices)
        return None if first == second else int(second > first)


def oppose(first: int | Lucky, second: int | Lucky) -> Opposed:
    """Return an opposed action outside combat, with both choices at once."""
    return Opposed((first, second))


def _side(side: int) -> int:
    if side not in (0, 1):
        raise BadInput("no_such_side", value=side)
    return side
