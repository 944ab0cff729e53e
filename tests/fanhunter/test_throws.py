from collections import Counter

import pytest

from potra.errors import BadFaces, TooLarge
from potra.fanhunter import Side, contest, parse_faces, throw
from tests.fanhunter.scripted import falling


def test_f1_a_six_counts_and_that_die_goes_again():
    with falling(6, 4, 3) as faces:
        thrown = throw(2, faces)
    assert (thrown.dice, thrown.total) == (((6, 4), (3,)), 13)


def test_f1_sixes_go_on_without_limit():
    with falling(*[6] * 2000, 2) as faces:
        assert throw(1, faces).total == 12_002


def test_f1_the_systems_dice_show_all_six_faces_evenly():
    counts = Counter(die[0] for _ in range(12) for die in throw(1000).dice)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    # Over seven standard deviations: fair dice stray that far less than once in 10^11 runs.
    assert all(abs(count - 2000) < 300 for count in counts.values())


def test_f2_a_one_adds_nothing():
    assert throw(3, parse_faces("1,5,1")).values == (0, 5, 0)


@pytest.mark.parametrize(("script", "total"), [((1,), 0), ((6, 1), 6), ((6, 6, 1), 12), ((6, 6, 3), 15)])
def test_f3_a_one_ends_the_die_and_earlier_sixes_stay(script, total):
    with falling(*script) as faces:
        assert throw(1, faces).total == total


def test_f4_plain_dice_count_every_face_once():
    with falling(6, 1, 3) as faces:
        assert throw(3, faces, plain=True).values == (6, 1, 3)


@pytest.mark.parametrize(
    ("count", "faces", "plain", "reason"),
    [
        (2, "3", False, "wrong_dice_count"),
        (2, "3,3,3", False, "wrong_dice_count"),
        (1, "", False, "wrong_dice_count"),
        (2, "6,3", False, "six_not_thrown_again"),
        (1, "6+6", False, "six_not_thrown_again"),
        (1, "5+2", False, "thrown_again_without_six"),
        (1, "1+4", False, "thrown_again_without_six"),
        (1, "6+2", True, "plain_thrown_again"),
        (1, "7", False, "not_a_d6_face"),
        (1, "0", False, "not_a_d6_face"),
        (1, "6+", False, "not_a_d6_face"),
        (2, "3,,4", False, "not_a_d6_face"),
    ],
)
def test_faces_from_a_real_table_must_be_exactly_the_throw(count, faces, plain, reason):
    with pytest.raises(BadFaces, match=reason):
        throw(count, parse_faces(faces), plain=plain)


def test_typed_faces_may_have_spaces():
    assert parse_faces(" 6 + 6+3, 1 ,4") == ((6, 6, 3), (1,), (4,))


def test_more_than_a_thousand_dice_are_refused_before_any_is_thrown():
    with falling() as faces, pytest.raises(TooLarge):
        throw(1001, faces)


@pytest.mark.parametrize("faces", [[[6, 3], [5], [2]], [[6, 3], 5, 2], "6+3, 5, 2"])
def test_real_faces_may_be_nested_flat_or_text(faces):
    assert throw(3, faces).dice == ((6, 3), (5,), (2,))
    assert contest([Side(3), Side(1)], faces=[faces, 4]).totals == (16, 4)


@pytest.mark.parametrize("faces", [[6, 5, 2], [5, 2], [5, None, 2], [5.0, 5, 2], ["5", "5", "2"], 552, None, {5, 4, 2}])
def test_faces_of_any_other_shape_are_bad_faces(faces):
    with pytest.raises(BadFaces):
        throw(3, faces)
