import pytest

from potra.fanhunter import Sheet, Trait, house


def sheet(**levels):
    return Sheet(traits=tuple(Trait(name, level) for name, level in levels.items()))


def test_melee_multiplies_the_targets_reflejos_and_is_never_below_one():
    assert [house.melee(sheet(reflejos=3), weapon) for weapon in house.WEAPONS] == [9, 12, 15]
    assert house.melee(sheet(), "huge") == 1


def test_shooting_goes_by_range():
    assert [house.shooting(each) for each in ("below", "within", "beyond")] == [8, 12, 18]
    with pytest.raises(ValueError, match="below, within, beyond"):
        house.shooting("far")


def test_an_innate_skill_is_half_its_attribute_rounded_down():
    assert [house.innate_level(level) for level in range(6)] == [0, 0, 1, 1, 2, 2]


def test_the_starting_pool_is_three_times_empatia():
    assert house.starting_pool(sheet(empatia=4)) == 12


def test_f24_the_quickest_act_first_and_ties_keep_their_order():
    assert house.acting_order([sheet(reflejos=2), sheet(), sheet(reflejos=5), sheet(reflejos=2)]) == (2, 0, 3, 1)
