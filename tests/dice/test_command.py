import json

import pytest

from potra.cli import main


@pytest.fixture
def run(capsys):
    def run(*arguments, language="en"):
        status = main(["--lang", language, "roll", *arguments])
        return status, capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("words", "total"),
    [(["1d6", "+", "2"], 6), (["1d6", "-2"], 2), (["-d6"], -4), (["-dFH"], -4), (["--d6"], 4), (["1", "--1d6"], 5)],
)
def test_an_expression_may_be_several_words_or_begin_with_a_minus(run, words, total):
    assert json.loads(run(*words, "--faces", "4", "--json")[1])["total"] == total


def test_json_has_every_die(run):
    dice = [{"throws": [6, 4], "value": 10, "dropped": False}, {"throws": [5], "value": 5, "dropped": True}]
    assert json.loads(run("2D6!kh+1#daño", "--faces", "6,4,5", "--json")[1]) == {
        "total": 11,
        "notation": "2d6!kh1 + 1",
        "comment": "daño",
        "throws": [6, 4, 5],
        "terms": [{"notation": "2d6!kh1", "total": 10, "dice": dice}],
    }


def test_the_working_shows_what_does_not_count_even_without_colour(run):
    lines = run("2dFH + 2d6kh # golpe", "--faces", "6,1,3,2,5")[1].splitlines()
    assert lines[:2] == ["2dFH + 2d6kh1 · golpe", "[6+(1), 3] + [(2), 5] = 14"]


def test_a_comment_stays_text(run):
    printed = run("1 # [url=x]\x1b[2J", "--format", "bbcode")[1]
    assert "url=x" in printed
    assert "[url" not in printed
    assert "\x1b" not in printed


def test_a_mistake_is_placed_and_explained_in_the_readers_language(run):
    status, printed = run("1d8 daño", "--json", language="es")
    message = "Posición 5: Aquí no se entiende «daño». Las palabras van al final, tras #, como en 1d8 # daño."
    assert (status, json.loads(printed)["error"]) == (2, {"code": "bad_input", "message": message})
