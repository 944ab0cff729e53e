"""What every command shares: help, language, errors and the console."""

import os
import subprocess
import sys

import click
import pytest

from potra import __version__
from potra.cli.program import potra as root

# These start servers or write files, and have tests of their own.
WITH_EFFECTS = ("potra serve", "potra admin", "potra gominolas kit", "potra gominolas roster")


def walk(command, path):
    yield path, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from walk(command.get_command(context, name), f"{path} {name}")


COMMANDS = dict(walk(root, ""))
EXAMPLES = sorted({line for each in COMMANDS.values() for line in each.examples if not line.startswith(WITH_EFFECTS)})


def spawn(*arguments, stdout=subprocess.PIPE, python=(), **environment):
    settings = {**os.environ, "POTRA_LANG": "en", "NO_COLOR": "", "TERM": "xterm", **environment}
    line = [sys.executable, *python, "-m", "potra", *arguments]
    return subprocess.run(line, stdout=stdout, stderr=subprocess.PIPE, env=settings, check=False)


@pytest.mark.parametrize("path", COMMANDS)
def test_every_command_has_help_with_examples_in_both_languages(potra, path):
    english, spanish = potra(f"{path} --help"), potra(f"--lang es {path} --help")
    assert (english.status, spanish.status) == (0, 0)
    assert "Examples:\n  potra " in english.out
    assert "Ejemplos:\n  potra " in spanish.out
    assert english.out.split("\n\n")[1] != spanish.out.split("\n\n")[1]


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_runs(potra, example):
    ran = potra(example.removeprefix("potra "))
    assert (ran.status, ran.err) == (0, "")
    assert ran.out


def test_the_version(potra):
    assert potra("--version") == (0, f"potra {__version__}\n", "")


def test_a_group_alone_shows_its_help(potra):
    assert potra("gominolas") == potra("gominolas --help")


@pytest.mark.parametrize(
    ("option", "environment", "word"),
    [
        ("--lang es", {"POTRA_LANG": "en"}, "Daño"),
        ("--lang=EN", {"POTRA_LANG": "es"}, "Damage"),
        ("", {"POTRA_LANG": "es", "LANG": "en_GB.UTF-8"}, "Daño"),
        ("", {"LANG": "es_ES.UTF-8"}, "Daño"),
        ("", {"LANG": "es_ES.UTF-8", "LC_ALL": "C"}, "Damage"),
        ("", {"LANG": "fr_FR"}, "Damage"),
    ],
)
def test_the_language_is_the_option_then_the_variable_then_the_locale(potra, monkeypatch, option, environment, word):
    for name in ("POTRA_LANG", "LANG", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert word in potra(f"{option} gominolas damage 3 1").out


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("fanhunter chek 3 8", "bad_input", "Did you mean “check”?"),
        ("fanhunter check 3", "bad_input", "DIFFICULTY is missing"),
        ("fanhunter check 3 muy chungo", "bad_input", "quotes"),
        ("fanhunter check 3 8 --lukc 1", "bad_input", "Did you mean “--luck”?"),
        ("fanhunter check 3 8 --luck", "bad_input", "--luck needs a value"),
        ("fanhunter check 3 8 --plain=1", "bad_input", "--plain takes no value"),
        ("fanhunter check 3 8 --format html", "bad_input", "text, bbcode, markdown"),
        ("--lang fr fanhunter check 3 8", "bad_input", "es, en"),
        ("fanhunter check -1 8", "bad_input", "0 or more"),
        ("fanhunter check 2.5 8", "bad_input", "whole number"),
        ("fanhunter check Sigilo 8", "bad_input", "sheet"),
        ("fanhunter check 3 8 --sheet chispas.txt", "bad_input", "name of a trait"),
        ("fanhunter check 3 8 --faces 6,1,1", "bad_faces", "ends in a 6"),
        ("fanhunter check 1001 8", "too_large", "1,000"),
        ("fanhunter check 3 8 --luck " + "9" * 5000, "too_large", "1,000,000"),
        ("fanhunter contest 3", "bad_input", "two sides"),
        ("fanhunter contest 3 2+", "bad_input", "not a side"),
        ("fanhunter contest 3 2+-1", "bad_input", "Side 2"),
        ("fanhunter contest" + " 1" * 101, "too_large", "100"),
        ("fanhunter sheet .", "bad_input", "“.”"),
        ("gominolas sheet sargento-tocho.txt", "bad_input", "sargento-tocho.txt: Line 2"),
        ("gominolas act", "bad_input", "--bag"),
        ("gominolas", "bad_input", "--json"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_is_explained_as_json_or_on_standard_error(potra, line, code, words):
    ran = potra(f"{line} --json")
    assert (ran.status, ran.json["error"]["code"], ran.err) == (2, code, "")
    assert words in ran.json["error"]["message"]
    if line != "gominolas":
        assert potra(line) == (2, "", f"potra: {ran.json['error']['message']}\n")


def test_a_check_loads_nothing_that_it_does_not_need():
    loaded = spawn("fanhunter", "check", "3", "normal", python=("-X", "importtime")).stderr.decode()
    assert "potra.fanhunter" in loaded
    assert not [
        name for name in ("django", "rich", "potra.formats.sheets.reader", "potra.gominolas") if f" {name}" in loaded
    ]


@pytest.mark.parametrize(("encoding", "word"), [("ascii", b"Exito"), ("cp850", "Éxito".encode("cp850"))])
def test_a_console_that_is_not_utf8_gets_the_nearest_letters(encoding, word):
    ran = spawn("--lang", "es", "fanhunter", "check", "1", "4", "--faces", "5", PYTHONIOENCODING=encoding)
    assert word in ran.stdout


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    ran = spawn("fanhunter", "check", "1000", "4", stdout=writer)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_is_turned_off(no_color, coloured):
    screen, terminal = pytest.importorskip("pty").openpty()
    spawn("gominolas", "damage", "3", "1", stdout=terminal, NO_COLOR=no_color)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert (b"Hit" in shown, b"\x1b[" in shown) == (True, coloured)
