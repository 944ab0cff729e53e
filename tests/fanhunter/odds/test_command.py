import io
import json
import sys

import pytest

from potra.cli import main
from potra.fanhunter import odds


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(["--lang", "en", "fanhunter", "odds", *arguments])
        printed = capsys.readouterr().out
        return status, json.loads(printed) if "--json" in arguments else printed.splitlines()

    return run


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("3 normal", {"success": "25/54", "by_luck": ["25/54"], "cheapest": None}),
        ("2 12 --luck 1", {"success": "25/54", "by_luck": ["7/36", "25/54"]}),
        ("3 muychungo --pool 10 --target 90%", {"cheapest": 7}),
        ("3 muychungo --target 90%", {"cheapest": 7}),
        ("3 muychungo --pool 6 --target 90%", {"cheapest": None}),
        ("0 chupao --pool 2 --luck 9", {"success": "0", "by_luck": ["0", "0", "0"]}),
        ("2 7 --plain", {"success": "7/12"}),
        ("9 6 --divide 2 --modifier -1 --divide-total 2", {"success": "25/54"}),
        ("2 --against 1", {"win": "183/245", "tie": "81/1225", "lose": "229/1225"}),
        ("1+1 --against 1", {"win": "183/245"}),
        ("1 --luck 1 --against 1", {"win": "183/245"}),
        ("1 --against 1+1", {"lose": "183/245"}),
        ("0+5 --against 0", {"tie": "1"}),
    ],
)
def test_the_odds_in_json(run, arguments, expected):
    status, answer = run(*arguments.split(), "--json")
    assert status == 0
    assert {key: answer[key] for key in expected} == expected


def test_with_no_arguments_it_gives_the_table(run):
    assert run("--json")[1]["table"] == [list(map(str, row)) for row in odds.table(15)]
    assert run()[1][5].split() == ["3", "96.8%", "78.0%", "46.3%", "16.1%", "2.8%", "0.3%"]
    assert "Normal 46.3%" in run("--format", "bbcode")[1][3]


def test_a_sheet_gives_the_level_and_the_pool(run, tmp_path):
    sheet = tmp_path / "chispas.txt"
    sheet.write_text("Nombre: Chispas\nSigilo 2\nVigilar 1\nPotra 1/6\n", "utf-8")
    assert run("sigilo", "normal", "--sheet", str(sheet), "--json")[1]["by_luck"] == ["7/36", "25/54"]
    assert run("Sigilo", "--against", f"{sheet}:Vigilar", "--sheet", str(sheet), "--json")[1]["win"] == "183/245"
    lacking = run("Sigil", "normal", "--sheet", str(sheet), "--json")[1]
    assert (lacking["success"], lacking["hints"]) == ("0", {"Sigil": "Sigilo"})


@pytest.mark.parametrize(
    ("arguments", "status", "code"),
    [
        ("3", 2, "bad_input"),
        ("3 12 --against 2", 2, "bad_input"),
        ("3 --against 2 --plain", 2, "bad_input"),
        ("--pool 3", 2, "bad_input"),
        ("3 12 --target 150%", 2, "bad_input"),
        ("3 12 --pool -1", 2, "bad_input"),
        ("1001 12", 2, "too_large"),
        ("3 --against 1001", 2, "too_large"),
        ("3 12 --luck 3 --pool 2", 1, "not_enough_luck"),
    ],
)
def test_what_cannot_be_worked_out_is_refused(run, arguments, status, code):
    got, answer = run(*arguments.split(), "--json")
    assert (got, answer["error"]["code"]) == (status, code)


def test_bars_grow_with_potra_and_are_neither_empty_nor_full_while_there_is_doubt(run):
    _title, *bars, stop, advice = run("1", "estupido", "--pool", "500", "--target", "90%")[1]
    lengths = [line.count("█") for line in bars]
    assert lengths == sorted(lengths)
    assert (lengths[0], lengths[-1], len(bars)) == (1, 24, 101)
    assert stop == "The list stops at 100 potra."
    assert advice == "To reach 90%, spend 12 potra: that gives 92.7%."


def test_a_console_with_only_ascii_still_gets_bars(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", console)
    assert main(["--lang", "es", "fanhunter", "odds", "3", "12"]) == 0
    assert console.buffer.getvalue().decode().splitlines()[1] == "############.............  46,3 %  0 de potra"
