import sys
from fractions import Fraction

import pytest

from potra import BadInput, TooLarge
from potra.fanhunter import Adjustments, odds
from potra.wording import explain, language
from potra.wording.odds import percent


def test_the_known_values():
    assert odds.at_least(3, 12) == odds.at_least(3, "normal") == Fraction(25, 54)
    assert odds.at_least(5, 18) == Fraction(54581, 93312)
    assert odds.contest(1, 1) == (Fraction(3, 7), Fraction(1, 7), Fraction(3, 7))
    assert odds.contest(2, 1) == (Fraction(183, 245), Fraction(81, 1225), Fraction(229, 1225))


def test_no_dice_lose_to_any_and_tie_with_none():
    assert [odds.contest(*sides) for sides in [(2, 0), (0, 2), (0, 0)]] == [(1, 0, 0), (0, 0, 1), (0, 1, 0)]


def test_adjustments_apply_in_the_order_of_the_rules():
    adjustments = Adjustments(divide=2, modifier=-1, divide_total=2)
    assert odds.check(7, 6, luck=1, adjustments=adjustments) == odds.at_least(3, 12)


@pytest.mark.parametrize(
    ("level", "adjustments"),
    [(0, Adjustments(modifier=3)), (1, Adjustments(divide=2, modifier=3)), (2, Adjustments(modifier=-2))],
)
def test_potra_does_not_rescue_an_automatic_failure(level, adjustments):
    assert odds.check(level, 1, luck=5000, adjustments=adjustments) == 0
    assert odds.by_luck(level, 1, 2, adjustments=adjustments) == (0, 0, 0)
    assert odds.cheapest(level, 1, 9, "1%", adjustments=adjustments) is None


def test_chances_by_potra_stop_at_100_or_at_the_most_dice_that_can_be_thrown():
    assert [len(odds.by_luck(level, 12, 1_000_000)) for level in (0, 3, 990, 1000)] == [101, 101, 11, 1]


def test_the_cheapest_spend_may_be_past_100_potra():
    luck = odds.cheapest(3, 2000, 1_000_000, 0.9)
    assert odds.at_least(2 + luck, 2000) < Fraction(9, 10) <= odds.at_least(3 + luck, 2000)
    assert odds.cheapest(3, 2000, None, 0.9) == luck > 100
    assert odds.cheapest(3, 2000, luck - 1, 0.9) is None


def test_only_plain_dice_can_be_certain():
    assert odds.cheapest(3, 4, None, 1) is None
    assert odds.cheapest(3, 8, None, 1, adjustments=Adjustments(plain=True)) == 5


@pytest.mark.parametrize("text", ["90%", " 90 % ", "90", "0.9", "0,9", ".9", "9/10", "90,0\u00a0%"])
def test_a_target_is_read_as_people_write_it(text):
    assert odds.parse_target(text) == Fraction(9, 10)


@pytest.mark.parametrize("target", ["", "%", "101%", "-5%", "1/0", "3/2", "1e999999999", "9" * 5000, 90, float("nan")])
def test_a_target_that_is_no_chance_is_refused(target):
    with pytest.raises(BadInput) as caught:
        odds.cheapest(3, 12, 5, target)
    assert "90%" in explain(caught.value)


@pytest.mark.parametrize(
    ("ask", "error"),
    [
        (lambda: odds.at_least(1001, 12), TooLarge),
        (lambda: odds.at_least(3, 10_001), TooLarge),
        (lambda: odds.check(999, 12, luck=2), TooLarge),
        (lambda: odds.check(3, 5001, adjustments=Adjustments(divide_total=2)), TooLarge),
        (lambda: odds.contest(0, 1001), TooLarge),
        (lambda: odds.table(1001), TooLarge),
        (lambda: odds.at_least(-1, 12), BadInput),
        (lambda: odds.at_least(3, 0), BadInput),
        (lambda: odds.contest(1.5, 1), BadInput),
        (lambda: odds.by_luck(3, 12, -1), BadInput),
    ],
)
def test_the_odds_have_the_limits_of_a_real_throw(ask, error):
    with pytest.raises(BadInput) as caught:
        ask()
    assert type(caught.value) is error


def test_a_fraction_is_written_whole_past_the_limit_on_digits():
    limit = sys.get_int_max_str_digits()
    assert odds.as_text(Fraction(10**5000 - 1, 10**5000)) == "9" * 5000 + "/1" + "0" * 5000
    assert [odds.as_text(Fraction(n, 4)) for n in (0, 2, 4)] == ["0", "1/2", "1"]
    assert sys.get_int_max_str_digits() == limit


@pytest.mark.parametrize(
    ("chance", "english", "spanish"),
    [
        (Fraction(0), "0%", "0 %"),
        (Fraction(1), "100%", "100 %"),
        (Fraction(25, 54), "46.3%", "46,3 %"),
        (Fraction(1, 2), "50.0%", "50,0 %"),
        (Fraction(1, 1000), "0.1%", "0,1 %"),
        (Fraction(999, 1000), "99.9%", "99,9 %"),
        (Fraction(1, 6**1000), "<0.1%", "<0,1 %"),
        (Fraction(9996, 10_000), ">99.9%", ">99,9 %"),
        (1 - Fraction(1, 6**1000), ">99.9%", ">99,9 %"),
    ],
)
def test_only_the_impossible_is_0_per_cent_and_only_the_certain_100(chance, english, spanish):
    assert percent(chance) == english
    with language("es"):
        assert percent(chance) == spanish.replace(" ", "\u00a0")
