"""Every error and warning that the library can raise has words."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

import potra
from potra import BadInput, Notice
from potra.fanhunter import DIFFICULTIES, ContestOutcome, Outcome
from potra.wording import LANGUAGES, difficulty_label, explain, language, outcome_name
from potra.wording.errors import REASONS
from potra.wording.numbers import QUANTITIES
from potra.wording.phrases import join_names

SOURCE = Path(potra.__file__).parent
LIBRARY = [
    *(SOURCE / "limits.py", SOURCE / "names.py"),
    *(path for part in ("dice", "fanhunter", "gominolas", "formats") for path in (SOURCE / part).rglob("*.py")),
]
CALLS = [
    node
    for path in LIBRARY
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
]
SAMPLES = {"names": ("A", "B"), "what": "level", "kind": "defend", "name": "A", "hint": "B", "text": "C", "found": "D"}
SAMPLES |= {"rows": (2, 3), "role": "player", "problem": Notice("trait_without_name")}


def raised():
    """Each reason in the source, with the names of its facts, or None where the source does not spell them out."""
    for call in CALLS:
        if call.func.id in potra.__all__ and call.args and isinstance(call.args[0], ast.Constant):
            names = [keyword.arg for keyword in call.keywords]
            for facts in call.args[1:]:
                names += [key and key.value for key in facts.keys] if isinstance(facts, ast.Dict) else [None]
            if "message" not in names:
                yield call.args[0].value, None if None in names else tuple(names)


@pytest.mark.parametrize(("reason", "names"), sorted(set(raised()), key=str))
def test_every_reason_has_words_in_both_languages(reason, names):
    assert reason in REASONS
    said = set()
    for code in LANGUAGES:
        with language(code):
            if names is not None:
                said.add(explain(Notice(reason, {name: SAMPLES.get(name, 2) for name in names})))
            elif isinstance(words := REASONS[reason], str):
                said.add(explain(Notice(reason, dict.fromkeys(("name", "level", "game"), 2))))
            else:
                said.add(words(defaultdict(lambda: 2, SAMPLES)))
    assert len(said) == len(LANGUAGES)


def test_every_number_that_is_checked_has_a_name():
    checked = [call.args[1] for call in CALLS if call.func.id in ("check_whole", "read_whole") and len(call.args) > 1]
    assert {what.value for what in checked if isinstance(what, ast.Constant)} <= QUANTITIES.keys()


def test_a_problem_says_where_it_is():
    error = BadInput("trait_without_name", line=4, file="a{0}.txt", side=2)
    assert explain(error) == "Side 2: a{0}.txt: Line 4: A trait needs a name."


def test_a_ready_message_is_returned_as_it_is():
    assert explain(BadInput("anything", message="Just {this}.", line=3)) == "Just {this}."


def test_difficulties_keep_their_spanish_names():
    assert [difficulty_label(each) for each in (12, 18, 22)] == ["Normal 12", "Chungo (tough) 18", "22"]
    with language("es"):
        assert all(difficulty_label(value) == f"{name} {value}" for name, value in DIFFICULTIES.items())


def test_every_outcome_has_a_name_of_its_own():
    outcomes = [*Outcome, *ContestOutcome, "pending"]
    with language("es"):
        assert len({outcome_name(each) for each in outcomes}) == len(outcomes)


def test_spanish_lists_say_e_before_an_i():
    with language("es"):
        assert [join_names(["PER", "INT"]), join_names(["A", "B", "Hielo"])] == ["PER e INT", "A, B y Hielo"]
