"""Opening a roster file of any kind as a grid."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace

from potra.errors import BadInput, PotraError, TooLarge
from potra.formats.roster.budget import FULL, Budget
from potra.formats.roster.delimited import decode_cells, read_delimited
from potra.formats.roster.grid import MAX_BYTES, MAX_UNPACKED_BYTES, Grid, Row, build_grid, roster_score, trim_cells
from potra.formats.roster.tabs import Tab
from potra.names import fold

_MOST_PARTS = 2_000
_SAMPLE_BYTES = 2**19
_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|emf|wmf|bmp|tiff?)$", re.I)
_STRICT_NAMESPACES = {
    b"spreadsheetml/main": b"spreadsheetml/2006/main",
    b"officeDocument/relationships": b"officeDocument/2006/relationships",
}


def read_grid(source: bytes | str, *, sheet: str | None = None, budget: Budget = FULL) -> Grid:
    """Return the cells of a file or pasted text. Of a workbook, read the tab `sheet`, or else the likeliest."""
    if len(source) > MAX_BYTES:
        raise TooLarge("roster_too_large", limit=MAX_BYTES)
    if isinstance(source, bytes) and source.startswith(b"\xd0\xcf\x11\xe0"):
        locked = "EncryptedPackage".encode("utf-16-le") in source
        raise BadInput("workbook_locked") if locked else BadInput("not_a_roster_file", format="Excel 97–2003 (.xls)")
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        return _from_workbook(source, sheet, budget)
    budget.check_text(len(source))
    # Quoted cells are the slowest to read, so they are counted first, with room for empty ones.
    budget.check_table(1, (source.count('"') if isinstance(source, str) else source.count(b'"')) // 3)
    if len(source) > _SAMPLE_BYTES:
        # Too many rows nearly always show in the first part, and decoding the rest takes seconds.
        try:
            read_delimited(decode_cells(source[:_SAMPLE_BYTES]))
        except BadInput as error:
            if error.reason == "too_many_rows":
                raise
    rows, separator = read_delimited(decode_cells(source), source)
    return _checked_grid(rows, budget, ragged=separator != "\t")


def _checked_grid(rows: list[Row], budget: Budget, *, ragged: bool = False) -> Grid:
    if rows and all(len(trim_cells(row.cells)) == 1 for row in rows):
        # A CSV that was opened with the wrong separator, and saved again, has each line in one cell.
        split, _separator = read_delimited("\n".join(row.cells[0].replace("\n", " ") for row in rows))
        if len(split) == len(rows) and roster_score(split) > roster_score(rows):
            rows, ragged = [old._replace(cells=new.cells) for old, new in zip(rows, split, strict=True)], True
    grid = build_grid(rows, ragged=ragged)
    budget.check_table(len(grid.rows), len(grid.headers))
    return grid


def _from_workbook(source: bytes, sheet: str | None, budget: Budget) -> Grid:
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive:
            unpacked = _unpacked(archive, budget)
        with zipfile.ZipFile(unpacked) as archive:
            tabs = list(_tabs(archive, unpacked, budget))
    except PotraError:
        raise
    except Exception as error:  # a damaged archive can make its readers raise nearly anything
        raise BadInput("workbook_damaged") from error
    if not tabs:
        raise BadInput("empty_roster")
    scores = [roster_score(tab.rows) for tab in tabs]
    # A fuller tab that is hidden, such as last year's, must not outshine the one on show.
    visible = [score for tab, score in zip(tabs, scores, strict=True) if not tab.hidden and score > 2]
    least = max(1, max(visible or scores) // 2)
    rosters = [tab for tab, score in zip(tabs, scores, strict=True) if score > least]
    if sheet is None:
        chosen = max(rosters or tabs, key=lambda tab: (not tab.hidden, len(tab.rows) > 1, roster_score(tab.rows)))
    elif named := [tab for tab in tabs if fold(tab.name) == fold(sheet)]:
        chosen = named[0]
    else:
        raise BadInput("no_such_sheet", name=sheet, names=tuple(tab.name for tab in tabs))
    if chosen.error:
        raise chosen.error
    return replace(
        _checked_grid(chosen.rows, budget),
        hidden_columns=tuple(sorted(chosen.hidden_columns)),
        sheet=chosen.name,
        other_sheets=tuple(tab.name for tab in rosters if tab is not chosen),
        hidden_sheet=chosen.hidden,
    )


def _unpacked(archive: zipfile.ZipFile, budget: Budget) -> io.BytesIO:
    """Return the same archive with no compression, which is safe to hand to any reader."""
    parts = archive.infolist()
    if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise TooLarge("workbook_too_large", limit=MAX_UNPACKED_BYTES)
    if sum(part.file_size for part in parts if not _PICTURE.search(part.filename)) > 6 * budget.text_bytes:
        raise TooLarge("workbook_has_too_much")
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise BadInput("workbook_damaged")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as plain:
        for name, part in {part.filename: part for part in parts}.items():
            if _PICTURE.search(name):
                continue
            with archive.open(part) as packed:
                # Asked for everything, zipfile would inflate up to a gigabyte before it saw that the size was false.
                plain.writestr(name, _transitional(packed.read(part.file_size)))
    return file


def _transitional(xml: bytes) -> bytes:
    """Return a part of a Strict Open XML workbook in Excel's usual namespaces, which are all that openpyxl knows."""
    for strict, usual in _STRICT_NAMESPACES.items():
        xml = xml.replace(b"http://purl.oclc.org/ooxml/" + strict, b"http://schemas.openxmlformats.org/" + usual)
    return xml


def _tabs(archive: zipfile.ZipFile, file: io.BytesIO, budget: Budget) -> Iterator[Tab]:
    names = archive.namelist()
    if any(name.endswith("workbook.xml") for name in names):
        from potra.formats.roster.xlsx_reader import xlsx_tabs

        return xlsx_tabs(file, budget)
    if "mimetype" in names and b"opendocument.spreadsheet" in archive.read("mimetype"):
        from potra.formats.roster.ods_reader import ods_tabs

        return ods_tabs(archive, budget)
    kinds = {
        ".iwa": "Numbers (.numbers)",
        ".bin": "Excel (.xlsb)",
        "document.xml": "Word (.docx)",
        "content.xml": "ODT",
    }
    found = (kind for ending, kind in kinds.items() if any(name.endswith(ending) for name in names))
    raise BadInput("not_a_roster_file", format=next(found, "ZIP"))
