import doctest
import json
from pathlib import Path

import pytest

from potra.cli import main
from tests.formats.roster.saving import as_text

EXAMPLE = Path(__file__).parents[3] / "examples" / "reparto.csv"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cast.csv").write_text(as_text(), "utf-8")

    def run(*arguments):
        status = main(["--lang", "en", "gominolas", "roster", *map(str, arguments)])
        printed = capsys.readouterr()
        return status, json.loads(printed.out) if "--json" in arguments else printed.out + printed.err

    return run


def test_the_example_has_forty_characters_and_skips_their_allergies(run):
    status, result = run(EXAMPLE, "--ratio", "1,5", "--base", "4", "--json")
    assert (status, len(result["characters"]), result["warnings"]) == (0, 40, [])
    assert result["skipped_columns"] == ["Alergias"]
    assert all(each["bag"] == 4 + each["pequis"] * 3 // 2 for each in result["characters"] if each["pequis"])


def test_people_get_a_narrow_table_and_the_shopping(run):
    lines = run("cast.csv")[1].splitlines()
    assert lines[1].split() == ["Begoña", "1*", "-", "0", "-", "-", "-", "-", "9"]
    assert lines[2] == "  (Jugadora 1) Pelea 2"
    assert "2 characters. To buy: 23 sweets." in lines
    assert max(map(len, run(EXAMPLE)[1].splitlines())) <= 80


def test_a_column_is_remapped_by_letter_or_header(run):
    result = run("cast.csv", "--column", "d=con", "--column", "pelea=skip", "--json")[1]
    assert result["characters"][0]["traits"] == {"FUE": 1, "CON": 0}
    assert result["skipped_columns"] == ["Pelea"]


def test_errors_come_a_line_each(run):
    Path("bad.csv").write_text("Nombre;FUE\nAna;7\nBea;x", "utf-8")
    status, printed = run("bad.csv")
    assert (status, [line[:15] for line in printed.splitlines()[:2]]) == (2, ["Row 2, column B", "Row 3, column B"])
    assert "Row 3" in run("bad.csv", "--json")[1]["error"]["message"]


@pytest.mark.parametrize("name", ["out.xlsx", "out.CSV"])
def test_an_export_and_a_template_can_be_read(run, name):
    exported = run(EXAMPLE, "-o", name, "--json")[1]
    assert run(name, "--json")[1]["shopping_total"] == exported["shopping_total"]
    assert run("--template", f"new-{name}")[0] == run(f"new-{name}")[0] == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "Give either"),
        ("cast.csv -o cast.csv", "exists already"),
        ("--template cast.csv", "exists already"),
        ("cast.csv -o out.pdf", ".xlsx or .csv"),
        ("cast.csv -o nowhere/out.csv", "cannot be written"),
        ("cast.csv --ratio -1", "from 0 up"),
        ("cast.csv --base -1", "0 or more"),
        ("cast.csv --column Z=name", "no column “Z”"),
        ("cast.csv --column A=hero", "Choose from: name, player"),
    ],
)
def test_misuse_is_explained_and_harms_no_file(run, arguments, words):
    status, printed = run(*arguments.split())
    assert (status, words in printed) == (2, True)
    assert Path("cast.csv").read_text("utf-8") == as_text()


def test_the_examples_in_the_manual_run():
    results = doctest.testfile(str(EXAMPLE.parents[1] / "docs" / "rosters.md"), module_relative=False, encoding="utf-8")
    assert (results.attempted > 0, results.failed) == (True, 0)
