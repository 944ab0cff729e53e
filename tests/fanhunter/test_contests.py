import pytest

from potra.errors import BadFaces, BadInput, Refusal, TooLarge
from potra.fanhunter import Adjustments, Side, contest, parse_faces
from tests.fanhunter.scripted import falling

THIRD = Adjustments(divide_total=3)

# sides, faces of those that throw -> outcome, winner, totals
EXAMPLES = {
    "F12 potra adds dice": ([Side(2), Side(1, luck=1)], "3,4 6+2,1", "won", 1, (7, 8)),
    "F19 the higher of two wins": ([Side(2), Side(2)], "5,4 4,4", "won", 0, (9, 8)),
    "F19 the highest of four wins": ([Side(1)] * 4, "2 3 5 4", "won", 2, (2, 3, 5, 4)),
    "F20 nobody wins a tie": ([Side(2), Side(1)], "3,3 6+1", "tie", None, (6, 6)),
    "F20 all ones tie": ([Side(1), Side(1)], "1 1", "tie", None, (0, 0)),
    "F21 a tie lower down is nothing": ([Side(1)] * 3, "2 5 2", "won", 1, (2, 5, 2)),
    "F21 a tie at the top is a tie": ([Side(1), Side(3), Side(2)], "5 1,1,2 2,3", "tie", None, (5, 2, 5)),
    "F23 no dice lose even to a 0": ([Side(0, luck=3), Side(1)], "1", "won", 1, (None, 0)),
    "F23 a total divided away cannot tie": ([Side(1, adjustments=THIRD), Side(1)], "2 1", "won", 1, (None, 0)),
    "F23 if all fail nobody wins": ([Side(0), Side(1, adjustments=THIRD)], "2", "nobody", None, (None, None)),
}


@pytest.mark.parametrize("rule", EXAMPLES)
def test_a_contest_follows(rule):
    sides, faces, *expected = EXAMPLES[rule]
    result = contest(sides, faces=[parse_faces(hand) for hand in faces.split()])
    assert [result.outcome, result.winner, result.totals] == expected


def test_f16_potra_stays_spent_on_a_tie_and_f20_the_next_round_starts_from_what_is_left():
    with falling(2, 3, 5) as faces:
        tie = contest([Side(1, luck=1, pool=1), Side(1, pool=4)], faces=faces)
    assert tie.leaders == (0, 1)
    assert [roll.luck_left for roll in tie.rolls] == [0, 4]
    with falling(2, 3) as faces:
        assert contest([Side(1, pool=roll.luck_left) for roll in tie.rolls], faces=faces).winner == 1


def test_f22_every_side_commits_before_any_die_is_thrown():
    with falling() as faces, pytest.raises(Refusal) as refusal:
        contest([Side(3), Side(3), Side(1, luck=2, pool=1)], faces=faces)
    assert (refusal.value.code, refusal.value.facts["side"]) == ("not_enough_luck", 3)


@pytest.mark.parametrize(("count", "error"), [(0, BadInput), (1, BadInput), (101, TooLarge)])
def test_f19_a_contest_has_from_two_to_a_hundred_sides(count, error):
    with pytest.raises(error, match="sides"):
        contest([Side(1)] * count)


@pytest.mark.parametrize("hands", [1, 3])
def test_faces_come_once_for_each_side_that_throws(hands):
    with pytest.raises(BadFaces, match="wrong_side_count"):
        contest([Side(1), Side(0), Side(1)], faces=[parse_faces("2")] * hands)


def test_wrong_faces_name_their_side():
    with pytest.raises(BadFaces) as error:
        contest([Side(0), Side(1), Side(1)], faces=[parse_faces("2"), parse_faces("6")])
    assert error.value.facts["side"] == 3
