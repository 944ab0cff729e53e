import json
import sys
from pathlib import Path

import pytest

from potra.cli import main
from potra.formats.kit import KitObstacle, read_obstacles
from tests.formats.kit.paper import pieces

ROSTER = (
    "Nombre;Jugador;FUE;CON;DES;PRE;PER;INT;SUE;Pelea;Pequis;Teléfono\n"
    "Sor Tecla;Marta;1;2;3;1;1;1;1;2;5;600111222\n"
    "Sor Úrsula;Lola;2;1;0;1;1;1;0;;2;600333444\n"
)


@pytest.fixture
def kit(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("reparto.csv").write_text(ROSTER, "cp1252")

    def run(*arguments, language="en"):
        status = main(["--lang", language, "gominolas", "kit", *arguments, "--json"])
        out, run.err = capsys.readouterr()
        return status, json.loads(out)

    return run


def texts():
    return [piece.text for piece in pieces(Path("kit.pdf").read_bytes())]


def test_a_roster_becomes_a_kit_with_bags_from_pequis_and_no_skipped_column(kit):
    status, answer = kit("reparto.csv", "-o", "kit.pdf", "--ratio", "1,5", "--base", "4", "--title", "Regaliz")
    assert (status, answer["pages"], answer["warnings"], kit.err) == (0, 7, [], "")
    assert {"Sor Tecla Marta 11 sweets", "Sor Úrsula Lola Regaliz"} <= set(texts())
    assert "600111222" not in " ".join(texts())


def test_one_character_is_reprinted_alone_over_an_earlier_kit(kit):
    kit("reparto.csv", "-o", "kit.pdf")
    _, answer = kit("reparto.csv", "-o", "kit.pdf", "--only", "ursula", language="es")
    assert (answer["characters"], answer["parts"]) == (["Sor Úrsula"], ["cards", "badges", "labels"])
    assert ["Sor Úrsula" in each for each in texts()] == [True] * 3
    assert "Puntos de vida: 18" in texts()[0]
    assert texts()[2] == "Sor Úrsula Lola 2 gominolas"
    assert "Con DES 0" in texts()[0]


def test_obstacles_need_no_roster(kit):
    Path("retos.csv").write_text("Obstáculo;Dificultad;Descripción\nEl pozo;11;Húmedo\n", "utf-16")
    kit("-o", "kit.pdf", "--parts", "obstacles", "--obstacles", "retos.csv", "--obstacle", "La tapia; 8")
    well, wall = texts()
    assert ("El pozo Húmedo" in well, "Difficulty 11" in well, "Difficulty 8" in wall) == (True, True, True)


@pytest.mark.parametrize(
    "text",
    [
        "La tapia; 8; Alta, lisa, fría, 3 metros",
        "La tapia\t8,0\tAlta, lisa, fría, 3 metros\r\n",
        'Retos,,\n\nName,Difficulty,Description\nLa tapia,8,"Alta, lisa, fría, 3 metros"',
        "Nombre;Dificultad;Descripción;Solución\nLa tapia;8;Alta, lisa, fría, 3 metros;Hay una escalera",
        "Descripción;Dificultad;Nombre\nAlta, lisa, fría, 3 metros;8;La tapia",
        "La tapia, 8, Alta, lisa, fría, 3 metros",
    ],
)
def test_obstacles_are_read_however_they_are_parted(text):
    assert read_obstacles(text) == (KitObstacle("La tapia", 8, "Alta, lisa, fría, 3 metros"),)


def test_an_empty_bag_is_warned_of_once_and_so_is_a_mistyped_skill(kit):
    _, answer = kit("reparto.csv", "-o", "kit.pdf", "--ratio", "0,2", "--attack-skill", "Pelae")
    bag, skill = answer["warnings"]
    assert ("Sor Úrsula" in bag, "Did you mean “Pelea”" in skill) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["reparto.csv", "-o", "reparto.csv"], "left alone"),
        (["reparto.csv", "-o", "."], "left alone"),
        (["reparto.csv", "-o", "nowhere/kit.pdf"], "cannot be written"),
        (["missing.csv", "-o", "kit.pdf"], "no file"),
        (["-o", "kit.pdf"], "roster"),
        (["reparto.csv", "-o", "kit.pdf", "--only", "Sor"], "several"),
        (["reparto.csv", "-o", "kit.pdf", "--only", "Sor Tekla"], "Did you mean “Sor Tecla”"),
        (["reparto.csv", "-o", "kit.pdf", "--parts", "cards,badge"], "Did you mean “badges”"),
        (["reparto.csv", "-o", "kit.pdf", "--parts", "obstacles"], "nothing to print"),
        (["reparto.csv", "-o", "kit.pdf", "--obstacle", "La tapia"], "Name; 8"),
        (["reparto.csv", "-o", "kit.pdf", "--obstacle", "La tapia; ocho"], "whole number"),
    ],
)
def test_a_mistake_is_explained_and_touches_no_file(kit, arguments, words):
    Path("kit.pdf").write_bytes(b"%PDF- an earlier kit")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, answer = kit(*arguments)
    assert (status, answer["error"]["code"]) == (2, "bad_input")
    assert words in answer["error"]["message"]
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_terminal_gets_a_progress_bar_beside_clean_json(kit, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert kit("reparto.csv", "-o", "kit.pdf")[0] == 0
    assert "100%" in kit.err
