"""Reading Excel's workbooks.

openpyxl's own worksheets will not do. The streaming kind trusts the stated dimensions and knows nothing of hidden or
merged cells, the other builds every cell of a merged range, and neither has both a formula and its result.
"""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from potra.errors import TooLarge
from potra.formats.roster.budget import Budget
from potra.formats.roster.grid import MAX_ROWS, TOP_ROWS, check_size
from potra.formats.roster.tabs import NO_RESULT, BudgetUsed, Tab, as_typed

_STRUCK_RUN = re.compile(rb'<strike(?: val="(?:1|true)")? ?/?>')

_EMPTY_CELLS = re.compile(rb"<c(?: [^<>/]*+)?(?:/>|></c>)")
_EMPTY_ROWS = re.compile(rb"""<row r="[0-9]++"[^<>/]*+(?:/>|></row>)""")


class _Parser(WorkSheetParser):
    """A worksheet parser that gives each cell as text."""

    def __init__(self, xml: bytes, reader: Any, struck_strings: set[str]) -> None:
        book = reader.wb
        super().__init__(io.BytesIO(xml), reader.shared_strings, True, book.epoch, book._date_formats)
        self.book = book
        self.struck_strings = struck_strings

    def parse_cell(self, element: Any) -> dict[str, Any]:
        formula = element.find(FORMULA_TAG)
        cell: dict[str, Any] = super().parse_cell(element)
        value = cell["value"]
        cell["struck"] = self._is_struck(element, cell["style_id"])
        if formula is not None and (typed := as_typed(formula.text or "")):
            cell["value"] = typed
        elif value is None:
            unsaved = formula is not None and (element.get("t") != "str" or element.find(VALUE_TAG) is None)
            cell["value"] = NO_RESULT if unsaved else ""
        elif type(value) in (int, float):
            cell["value"] = format(value, "+.14g" if self._shows_sign(cell["style_id"]) else ".14g")
        else:
            cell["value"] = unescape(value) if isinstance(value, str) else str(value)
        return cell

    def _is_struck(self, element: Any, style: int) -> bool:
        if element.get("t") == "s" and element.findtext(VALUE_TAG) in self.struck_strings:
            return True
        runs = element.iterfind(".//{*}strike") if element.get("t") == "inlineStr" else ()
        if any(each.get("val", "1") in ("1", "true") for each in runs):
            return True
        return bool(style and self.book._fonts[self.book._cell_styles[style].fontId].strike)

    def _shows_sign(self, style: int) -> bool:
        own = self.book._cell_styles[style].numFmtId - BUILTIN_FORMATS_MAX_SIZE if style else -1
        return own >= 0 and bool(self.book._number_formats[own].lstrip('\\"').startswith("+"))


def xlsx_tabs(file: io.BytesIO, budget: Budget) -> Iterator[Tab]:
    """Return the tabs of an .xlsx workbook."""
    with warnings.catch_warnings():
        # About styles and extensions that it would drop on saving.
        warnings.filterwarnings("ignore", module="openpyxl")
        reader: Any = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
        with reader.archive:
            tabs = list(_tabs(reader, budget))
    return iter(tabs)


def _tabs(reader: Any, budget: Budget) -> Iterator[Tab]:
    # Parsing costs by the element, and most for styles and the like, so they are counted before any is parsed.
    too_large = TooLarge("workbook_has_too_much")
    costs = (
        _elements(reader.archive.read(name)) * (2 if "strings" in name.lower() else 6)
        for name in reader.valid_files
        if not re.search("worksheets/|media/|calcChain|pivotCache|drawings/", name)
    )
    if sum(costs) > budget.elements:
        raise too_large
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)
    elements, parts_read, used, struck_strings = 0, set(), BudgetUsed(budget), _struck_strings(reader)
    for sheet, part in reader.parser.find_sheets():
        if part.target in parts_read or part.target not in reader.valid_files or "chartsheet" in part.Type:
            continue
        parts_read.add(part.target)
        tab = Tab(sheet.name, used, hidden=sheet.state != "visible")
        xml = _without_empties(reader.archive.read(part.target))
        try:
            check_size(_filled_rows(xml) - TOP_ROWS)
        except TooLarge as error:
            tab.error = error
            xml = b"</row>".join([*xml.split(b"</row>", TOP_ROWS)[:-1], b"</sheetData></worksheet>"])
        if (elements := elements + _elements(xml)) > budget.elements:
            raise too_large
        try:
            _fill(tab, _Parser(xml, reader, struck_strings))
        except TooLarge as error:
            tab.error = error
        yield tab


def _elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def _without_empties(xml: bytes) -> bytes:
    """Return a tab's XML without its empty cells. Colouring whole rows or columns saves up to a million."""
    # A cell or row that does not state its place takes it from those before.
    if re.search(rb'<(?:c|row)(?:/?>| (?!r="))', xml):
        return xml
    return _EMPTY_ROWS.sub(b"", _EMPTY_CELLS.sub(b"", xml))


def _filled_rows(xml: bytes) -> int:
    rows = xml.split(b"</row>", 20 * MAX_ROWS)
    return sum(bool(re.search(rb"<v>[^<]|</is>", row)) for row in rows)


def _struck_strings(reader: Any) -> set[str]:
    """Return the places of the shared strings that have a part struck through, which openpyxl reads as plain text."""
    parts = (reader.archive.read(name) for name in reader.valid_files if name.lower().endswith("sharedstrings.xml"))
    strings = re.split(rb"<si[ />]", next(parts, b""))[1:]
    return {str(place) for place, xml in enumerate(strings) if _STRUCK_RUN.search(xml)}


def _is_hidden(dimensions: dict[str, str], size: str) -> bool:
    """Return whether a row or a column is hidden, or dragged shut."""
    return dimensions.get("hidden") in ("1", "true") or float(dimensions.get(size, 1)) < 0.5


def _fill(tab: Tab, parser: Any) -> None:
    for number, cells in parser.parse():
        hidden = _is_hidden(parser.row_dimensions.pop(str(number), {}), "ht")
        struck = {cell["column"] - 1 for cell in cells if cell["struck"]}
        tab.add(number, {cell["column"] - 1: cell["value"] for cell in cells}, hidden=hidden, struck=struck)
    for column in parser.column_dimensions.values():
        if _is_hidden(column, "width"):
            tab.hide_columns(int(column["min"]) - 1, int(column["max"]) - int(column["min"]) + 1)
    merges = parser.merged_cells.mergeCell if parser.merged_cells else ()
    tab.merge_down([(each.min_row, each.max_row, each.min_col - 1) for each in merges])
