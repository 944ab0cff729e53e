"""LibreOffice's own spreadsheets."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from potra.errors import BadInput, TooLarge
from potra.formats.roster.cells import LONGEST_CELL
from potra.formats.roster.grid import MAX_UNPACKED_BYTES, check_size
from potra.formats.roster.tabs import Tab, as_typed

_TABLE, _TEXT, _OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "office")
)
_MOST_TAGS = 2_000_000


def ods_tabs(archive: zipfile.ZipFile) -> Iterator[Tab]:
    xml = archive.read("content.xml")
    if b"<" not in xml[:5] and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise BadInput("workbook_locked")
    if xml.count(b"<") > _MOST_TAGS:
        raise TooLarge("workbook_too_large", limit=MAX_UNPACKED_BYTES)
    tab, number, column = Tab(""), 1, 0
    merges: list[tuple[int, int, int]] = []
    for _event, element in iterparse(io.BytesIO(xml)):
        if element.tag == f"{_TABLE}table-column":
            count = _count(element, "columns-repeated")
            if _is_hidden(element):
                tab.hide_columns(column, count)
            column += count
        elif element.tag == f"{_TABLE}table-row":
            try:
                if not tab.refusal:
                    _add_row(tab, number, element, merges)
            except TooLarge as refusal:
                tab.refusal = refusal
            number += _count(element, "rows-repeated")
            element.clear()
        elif element.tag == f"{_TABLE}table":
            tab.name = element.get(f"{_TABLE}name", "")
            tab.merge_down(merges)
            yield tab
            tab, number, column, merges = Tab(""), 1, 0, []


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", "1")))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _add_row(tab: Tab, number: int, row: Element, merges: list[tuple[int, int, int]]) -> None:
    cells: dict[int, str] = {}
    column = 0
    for cell in row:
        count = _count(cell, "columns-repeated")
        if text := _cell_text(cell).strip():
            check_size(columns=column + count)
            cells |= dict.fromkeys(range(column, column + count), text)
            if (height := _count(cell, "rows-spanned")) > 1:
                merges.append((number, number + height - 1, column))
        column += count
    if cells:
        check_size(count := _count(row, "rows-repeated"))
        for offset in range(count):
            tab.add(number + offset, cells, hidden=_is_hidden(row))


def _cell_text(cell: Element) -> str:
    if typed := as_typed(re.sub(r"^of:|\[\.|\]", "", cell.get(f"{_TABLE}formula", ""))):
        return typed
    shown = "\n".join(_text(paragraph) for paragraph in cell.findall(f"{_TEXT}p"))
    if cell.get(f"{_OFFICE}value-type") == "float" and not shown.startswith(("+", "#", "Err:")):
        return format(float(cell.get(f"{_OFFICE}value", "0")), ".14g")
    return shown


def _text(element: Element) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", "1")), LONGEST_CELL // 100)
    own = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    return own + "".join(_text(child) + (child.tail or "") for child in element)
