"""Rosters as files, and what came of reading them."""

import io
import zipfile

import openpyxl
import pytest

from potra.errors import BadInput
from potra.formats.roster import read_roster
from potra.wording import explain

HEADERS = ["Nombre", "Jugador", "FUE", "DES", "Pelea", "Gominolas"]
ROWS = [["Begoña", "Jugadora 1", "1*", 0, 2, 9], ["Íñigo «el Zurdo» — €", "Jugador 2", 3, 2, None, 14]]
CAST = [
    ("Begoña", "Jugadora 1", {"FUE": 1, "DES": 0, "Pelea": 2}, ("FUE",), 9),
    ("Íñigo «el Zurdo» — €", "Jugador 2", {"FUE": 3, "DES": 2}, (), 14),
]


def as_text(rows=(HEADERS, *ROWS), separator=";", end="\n"):
    return "".join(separator.join("" if cell is None else str(cell) for cell in row) + end for row in rows)


def book_of(rows=(HEADERS, *ROWS)):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def patched(workbook, old, new, part="xl/worksheets/sheet1.xml"):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part] = parts[part].replace(b" />", b"/>").replace(b"<v></v>", b"<v/>")
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new)})


def cast(source, **options):
    characters = read_roster(source, **options).characters
    return [(each.sheet.name, each.player, each.sheet.levels, each.sheet.marked, each.sheet.bag) for each in characters]


def first(source, **options):
    return read_roster(source, **options).characters[0].sheet


def warnings(source, **options):
    return "\n".join(map(explain, read_roster(source, **options).warnings))


def refusal(source, **options):
    with pytest.raises(BadInput) as caught:
        read_roster(source, **options)
    return caught.value
