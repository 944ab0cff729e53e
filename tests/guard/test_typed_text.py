"""Typed text in what the server prints and exports. test_walk.py has the pages, and tests/news the mail."""

import io

import openpyxl
import pypdfium2
import pytest

from tests.guard.games import SKILL, typed
from tests.guard.test_walk import Markup


def test_markup_is_printed_as_it_was_typed(games):
    g = games["gominolas"]
    pdf = g.master.call("POST", f"/games/{g.game}/kit", {"parts": ["cards", "obstacles"]}).content
    printed = "".join("".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf))
    for text in (SKILL, typed("Alta")):
        assert "".join(text.split()) in printed


def test_an_exported_roster_has_the_text_and_no_formula(games):
    g = games["gominolas"]
    book = openpyxl.load_workbook(io.BytesIO(g.master.browser.get(f"/games/{g.game}/roster.xlsx").getvalue()))
    kinds = {cell.data_type for row in book.active for cell in row if "=1+1" in str(cell.value)}
    assert kinds == {"s"}


@pytest.mark.parametrize("page", ["<p>%s</p>", '<p title="%s">', "<p title='%s'>"])
def test_the_walk_would_notice_text_that_was_not_escaped(page):
    assert Markup(page % typed("x"), standalone=False).faults
