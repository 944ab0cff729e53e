import doctest
import re
from pathlib import Path

import pytest

from potra import fanhunter, gominolas

ROOT = Path(__file__).parents[2]
LIBRARY = ROOT / "docs" / "library.md"


def test_the_examples_in_the_library_reference_run():
    results = doctest.testfile(str(LIBRARY), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("game", [fanhunter, gominolas])
def test_the_library_reference_has_every_public_name(game):
    quoted = re.findall(r"`(\w+)", LIBRARY.read_text("utf-8"))
    assert set(game.__all__) - set(quoted) == set()


@pytest.mark.parametrize(("game", "letter"), [("fanhunter", "F"), ("gominolas", "G")])
def test_the_rules_in_the_manual_are_those_that_tests_name(game, letter):
    listed = re.findall(rf"^\| {letter}(\d+) ", (ROOT / "docs" / "rules.md").read_text("utf-8"), re.MULTILINE)
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests" / game).glob("test_*.py"))
    assert listed
    assert set(listed) == set(re.findall(rf'[_"]{letter}(\d+)[_ ]', tests, re.IGNORECASE))
