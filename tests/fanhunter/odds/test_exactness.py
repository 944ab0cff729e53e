"""The odds against versions that share no method with them."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from potra import fanhunter
from potra.dice import roll
from potra.fanhunter import DIFFICULTIES, Adjustments, Outcome, Side, odds

DIE = icepool.Die([0, 2, 3, 4, 5, 6])


@cache
def brute_force(dice, needed, plain=False):
    """Follow every throw, one face at a time, until the total is reached or the dice run out."""
    if needed <= 0 or not dice:
        return Fraction(needed <= 0)
    if plain:
        return sum(brute_force(dice - 1, needed - face, True) for face in range(1, 7)) / 6
    return (brute_force(dice, needed - 6) + sum(brute_force(dice - 1, needed - adds) for adds in (0, 2, 3, 4, 5))) / 6


def test_the_table_has_the_same_fractions_as_icepool():
    die = DIE.explode(depth=5)  # six sixes reach the hardest difficulty, so nothing is cut off
    totals = [dice @ die for dice in range(1, 16)]
    assert odds.table(15) == tuple(
        tuple(total.probability(">=", each) for each in DIFFICULTIES.values()) for total in totals
    )


@pytest.mark.parametrize("plain", [False, True])
def test_every_small_check_matches_brute_force(plain):
    adjustments = Adjustments(plain=plain)
    for difficulty in range(1, 62):
        expected = tuple(brute_force(dice, difficulty, plain) for dice in range(1, 13))
        assert tuple(odds.check(dice, difficulty, adjustments=adjustments) for dice in range(1, 13)) == expected
        assert odds.by_luck(1, difficulty, 11, adjustments=adjustments) == expected


@pytest.mark.parametrize(("dice", "rival"), [(1, 1), (1, 2), (2, 1), (3, 3), (1, 8), (8, 1), (7, 4), (6, 13)])
def test_a_contest_is_within_what_brute_force_leaves_uncounted(dice, rival):
    win = tie = 0
    for total in range(240):
        theirs = brute_force(rival, total) - brute_force(rival, total + 1)
        win += theirs * brute_force(dice, total + 1)
        tie += theirs * (brute_force(dice, total) - brute_force(dice, total + 1))
    uncounted = brute_force(rival, 240)
    assert uncounted < 1e-12
    exact = odds.contest(dice, rival)
    assert 0 <= exact[0] - win <= uncounted
    assert 0 <= exact[1] - tie <= uncounted


@pytest.mark.parametrize(("dice", "rival"), [(1000, 1), (1000, 999), (30, 17)])
def test_a_large_contest_is_the_same_from_either_side(dice, rival):
    chances = odds.contest(dice, rival)
    assert chances == odds.contest(rival, dice)[::-1]
    assert all(0 < chance < 1 for chance in chances)


def test_at_the_limits_adding_dice_one_by_one_agrees_with_starting_afresh():
    assert odds.by_luck(997, 10_000, 100)[-1] == odds.at_least(1000, 10_000) > 0
    assert odds.at_least(1000, 1) == 1 - Fraction(1, 6**1000)
    assert odds.at_least(1, 9996) == Fraction(1, 6**1666)
    plain = Adjustments(plain=True)
    assert odds.check(1000, 6000, adjustments=plain) == Fraction(1, 6**1000)
    assert odds.check(1000, 3500, adjustments=plain) + odds.check(1000, 3501, adjustments=plain) == 1


@given(st.integers(0, 6), st.integers(1, 40), st.integers(0, 12), st.fractions(0, 1), st.booleans())
def test_the_cheapest_spend_is_the_first_that_reaches_the_target(level, difficulty, pool, target, plain):
    adjustments = Adjustments(plain=plain)
    chances = odds.by_luck(level, difficulty, pool, adjustments=adjustments)
    first = next((luck for luck, chance in enumerate(chances) if chance >= target), None)
    assert odds.cheapest(level, difficulty, pool, target, adjustments=adjustments) == first


class Seeded(random.Random):
    def face(self, sides):
        return self.randint(1, sides)


def chi_square(seen, chances):
    throws = sum(seen.values())
    assert sum(chances.values()) == 1
    assert set(seen) <= set(chances)
    return sum((seen[key] - throws * chance) ** 2 / (throws * chance) for key, chance in chances.items())


@pytest.mark.parametrize(
    "total", [lambda source: fanhunter.throw(3, source).total, lambda source: roll("3dFH", source).total]
)
def test_the_thrower_fits_the_odds(total):
    source = Seeded(1)
    seen = Counter(min(total(source), 30) for _ in range(10_000))
    reach = [1, *(odds.at_least(3, each) for each in range(1, 31)), 0]
    chances = {each: this - more for each, (this, more) in enumerate(pairwise(reach)) if this != more}
    assert chi_square(seen, chances) < 58.3  # 29 degrees of freedom, one in a thousand


def test_refereed_contests_fit_the_odds():
    source = Seeded(2)
    seen = Counter(fanhunter.contest([Side(3), Side(2)], faces=source).winner for _ in range(4000))
    assert chi_square(seen, dict(zip((0, None, 1), odds.contest(3, 2), strict=True))) < 13.8  # 2 degrees


def test_refereed_checks_with_every_adjustment_fit_the_odds():
    source = Seeded(3)
    terms = {"luck": 2, "adjustments": Adjustments(divide=2, modifier=-1, divide_total=3)}
    seen = Counter(fanhunter.check(7, 5, faces=source, **terms).outcome is Outcome.SUCCESS for _ in range(4000))
    chance = odds.check(7, 5, **terms)
    assert chi_square(seen, {True: chance, False: 1 - chance}) < 10.8  # 1 degree
