from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from potra.errors import Refusal
from potra.gominolas import Attempt, Kind

levels = st.integers(0, 4)
bags = st.integers(0, 15)
attempts = st.builds(
    Attempt,
    st.sampled_from(Kind),
    levels,
    levels,
    st.lists(st.integers(-3, 3), max_size=3).map(tuple),
    marks=st.integers(0, 2),
    obligatory=st.none() | st.integers(0, 4),
)


def legal(attempt, bag):
    """Every action that is not refused, found by trying each number of sweets."""
    for sweets in range(bag + 3):
        try:
            yield attempt.eat(sweets, bag=bag)
        except Refusal:
            continue


@given(attempts, bags)
def test_the_allowance_is_exactly_what_is_not_refused(attempt, bag):
    allowed = attempt.allowance(bag)
    eaten = [action.eaten for action in legal(attempt, bag)]
    assert eaten == list(range(allowed.least, allowed.most + 1))
    assert allowed.possible == bool(eaten)


@given(attempts, bags)
def test_sweets_eaten_and_sweets_left_make_up_the_bag(attempt, bag):
    for action in legal(attempt, bag):
        assert action.obligatory + action.bonus + action.bag_left == bag
        assert min(action.obligatory, action.bonus, action.bag_left) >= 0
        assert attempt.kind is Kind.DEFEND or action.eaten <= action.bag_left + 1


@given(attempts, bags)
def test_refusals_change_nothing(attempt, bag):
    before = repr(attempt)
    first = list(legal(attempt, bag))
    assert repr(attempt) == before
    assert list(legal(attempt, bag)) == first


@given(attempts, bags)
def test_one_more_sweet_adds_one_except_the_second_of_an_attack(attempt, bag):
    for fewer, more in pairwise(legal(attempt, bag)):
        second_of_attack = attempt.kind is Kind.ATTACK and attempt.obligatory is None and more.eaten == 2
        assert more.total - fewer.total == (attempt.characteristic if second_of_attack else 1)
