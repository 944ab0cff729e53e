"""Writing a table as an Excel workbook that is easy to go on typing in."""

import io
import re
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill

from potra.formats.roster.escaping import escape_cell
from potra.wording.rosters import column_letter

_WIDEST = 40
_READS_AS_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def workbook(table: Sequence[Sequence[str | int]], title: str) -> bytes:
    """Return the bytes of a workbook with `table` in one tab, its first row and column frozen."""
    book = Workbook(write_only=True)
    tab = book.create_sheet(title)
    tab.freeze_panes = "B2"
    for index, column in enumerate(zip(*table, strict=True)):
        tab.column_dimensions[column_letter(index)].width = min(max(len(str(each)) for each in column) + 3, _WIDEST)
    centred, bold, shaded = Alignment(horizontal="center"), Font(bold=True), PatternFill("solid", fgColor="FFE9C7")
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row in table:
        cells = [WriteOnlyCell(tab) for _value in row]
        for index, (cell, value) in enumerate(zip(cells, row, strict=True)):
            if isinstance(value, int):
                cell.value = value
            elif value:
                cell.value = _READS_AS_ESCAPE.sub("_x005F_", escape_cell(value, typed=True))
                # openpyxl takes a leading = for a formula, and so would Excel once the cell is edited.
                cell.data_type = "s"
                if not value[0].isalpha() and not value.endswith("*"):
                    cell.number_format = "@"
            if index > 1 and len(str(value)) < 4 and value != "":
                cell.alignment = centred
            elif "\n" in str(value) or len(str(value)) > _WIDEST:
                cell.alignment = wrapped
            if row is table[0]:
                cell.font, cell.fill = bold, shaded
        tab.append(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
