from fractions import Fraction

import pytest

from potra.errors import BadInput
from potra.gominolas import bag_for, damage


def test_g14_the_bag_grows_with_the_pequis_of_the_last_game():
    assert [bag_for(pequis) for pequis in (0, 1, 12)] == [0, 1, 12]


@pytest.mark.parametrize(
    ("pequis", "ratio", "base", "bag"), [(7, Fraction(1, 2), 5, 8), (3, 2, 0, 6), (9, 0, 4, 4), (100, 0.29, 0, 29)]
)
def test_g15_the_bag_is_base_plus_pequis_times_ratio_rounded_down(pequis, ratio, base, bag):
    assert bag_for(pequis, ratio=ratio, base=base) == bag


@pytest.mark.parametrize("given", [0, 3])
def test_g15_a_bag_given_outright_wins(given):
    assert bag_for(20, base=5, given=given) == given


@pytest.mark.parametrize(
    "terms", [{"ratio": -1}, {"ratio": float("nan")}, {"ratio": float("inf")}, {"base": -1}, {"ratio": 10**6}]
)
def test_a_bag_that_makes_no_sense_is_bad_input(terms):
    with pytest.raises(BadInput):
        bag_for(2, **terms)


@pytest.mark.parametrize(("attack", "hit", "category"), [(4, False, None), (5, True, 0), (7, True, 2)])
def test_g20_an_attack_hits_from_a_tie_upwards(attack, hit, category):
    blow = damage(attack, 5)
    assert (blow.hit, blow.category) == (hit, category)


@pytest.mark.parametrize(("attack", "multiplier", "harm"), [(10, 3, 15), (6, 3, 3), (5, 3, 1), (4, 3, 0), (9, 1, 4)])
def test_g24_damage_is_category_times_multiplier_and_one_on_a_tie(attack, multiplier, harm):
    assert damage(attack, 5, multiplier=multiplier).damage == harm


def test_a_multiplier_is_at_least_one():
    with pytest.raises(BadInput):
        damage(10, 5, multiplier=0)
