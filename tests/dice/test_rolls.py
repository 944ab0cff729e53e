import pytest

from potra import BadFaces, BadInput, TooLarge, fanhunter
from potra.dice import Die, parse_throws, roll


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("d20", [11], 11),
        ("1D20+-5", [11], 6),
        ("1d20 -5", [11], 6),
        ("2d10--3", [1, 2], 6),
        ("d%", [100], 100),
        ("2d6 x 1000", [3, 4], 7000),
        ("2d6X2", [3, 4], 14),
        ("1+2d6*3", [3, 4], 22),
        ("(1+2d6)*3", [3, 4], 24),
        ("20-d6-d6", [3, 4], 13),
        ("d6/2*2", [5], 4),
        ("-d6/2", [5], -3),
        ("-(d6/2)", [5], -2),
        ("d6/-2", [5], -3),
        ("2d20kh", [9, 18], 18),
        ("2d20KL", [9, 18], 9),
        ("4D6dl1", [2, 2, 5, 6], 13),
        ("4d6 dh2", [2, 6, 3, 5], 5),
        ("5d6dl1dh1", [1, 6, 2, 3, 4], 9),
        ("2d6kh5", [3, 4], 7),
        ("2d6dl5", [3, 4], 0),
        ("2d6kh0", [3, 4], 0),
        ("0d6+2", [], 2),
        ("7", [], 7),
        ("1d10!", [10, 10, 3], 23),
        ("d%!", [100, 1], 101),
        ("2d6!kh1", [6, 4, 5], 10),
        ("2d6kh1!", [6, 4, 5], 10),
        ("3dFH+1", [6, 6, 1, 1, 4], 17),
        ("2dfhkl", [1, 6, 2], 0),
        ("d20 − 2 – 1", [11], 8),
        ("d6\u00a0×\u00a03 ÷ 2", [5], 7),
        ("d6 ✖\ufe0f 3", [5], 15),
        ("-" * 499 + "1", [], -1),
        ("+".join("1" * 250), [], 250),
        ("(" * 50 + "d6" + ")" * 50, [2], 2),
        ("1000d10000", [10_000] * 1000, 10**7),
    ],
)
def test_a_roll_comes_to_its_total(expression, faces, total):
    assert roll(expression, faces).total == total


def test_a_result_holds_the_working():
    done = roll("-(2D6!kl+2dfh)x2  #  ¡daño! #2 ", [6, 4, 5, 6, 1, 3])
    opening, first, plus, second, closing = done.parts
    assert (opening, plus, closing) == ("-(", " + ", ") × 2")
    assert first.dice == (Die((6, 4), 10, dropped=True), Die((5,), 5))
    assert [die.last_counts_nothing for die in first.dice + second.dice] == [False, False, True, False]
    assert (first.total, second.total, done.total) == (5, 9, -28)
    assert done.notation == "-(2d6!kl1 + 2dFH) × 2"
    assert done.comment == "¡daño! #2"
    assert done.throws == (6, 4, 5, 6, 1, 3)


def test_fanhunter_dice_count_as_they_do_in_a_check():
    done = roll("500dFH")
    assert fanhunter.throw(500, [die.throws for die in done.terms[0].dice]).total == done.total


@pytest.mark.parametrize(
    ("expression", "reason", "position", "hint"),
    [
        ("", "roll_empty", 1, "notation"),
        ("  # only words", "roll_empty", 1, "notation"),
        ("3d6e6", "roll_not_understood", 4, "explode"),
        ("(3d6)!", "roll_not_understood", 6, "explode"),
        ("4d6k3", "roll_not_understood", 4, "keep"),
        ("4d6d1", "roll_not_understood", 4, "keep"),
        ("5kh1", "roll_not_understood", 2, "keep"),
        ("d6*1.5", "roll_not_understood", 5, "whole"),
        ("d6*1,5", "roll_not_understood", 5, "whole"),
        ("d20>=15", "roll_not_understood", 4, "compare"),
        ("[d6]", "roll_not_understood", 1, "brackets"),
        ("d6—3", "roll_not_understood", 3, "minus"),
        ("1d8 daño", "roll_not_understood", 5, "comment"),
        ("d6²", "roll_not_understood", 3, "notation"),
        ("٣d6", "roll_not_understood", 1, "notation"),
        ("1d0", "roll_without_sides", 3, "sides"),
        ("2d", "roll_without_sides", 3, "sides"),
        ("4dF", "roll_without_sides", 3, "sides"),
        ("d1!", "roll_never_ends", 3, "more_sides"),
        ("d6!!", "roll_explodes_twice", 4, "explode"),
        ("dFH!", "roll_explodes_twice", 4, "fanhunter"),
        ("d6!5", "roll_needs_sign", 4, "sign"),
        ("1d6 2", "roll_needs_sign", 5, "sign"),
        ("2 d6", "roll_needs_sign", 3, "sign"),
        ("2(d6)", "roll_needs_sign", 2, "sign"),
        ("d6+ # why", "roll_needs_value", 4, "value"),
        ("d6**2", "roll_needs_value", 4, "value"),
        ("()", "roll_needs_value", 2, "value"),
        ("1+(d6", "roll_never_closed", 3, "pair"),
        ("d6)", "roll_never_opened", 3, "pair"),
        ("d6/(d1-1)", "roll_divides_by_zero", 3, "divisor"),
    ],
)
def test_anything_else_is_refused_with_its_position_and_a_hint(expression, reason, position, hint):
    with pytest.raises(BadInput) as caught:
        roll(expression)
    error = caught.value
    assert error.code == "bad_input"
    assert (error.reason, error.facts["position"], error.facts["hint"]) == (reason, position, hint)


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("d6 #" + "a" * 497, "roll_too_long"),
        ("(" * 51 + "1" + ")" * 51, "roll_too_deep"),
        ("9" * 490 + "d6", "roll_too_many_dice"),
        ("600d6+401d4", "roll_too_many_dice"),
        ("d10001", "roll_too_many_sides"),
        ("1000001", "roll_number_too_large"),
        ("d6kh1000001", "roll_number_too_large"),
        ("*".join(["1000000"] * 60), "roll_total_too_large"),
    ],
)
def test_a_roll_past_a_limit_is_too_large(expression, reason):
    with pytest.raises(TooLarge) as caught:
        roll(expression)
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    ("expression", "faces", "reason"),
    [
        ("2d6", "3", "too_few_throws"),
        ("d6", "", "too_few_throws"),
        ("d6!", "6", "too_few_throws"),
        ("dFH", "6,6", "too_few_throws"),
        ("d6", "6,2", "too_many_throws"),
        ("d6", "7", "throw_not_on_die"),
        ("d%", "00", "throw_not_on_die"),
        ("2d6", "3,", "throw_not_a_number"),
        ("d6", "-1", "throw_not_a_number"),
        ("d6", "9" * 5000, "throw_not_a_number"),
    ],
)
def test_throws_from_a_real_table_must_fit_exactly(expression, faces, reason):
    with pytest.raises(BadFaces) as caught:
        roll(expression, parse_throws(faces))
    assert caught.value.reason == reason
