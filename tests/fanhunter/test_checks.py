import pytest

from potra.errors import BadFaces, BadInput, Refusal, TooLarge
from potra.fanhunter import Adjustments, Outcome, Team, check, difficulty_named, parse_faces, spendable
from tests.fanhunter.scripted import falling

SUCCESS, FAILURE, AUTOMATIC = Outcome.SUCCESS, Outcome.FAILURE, Outcome.AUTOMATIC_FAILURE

# level, difficulty, potra announced out of 15, adjustments, faces -> outcome, total, potra left
EXAMPLES = {
    "F3 all ones is an ordinary failure": (3, "Fácil", 0, {}, "1,1,1", FAILURE, 0, 15),
    "F4 plain dice hold for potra too": (1, 7, 1, {"plain": True}, "6,1", SUCCESS, 7, 14),
    "F5 juggling upside down is 22 not 18": (4, 22, 0, {}, "5,5,5,5", FAILURE, 20, 15),
    "F7 level 0 throws nothing": (0, 1, 0, {}, "", AUTOMATIC, None, 15),
    "F8 one short fails": (3, "Normal", 0, {}, "5,4,2", FAILURE, 11, 15),
    "F8 equal succeeds": (3, "Normal", 0, {}, "5,5,2", SUCCESS, 12, 15),
    "F8 above succeeds": (3, "Normal", 0, {}, "6+5,2,1", SUCCESS, 13, 15),
    "F9 a trait rounds down": (5, 8, 0, {"divide": 2}, "4,4", SUCCESS, 8, 15),
    "F9 a total rounds down": (2, 4, 0, {"divide_total": 2}, "3,4", FAILURE, 3, 15),
    "F9 divided to 0": (1, 4, 0, {"divide": 2}, "", AUTOMATIC, None, 15),
    "F9 reduced to 0": (2, 4, 0, {"modifier": -2}, "", AUTOMATIC, None, 15),
    "F10 in order": (5, 6, 2, {"divide": 2, "modifier": 1, "divide_total": 3}, "5,5,5,2,3", SUCCESS, 6, 13),
    "F10 no bonus rescues level 0": (0, 4, 0, {"modifier": 3}, "", AUTOMATIC, None, 15),
    "F10 no bonus rescues a division": (1, 4, 1, {"divide": 2, "modifier": 2}, "", AUTOMATIC, None, 15),
    "F10 no potra rescues a reduction": (2, 4, 9, {"modifier": -3}, "", AUTOMATIC, None, 15),
    "F10 a total divided to 0 keeps its potra spent": (1, 1, 1, {"divide_total": 3}, "2,1", AUTOMATIC, 0, 14),
    "F12 potra adds dice and leaves the pool": (2, "Chungo", 2, {}, "5,5,4,4", SUCCESS, 18, 13),
    "F14 flapping with 15 potra is not flying": (0, "Chupao", 15, {}, "", AUTOMATIC, None, 15),
    "F15 the whole pool may go": (1, 32, 15, {}, ",".join("2" * 16), SUCCESS, 32, 0),
    "F16 potra dice go again and discard ones": (1, 11, 2, {}, "2,6+3,1", SUCCESS, 11, 13),
    "F16 potra stays spent on a failure": (2, "Chungo", 2, {}, "2,3,4,5", FAILURE, 14, 13),
    "F17 an automatic failure comes before the lack of potra": (0, 4, 99, {}, "", AUTOMATIC, None, 15),
    "F18 helpers are the master's dice modifier": (1, 8, 0, {"modifier": 2}, "3,3,2", SUCCESS, 8, 15),
}


@pytest.mark.parametrize("rule", EXAMPLES)
def test_a_check_follows(rule):
    level, difficulty, luck, adjustments, faces, *expected = EXAMPLES[rule]
    terms = {"luck": luck, "pool": 15, "adjustments": Adjustments(**adjustments)}
    from_table = check(level, difficulty, faces=parse_faces(faces), **terms)
    assert [from_table.outcome, from_table.total, from_table.luck_left] == expected
    with falling(*(face for die in parse_faces(faces) for face in die)) as source:
        assert check(level, difficulty, faces=source, **terms) == from_table


@pytest.mark.parametrize(
    ("names", "number"),
    [
        (["Chupao", "CHUPAO"], 4),
        (["Fácil", "FACIL", "fa\u0301cil"], 8),
        ([" normal "], 12),
        (["Chungo"], 18),
        (["Muy chungo", "MUYCHUNGO", "muy_chungo"], 26),
        (["Estúpido", "estupido"], 36),
        (["22", " 022 "], 22),
    ],
)
def test_f5_difficulties_go_by_name_or_number(names, number):
    assert {difficulty_named(name) for name in names} == {number}


def test_f5_a_mistyped_difficulty_gets_a_hint():
    with pytest.raises(BadInput) as error:
        check(2, "chunga")
    assert error.value.facts["hint"] == "Chungo"


@pytest.mark.parametrize("difficulty", [0, "0", -4])
def test_f11_what_cannot_fail_is_not_a_check(difficulty):
    with pytest.raises(BadInput, match="below_least"):
        check(3, difficulty)


def test_f13_en_peña_only_the_one_who_throws_may_spend():
    team = Team("Ana", helpers=("Blas", "Cris"))
    assert team.spend("Ana", 3) == 3
    assert team.spend("Blas", 0) == 0
    for other in ("Blas", "a passer-by"):
        with pytest.raises(Refusal) as refusal:
            team.spend(other, 1)
        assert refusal.value.code == "not_your_luck"


def test_f13_potra_cannot_be_handed_over_as_a_negative_spend():
    with pytest.raises(BadInput):
        Team("Ana", ("Blas",)).spend("Blas", -2)


@pytest.mark.parametrize("helpers", [("Ana",), ("Blas", "Blas")])
def test_nobody_is_twice_in_a_team(helpers):
    with pytest.raises(BadInput, match="twice_in_team"):
        Team("Ana", helpers)


def test_f15_there_is_no_credit_and_nothing_is_trimmed():
    with falling() as faces, pytest.raises(Refusal) as refusal:
        check(2, "Normal", luck=3, pool=2, faces=faces)
    assert (refusal.value.code, refusal.value.facts) == ("not_enough_luck", {"luck": 3, "pool": 2})


def test_with_no_pool_potra_is_taken_on_trust():
    rolled = check(1, 4, luck=2, faces=parse_faces("2,2,2"))
    assert (rolled.luck_spent, rolled.luck_left) == (2, None)


def test_faces_for_an_automatic_failure_are_too_many():
    with pytest.raises(BadFaces):
        check(0, 4, faces=parse_faces("5"))


@pytest.mark.parametrize(
    ("terms", "error"),
    [
        ({"level": -1}, BadInput),
        ({"level": 2.0}, BadInput),
        ({"luck": -1}, BadInput),
        ({"luck": True}, BadInput),
        ({"pool": -1}, BadInput),
        ({"difficulty": "dificilillo"}, BadInput),
        ({"difficulty": "12.5"}, BadInput),
        ({"level": 1001}, TooLarge),
        ({"level": 999, "luck": 2}, TooLarge),
        ({"pool": 1_000_001}, TooLarge),
        ({"difficulty": 10_001}, TooLarge),
        ({"difficulty": "9" * 5000}, TooLarge),
        ({"difficulty": 5001, "adjustments": Adjustments(divide_total=2)}, TooLarge),
    ],
)
def test_malformed_or_oversized_terms_throw_nothing(terms, error):
    with falling() as faces, pytest.raises(BadInput) as raised:
        check(**{"level": 2, "difficulty": 12, **terms}, faces=faces)
    assert type(raised.value) is error


@pytest.mark.parametrize("divisor", ["divide", "divide_total"])
def test_nothing_is_divided_by_zero(divisor):
    with pytest.raises(BadInput):
        Adjustments(**{divisor: 0})


def test_the_limits_themselves_are_allowed():
    assert spendable(990, 50) == 10
    assert len(check(990, 10_000, luck=10, pool=50).dice) == 1000
