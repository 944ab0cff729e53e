import pytest

from potra import BadInput, dice
from potra.wording import explain


@pytest.mark.parametrize(
    "text", ["3#2d6", "3 # 2d6", "2#d20+5", "6#4D6kh3", "3#(2d6)", "3# ataque 2dFH", "2#d%", "1d4#2d6", "2d6#3"]
)
def test_another_rollers_repeat_is_refused_and_not_taken_for_a_comment(text):
    with pytest.raises(BadInput) as caught:
        dice.roll(text)
    assert caught.value.facts["position"] == text.index("#") + 1
    assert "does not repeat" in explain(caught.value)


@pytest.mark.parametrize("text", ["3 # daño fijo", "3 # pared2", "1d6 # en vez de 2d6", "1d6 # 2", "1d6#3 flechas"])
def test_a_comment_may_still_have_numbers(text):
    assert dice.roll(text).comment == text.partition("#")[2].strip()
