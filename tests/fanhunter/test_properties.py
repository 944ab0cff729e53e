from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potra.errors import Refusal
from potra.fanhunter import Adjustments, Outcome, Side, check, contest, spendable
from tests.fanhunter.scripted import Seeded

levels = st.integers(0, 8)
pools = st.integers(0, 8)
seeds = st.integers(0, 10**6)
adjustments = st.builds(Adjustments, st.integers(1, 3), st.integers(-2, 3), st.integers(1, 4), st.booleans())
sides = st.builds(Side, levels, pools, pools, adjustments)
affordable = sides.map(lambda side: replace(side, luck=min(side.luck, side.pool)))


def checked(side, faces, difficulty=12):
    return check(side.level, difficulty, luck=side.luck, pool=side.pool, adjustments=side.adjustments, faces=faces)


@given(affordable, st.integers(1, 30), seeds)
def test_a_check_agrees_with_counting_the_faces_as_they_fall(side, difficulty, seed):
    faces, adjusted = Seeded(seed), side.adjustments
    rolled = checked(side, faces, difficulty)
    halved = side.level // adjusted.divide
    if halved == 0 or halved + adjusted.modifier <= 0:
        assert (rolled.outcome, faces.thrown) == (Outcome.AUTOMATIC_FAILURE, [])
        return
    assert sum(adjusted.plain or face != 6 for face in faces.thrown) == halved + adjusted.modifier + side.luck
    total = sum(face for face in faces.thrown if adjusted.plain or face != 1) // adjusted.divide_total
    assert rolled.total == total
    assert (rolled.outcome is Outcome.SUCCESS) == (total >= difficulty)


@given(affordable, seeds)
def test_a_roll_can_be_refereed_again_from_its_faces(side, seed):
    rolled = checked(side, Seeded(seed))
    assert checked(side, rolled.dice) == rolled


@given(st.lists(affordable, min_size=2, max_size=5), seeds)
def test_potra_spent_and_potra_left_make_up_the_pool(rivals, seed):
    rolls = [*contest(rivals, faces=Seeded(seed)).rolls, checked(rivals[0], Seeded(seed))]
    for side, roll in zip([*rivals, rivals[0]], rolls, strict=True):
        assert roll.luck_spent + roll.luck_left == side.pool
        assert roll.luck_spent == side.cost() == (side.luck if roll.dice else 0)


@given(st.lists(affordable, min_size=1, max_size=4), st.integers(1, 8), pools, st.integers(1, 5))
def test_a_refusal_throws_no_die_for_anyone(rivals, level, pool, excess):
    faces, greedy = Seeded(), Side(level, pool + excess, pool)
    with pytest.raises(Refusal, match="not_enough_luck"):
        checked(greedy, faces)
    with pytest.raises(Refusal, match="not_enough_luck"):
        contest([*rivals, greedy], faces=faces)
    assert faces.thrown == []


@given(sides)
def test_spendable_is_exactly_what_a_check_will_take(side):
    def taken(luck):
        try:
            return checked(replace(side, luck=luck), Seeded()).luck_spent == luck
        except Refusal:
            return False

    assert list(filter(taken, range(12))) == list(range(spendable(side.level, side.pool, side.adjustments) + 1))


@given(st.lists(affordable, min_size=2, max_size=5), seeds)
def test_the_order_of_the_sides_decides_nothing(rivals, seed):
    result = contest(rivals, faces=Seeded(seed))
    backwards = contest(rivals[::-1], faces=[roll.dice for roll in result.rolls[::-1] if roll.dice])
    assert backwards.outcome is result.outcome
    assert {len(rivals) - 1 - leader for leader in backwards.leaders} == set(result.leaders)
