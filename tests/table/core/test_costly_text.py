"""Text that would be slow to store or to draw, or that grows when it is stored."""

import pytest

from potra.limits import MAX_ACCENTS
from potra.names import alphabetical, fold, without_piled_accents
from potra.table.core.text import MAX_POST
from potra.table.models import Content

NESTED = "[quote][b][i]" + "a\n\n" * 16_000


@pytest.mark.parametrize(
    "text",
    ["a" + "\u0301\u0316" * 12_500, "a" + "\u0301\x01\u0316" * 12_500, NESTED, "*a* " * 12_000, "\ufb2c" * MAX_POST],
    ids=["accents", "accents among controls", "paragraphs", "marks", "grows"],
)
@pytest.mark.parametrize("field", ["text", "notes"])
def test_it_is_refused(fh, text, field):
    assert fh.master.refused(f"/scenes/{fh.scene}/posts", **{"text": "Hola", field: text}) == (413, "too_large")


def test_a_monsters_voice_and_a_long_ornament_are_kept(fh):
    text = "x" + "\u0316" * MAX_ACCENTS + " " + "═" * 500
    post = fh.master.post(f"/scenes/{fh.scene}/posts", text=text)["id"]
    assert Content.objects.get(entry=post).text == text


def test_a_post_that_was_stored_before_the_limits_still_opens(fh):
    post = fh.master.post(f"/scenes/{fh.scene}/posts", text="Hola")["id"]
    Content.objects.filter(entry=post).update(text=NESTED + "farero")
    page = fh.master.page(f"/scenes/{fh.scene}")
    assert "farero" in page
    assert page.count("<strong>") < 100


@pytest.mark.parametrize("pile", ["\u0301\u0316", "\u0f73\u0f75", "\uff9e\u0316"])
def test_no_long_pile_of_accents_is_ever_normalised(pile):
    name = "Ana" + pile * 12_500
    assert len(without_piled_accents(name)) == 3 + MAX_ACCENTS
    assert fold(name) == alphabetical(name) == "ana"
