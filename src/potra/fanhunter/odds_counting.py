"""The arithmetic behind the odds, in whole numbers. docs/odds.md explains the method.

A die is 6 × (its count of sixes) + its last throw, so N dice are 6K + S. K, the sixes, is negative binomial; S, the
last throws, is bounded; and the two are independent. A polynomial is its coefficients, lowest power first.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate, count
from math import comb
from operator import add, mul, sub

from potra.dice.throwing import fanhunter_value

# The ways in which a die's last throw adds 0, 1, ... 5; for a plain die, above the 1 that it always adds.
_LAST = tuple(sum(fanhunter_value((face,)) == value for face in range(1, 6)) for value in range(6))
_PLAIN = (1,) * 6


def chances_of_reaching(dice: int, totals: Sequence[int], *, plain: bool = False) -> Iterator[tuple[Fraction, ...]]:
    """Yield the chances of reaching each of `totals` with `dice` dice (1 or more), then with one more, and so on."""
    die = _PLAIN if plain else _LAST
    chance = _plain_reaches if plain else _reaches
    length = max(totals)
    at_most = list(accumulate(_expand([(die, dice)], length)))
    for number in count(dice):
        yield tuple([chance(number, at_most, total) for total in totals])
        # Running totals multiply as the polynomial does, once they are carried on to its new degree.
        at_most += [at_most[-1]] * min(5, length - len(at_most))
        at_most = _add_die(at_most, die)


def _reaches(dice: int, at_most: list[int], total: int) -> Fraction:
    """Return the chance that `dice` dice reach `total`.

    K is k in C(dice + k - 1, k) ways of 6^(dice + k), and each k that can fall short does so for S up to a bound.
    """
    orders = 1
    any_s = some_s = 0
    for sixes, room in enumerate(range(total - 1, -1, -6)):
        any_s *= 6
        some_s *= 6
        if room < len(at_most):
            some_s += orders * at_most[room]
        else:
            any_s += orders  # these share one factor, which saves half of the long multiplications
        orders = orders * (dice + sixes) // (sixes + 1)
    ways = 6 ** (dice + (total - 1) // 6)
    return Fraction(ways - some_s - any_s * at_most[-1], ways)


def _plain_reaches(dice: int, at_most: list[int], total: int) -> Fraction:
    room = total - 1 - dice
    return 1 - Fraction(at_most[min(room, len(at_most) - 1)] if room >= 0 else 0, 6**dice)


def chances_of_beating(dice: int, rival: int) -> tuple[Fraction, Fraction]:
    """Return the chances that `dice` beat `rival` dice and that they tie. Both are 1 or more."""
    # The rival's last throws run backwards, so index i holds the ways of S - S' = i - 5 × rival.
    exactly = _expand([(_LAST, dice), (_LAST[::-1], rival)], 5 * (dice + rival) + 1)
    at_most = list(accumulate(exactly))
    every = at_most[-1]
    wins, ties = _far_ahead(dice, rival) * every, 0
    for lead, ways in _leads(dice, rival):
        level = 5 * rival - 6 * lead
        if level < 0:
            wins += ways * every
        elif level < len(exactly):
            wins += ways * (every - at_most[level])
            ties += ways * exactly[level]
    whole = every * 7 ** (dice + rival - 1)
    return Fraction(wins, whole), Fraction(ties, whole)


def chance_of_matching_below(dice: int, rival: int, total: int, *, plain: bool = False) -> Fraction:
    """Return the chance that `dice` dice come to less than `total` and yet to no less than `rival` dice."""
    theirs = accumulate(_scaled_chances(rival, total), lambda below, ways: 6 * below + ways)
    both = map(mul, _scaled_chances(dice, total, plain=plain), theirs)
    return Fraction(_in_base(36, both), 6 ** (dice + rival) * 36 ** (total - 1))


def mean_shortfall(dice: int, sides: int, total: int, *, exploding: bool) -> Fraction:
    """Return by how much `dice` dice fall short of `total` on average, counting 0 when they reach it."""
    if exploding and dice:
        weighted = [ways * (total - value) for value, ways in enumerate(_scaled_chances(dice, total))]
        return Fraction(_in_base(6, weighted), 6 ** (dice + total - 1))
    ways = _expand([((1,) * sides, dice)], total - dice)
    return Fraction(sum(each * max(total - value, 0) for value, each in enumerate(ways, dice)), sides**dice)


def _scaled_chances(dice: int, length: int, *, plain: bool = False) -> list[int]:
    """Return the chance of each total t below `length`, times 6^(dice + t), which makes it whole."""
    if plain:
        ways = [0] * dice + _expand([(_PLAIN, dice)], length) + [0] * length
        return [each * 6**total for total, each in enumerate(ways[:length])]
    last = [ways * 6**value for value, ways in enumerate(_LAST)]
    return _expand([(last, dice), ((1, 0, 0, 0, 0, 0, -(6**5)), -dice)], length)


def _in_base(base: int, digits: Iterable[int]) -> int:
    return reduce(lambda number, digit: base * number + digit, digits, 0)


def _leads(dice: int, rival: int) -> Iterator[tuple[int, int]]:
    """Yield each lead in sixes from 1 - dice to rival - 1, and its ways out of 7^(dice + rival - 1)."""
    before, ways = 0, 5 * comb(dice + rival - 2, rival - 1) * 6 ** (rival - 1)
    yield 1 - dice, ways
    for lead in range(2 - dice, rival):
        following = 6 * (dice + lead - 2) * before - (37 * (lead - 1) + dice - rival) * ways
        before, ways = ways, following // (6 * (rival - lead))
        yield lead, ways


def _far_ahead(dice: int, rival: int) -> int:
    """Return the ways, out of 7^(dice + rival - 1), of leading by `rival` sixes or more.

    No last throws can make up for such a lead.
    """
    steps = dice + rival - 1
    ways, term = 0, 1
    for lost in range(dice):
        ways += term
        term = term * 6 * (steps - lost) // (lost + 1)
    return ways


def _expand(powers: Sequence[tuple[Sequence[int], int]], length: int) -> list[int]:
    """Return up to `length` coefficients of a product F of powers of polynomials that each begin with 1.

    F'/F is a ratio R/P of short polynomials, so P·F' = R·F gives each coefficient from the few before it.
    """
    p, r = [1], [0]
    for base, power in powers:
        slope = [power * degree * each for degree, each in enumerate(base)]
        p, r = _times(p, base), list(map(add, _times(r, base), _times(p, slope)))
    # `r` holds x·R, which keeps it as long as `p`.
    weights = [r[back] + back * p[back] for back in range(1, len(p))]
    step = p[1:]
    found = [1]
    recent = deque(found, maxlen=len(step))
    # With a negative power the series never ends.
    top = sum((len(base) - 1) * power if power >= 0 else length for base, power in powers)
    for degree in range(1, min(length, top + 1)):
        weights = list(map(sub, weights, step))
        found.append(sum(map(mul, weights, recent)) // degree)
        recent.appendleft(found[-1])
    return found


def _times(first: Sequence[int], second: Sequence[int]) -> list[int]:
    product = [0] * (len(first) + len(second) - 1)
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            product[i + j] += a * b
    return product


def _add_die(ways: list[int], die: Sequence[int]) -> list[int]:
    """Return `ways` times a die whose coefficients are 0 or 1, cut to the same length."""
    product = ways.copy()
    for value in range(1, len(die)):
        if die[value]:
            product[value:] = map(add, product[value:], ways)
    return product
