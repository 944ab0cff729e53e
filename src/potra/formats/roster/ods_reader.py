"""Reading LibreOffice's spreadsheets."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from potra.errors import BadInput, TooLarge
from potra.formats.roster.budget import Budget
from potra.formats.roster.cells import LONGEST_CELL
from potra.formats.roster.grid import MAX_COLUMNS, check_size
from potra.formats.roster.tabs import BudgetUsed, Tab, as_typed

_TABLE, _TEXT, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "office", "style")
)


@dataclass
class _Styles:
    """The names of the styles that hide a tab, and of those that strike text through."""

    hidden: set[str] = field(default_factory=set)
    struck: set[str] = field(default_factory=set)

    def add(self, style: Element) -> None:
        name = style.get(f"{_STYLE}name", "")
        for properties in style:
            if properties.get(f"{_TABLE}display") == "false":
                self.hidden.add(name)
            if properties.get(f"{_STYLE}text-line-through-style", "none") != "none":
                self.struck.add(name)

    def strikes(self, cell: Element, default: str | None) -> bool:
        """Return whether any of the cell's text is struck through."""
        spans = (span.get(f"{_TEXT}style-name") for span in cell.iter(f"{_TEXT}span"))
        return bool(self.struck) and not self.struck.isdisjoint([cell.get(f"{_TABLE}style-name", default), *spans])


def ods_tabs(archive: zipfile.ZipFile, budget: Budget) -> Iterator[Tab]:
    """Yield the tabs of an .ods spreadsheet."""
    xml = archive.read("content.xml")
    if b"<" not in xml[:5] and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise BadInput("workbook_locked")
    if xml.count(b"<") > 2 * budget.elements:
        raise TooLarge("workbook_has_too_much")
    used, styles = BudgetUsed(budget), _Styles()
    tab, number, column = Tab("", used), 1, 0
    merges: list[tuple[int, int, int]] = []
    column_styles: list[str | None] = []
    for _event, element in iterparse(io.BytesIO(xml)):
        if element.tag == f"{_STYLE}style":
            styles.add(element)
        elif element.tag == f"{_TABLE}table-column":
            count = _count(element, "columns-repeated")
            if _is_hidden(element):
                tab.hide_columns(column, count)
            column_styles += [element.get(f"{_TABLE}default-cell-style-name")] * min(count, MAX_COLUMNS - column)
            column += count
        elif element.tag == f"{_TABLE}table-row":
            try:
                if not tab.error:
                    _add_row(tab, number, element, merges, styles, column_styles)
            except TooLarge as error:
                tab.error = error
            number += _count(element, "rows-repeated")
            element.clear()
        elif element.tag == f"{_TABLE}table":
            tab.name = element.get(f"{_TABLE}name", "")
            tab.hidden = element.get(f"{_TABLE}style-name") in styles.hidden
            tab.merge_down(merges)
            yield tab
            tab, number, column, merges, column_styles = Tab("", used), 1, 0, [], []


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", "1")))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _add_row(
    tab: Tab,
    number: int,
    row: Element,
    merges: list[tuple[int, int, int]],
    styles: _Styles,
    column_styles: list[str | None],
) -> None:
    cells: dict[int, str] = {}
    struck: set[int] = set()
    column = 0
    for cell in row:
        count = _count(cell, "columns-repeated")
        if text := _cell_text(cell).strip():
            check_size(columns=column + count)
            cells |= dict.fromkeys(range(column, column + count), text)
            default = row.get(f"{_TABLE}default-cell-style-name") or next(
                iter(column_styles[column : column + 1]), None
            )
            if styles.strikes(cell, default):
                struck.update(range(column, column + count))
            if (height := _count(cell, "rows-spanned")) > 1:
                merges.append((number, number + height - 1, column))
        column += count
    if cells:
        check_size(count := _count(row, "rows-repeated"))
        for offset in range(count):
            tab.add(number + offset, cells, hidden=_is_hidden(row), struck=struck)


def _cell_text(cell: Element) -> str:
    if typed := as_typed(re.sub(r"^of:|\[\.|\]", "", cell.get(f"{_TABLE}formula", ""))):
        return typed
    displayed = "\n".join(_text(paragraph) for paragraph in cell.findall(f"{_TEXT}p"))
    if cell.get(f"{_OFFICE}value-type") == "float" and not displayed.startswith(("+", "#", "Err:")):
        return format(float(cell.get(f"{_OFFICE}value", "0")), ".14g")
    return displayed


def _text(element: Element) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", "1")), LONGEST_CELL // 100)
    own = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    return own + "".join(_text(child) + (child.tail or "") for child in element)
