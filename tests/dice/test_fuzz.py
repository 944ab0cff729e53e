"""The notation against generated input, with d20 and Python's own arithmetic as oracles."""

import random

import d20
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from potra import BadInput
from potra.dice import roll
from potra.wording import LANGUAGES, explain, language


class Seeded:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def face(self, sides):
        return self.random.randrange(sides) + 1


PIECES = [*"dD!%#()+-*x/ 016.,−×—²\n\x00", "FH", "kh", "dl", "d6", "2d20", "10000", "e", "k"]
near_misses = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
dice = st.builds(
    "{}d{}{}".format,
    st.sampled_from(["", "0", "1", "4"]),
    st.sampled_from(["2", "6", "%", "FH", "4!"]),
    st.sampled_from(["", "kh", "kl2", "dh9", "dl1dh1"]),
)
expressions = st.recursive(
    dice | st.integers(0, 20).map(str),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from(["+", " - ", "*", "x", "/"]), inner)
        | st.builds("({})".format, inner)
        | st.builds("-{}".format, inner)
    ),
    max_leaves=7,
)


@settings(max_examples=600)
@given(near_misses | st.text(max_size=30))
@example("d6\ud800")
def test_any_text_is_rolled_or_refused_in_words_at_a_place_within_it(text):
    try:
        done = roll(text, Seeded(0))
    except BadInput as error:
        assert 1 <= error.facts["position"] <= len(text) + 1
        for code in LANGUAGES:
            with language(code):
                assert str(error.facts["position"]) in explain(error)
                assert error.reason not in explain(error)
    else:
        assert roll(done.notation, done.throws).parts == done.parts


@settings(max_examples=300)
@given(expressions, st.integers())
def test_the_total_is_what_python_makes_of_the_working_and_can_be_refereed_again(expression, seed):
    try:
        done = roll(expression, Seeded(seed))
    except BadInput as error:
        assert error.reason == "roll_divides_by_zero"
        return
    working = "".join(part if isinstance(part, str) else str(part.total) for part in done.parts)
    assert done.total == eval(working.replace("×", "*").replace("/", "//"))
    assert roll(expression, done.throws) == done


@given(expressions, st.sampled_from("?;e=.&ñ"), st.data())
def test_a_stray_character_is_never_ignored(expression, stray, data):
    at = data.draw(st.integers(0, len(expression)))
    with pytest.raises(BadInput):
        roll(expression[:at] + stray + expression[at:], Seeded(0))


@given(st.integers(0, 8), st.integers(1, 20), st.sampled_from(["kh", "kl", "dh", "dl"]), st.integers(0, 9))
def test_keeping_and_dropping_agree_with_d20(number, sides, selection, count):
    theirs = d20.roll(f"{number}d{sides}{selection.replace('d', 'p')}{count}")
    faces = [die.values[0].number for die in theirs.expr.roll.values]
    assert roll(f"{number}d{sides}{selection}{count}", faces).total == theirs.total
