"""How a bag is filled, and how much of it one action may take (G6, G14, G15)."""

from fractions import Fraction

from potra.errors import BadInput
from potra.limits import whole


def half_bag(bag: int) -> int:
    """The most that one action may eat: half the bag, rounded up (G6)."""
    return (whole(bag, "bag", least=0) + 1) // 2


def bag_for(pequis: int, *, ratio: Fraction | int = 1, base: int = 0, given: int | None = None) -> int:
    """The next game's bag: base + pequis × ratio, rounded down. A bag `given` outright wins (G15)."""
    if given is not None:
        return whole(given, "bag", least=0)
    if ratio < 0:
        raise BadInput("below_least", what="ratio", value=ratio, least=0)
    # By way of its digits, so that a float's 0.1 is a tenth.
    earned = whole(pequis, "pequis", least=0) * Fraction(str(ratio))
    return whole(whole(base, "base", least=0) + int(earned), "bag")
