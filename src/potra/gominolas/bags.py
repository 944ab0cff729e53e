"""How a bag is filled, and how much of it one action may take (G6, G14, G15)."""

from fractions import Fraction

from potra.errors import BadInput, TooLarge
from potra.limits import MAX_NUMBER, check_whole


def half_bag(bag: int) -> int:
    """Return the most that one action may eat: half the bag, rounded up (G6)."""
    return (check_whole(bag, "bag", least=0) + 1) // 2


def bag_for(pequis: int, *, ratio: Fraction | float = 1, base: int = 0, given: int | None = None) -> int:
    """Return the next game's bag: base + pequis × ratio, rounded down. A bag `given` outright wins (G15)."""
    if given is not None:
        return check_whole(given, "bag", least=0)
    if ratio > MAX_NUMBER or ratio < -MAX_NUMBER:
        raise TooLarge("number_too_large", what="ratio", limit=MAX_NUMBER)
    if not ratio >= 0:  # NaN too
        raise BadInput("below_least", what="ratio", value=ratio, least=0)
    # A float goes by way of its digits, so that 0.1 is a tenth.
    exact = Fraction(str(ratio)) if isinstance(ratio, float) else Fraction(ratio)
    earned = check_whole(pequis, "pequis", least=0) * exact
    return check_whole(check_whole(base, "base", least=0) + int(earned), "bag")
