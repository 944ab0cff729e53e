"""One character's attempt, as checks and contests share it: adjustments, potra and the throw (F7 to F17)."""

from dataclasses import dataclass

from potra.errors import Refusal
from potra.fanhunter.throws import Faces, Throw, check_dice_count, throw
from potra.limits import MAX_DICE, check_whole


@dataclass(frozen=True, slots=True)
class Adjustments:
    """The master's changes to one roll, in the order that they apply (F4, F9, F10)."""

    divide: int = 1
    modifier: int = 0
    divide_total: int = 1
    plain: bool = False

    def __post_init__(self) -> None:
        check_whole(self.divide, "divide", least=1)
        check_whole(self.modifier, "modifier")
        check_whole(self.divide_total, "divide_total", least=1)

    def dice(self, level: int) -> int:
        """Return how many dice `level` throws before potra. 0 is an automatic failure, which no bonus rescues."""
        divided = check_whole(level, "level", least=0) // self.divide
        return max(divided + self.modifier, 0) if divided else 0


UNADJUSTED = Adjustments()


@dataclass(frozen=True, slots=True)
class Roll:
    """An attempt once thrown. `throw` is None when it failed before any die was picked up."""

    level: int
    adjustments: Adjustments
    throw: Throw | None
    luck_spent: int
    luck_left: int | None

    @property
    def dice(self) -> tuple[tuple[int, ...], ...]:
        """Return the throws of each die, or nothing if no die was thrown."""
        return self.throw.dice if self.throw else ()

    @property
    def total(self) -> int | None:
        """Return the sum after its division, or None with no throw."""
        return self.throw.total // self.adjustments.divide_total if self.throw else None

    @property
    def fails_automatically(self) -> bool:
        """Return whether there were no dice, or a division left nothing (F10).

        All ones, undivided, is an ordinary 0 (F3).
        """
        return self.throw is None or (self.adjustments.divide_total > 1 and self.total == 0)


def spendable(level: int, pool: int, adjustments: Adjustments = UNADJUSTED) -> int:
    """Return the most potra that this attempt can take: none if it fails automatically (F14, F15)."""
    dice = check_dice_count(adjustments.dice(level))
    return min(check_whole(pool, "pool", least=0), MAX_DICE - dice) if dice else 0


def luck_cost(level: int, luck: int, pool: int | None, adjustments: Adjustments) -> int:
    """Return the potra that announcing `luck` will cost. An automatic failure costs none, even past the pool (F17)."""
    check_whole(luck, "luck", least=0)
    if pool is not None:
        check_whole(pool, "pool", least=0)
    dice = check_dice_count(adjustments.dice(level))
    if not dice:
        return 0
    if pool is not None and luck > pool:
        raise Refusal("not_enough_luck", luck=luck, pool=pool)
    check_dice_count(dice + luck)
    return luck


def roll(level: int, luck: int, pool: int | None, adjustments: Adjustments, faces: Faces) -> Roll:
    """Throw one attempt, with `luck` potra taken from `pool`."""
    spent = luck_cost(level, luck, pool, adjustments)
    # Throwing no dice still notices faces that were given in vain.
    thrown = throw(adjustments.dice(level) + spent, faces, plain=adjustments.plain)
    return Roll(level, adjustments, thrown if thrown.dice else None, spent, None if pool is None else pool - spent)
