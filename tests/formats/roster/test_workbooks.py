import tracemalloc
from pathlib import Path

import pytest
from openpyxl.styles import PatternFill

from potra.formats.roster import read_grid, read_roster
from potra.gominolas import Modifier, Weapon
from potra.wording import explain
from tests.formats.roster.saving import (
    CAST,
    HEADERS,
    ROWS,
    book_of,
    cast,
    first,
    patched,
    refusal,
    saved,
    warnings,
    zipped,
)


def test_the_roster_is_found_among_other_tabs_and_another_can_be_chosen():
    book = book_of([["Instrucciones"], ["Nombre", "el del personaje"]])
    for name, state, rows in (("Viejo", "hidden", ROWS[:1]), ("Sábado", "visible", ROWS), ("PNJ", "visible", ROWS[1:])):
        tab = book.create_sheet(name)
        tab.sheet_state = state
        for row in (HEADERS, *rows):
            tab.append(row)
    assert cast(saved(book)) == CAST
    assert "Only the tab “Sábado” was read. Viejo and PNJ" in warnings(saved(book))
    assert cast(read_grid(saved(book), sheet="pnj")) == CAST[1:]


def test_merged_titles_and_two_rows_of_headers_are_understood():
    upper = ["Nombre", "Jugador", "Características", None, "Habilidades", "Gominolas"]
    book = book_of([["Reparto"], upper, [None, None, "FUE", "DES", "Pelea"], *ROWS])
    for cells in ("A1:F1", "A2:A3", "B2:B3", "C2:D2", "F2:F3"):
        book.active.merge_cells(cells)
    assert cast(saved(book)) == CAST


def test_a_player_merged_over_two_rows_plays_both():
    book = book_of()
    book.active.merge_cells("B2:B3")
    assert [each[1] for each in cast(saved(book))] == ["Jugadora 1"] * 2


def test_a_formula_gives_its_saved_result_and_is_an_error_without_one():
    workbook = saved(book_of([["Nombre", "Gominolas"], ["Ana", "=0.1*3*30"]]))
    assert first(patched(workbook, b"<v/>", b"<v>9.0000000000000018</v>")).bag == 9
    assert "Row 2, column B (Gominolas): This formula was saved without" in explain(refusal(workbook))


def test_a_weapon_and_a_plus_one_that_excel_mangled_are_restored():
    book = book_of([["Nombre", "Sable", "Garfio", "Capa"], ["Ana", "=+2/X3", "=+1", 2]])
    book.active["D2"].number_format = "\\+0;\\-0"
    sheet = first(saved(book))
    assert sheet.weapons == (Weapon("Sable", 2, 3),)
    assert sheet.modifiers == (Modifier("Garfio", 1), Modifier("Capa", 2))


def test_a_mangled_weapon_in_a_csv_says_how_to_type_it():
    assert "apostrophe" in explain(refusal("Nombre;Sable\nAna;#¡DIV/0!"))


def test_hidden_rows_and_columns_are_read_and_reported():
    book = book_of()
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["E"].hidden = True
    assert cast(saved(book)) == CAST
    assert "Row 3 is hidden" in warnings(saved(book))
    assert "Column E (Pelea): It is hidden" in warnings(saved(book))


@pytest.mark.parametrize("stated", [b"A1", b"A1:XFD1048576"])
def test_wrong_dimensions_do_not_matter(stated):
    assert cast(patched(saved(book_of()), b"A1:F3", stated)) == CAST


def test_coloured_empty_cells_count_towards_no_limit():
    book = book_of()
    for row, column in [(1, 16384), *((row, 1) for row in range(4, 6000))]:
        book.active.cell(row, column).fill = PatternFill("solid", fgColor="FFFF00")
    assert cast(saved(book)) == CAST


def test_too_many_rows_are_refused_only_in_the_tab_that_is_read():
    book = book_of([["Nombre", "FUE"], *([f"P{number}", 1] for number in range(5100))])
    assert "5,000 rows" in explain(refusal(saved(book)))
    tab = book.create_sheet()
    for row in (HEADERS, *ROWS):
        tab.append(row)
    assert cast(saved(book)) == CAST


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    error = refusal(patched(saved(book_of()), b"<sheetData>", b"<sheetData>" + b" " * 50 * 2**20))
    assert (error.code, "50 MB" in explain(error)) == ("too_large", True)


def test_a_part_that_understates_its_size_is_not_unpacked():
    workbook = bytearray(patched(saved(book_of()), b"<sheetData>", b"<sheetData>" + b" " * 20 * 2**20))
    size_at = workbook.rfind(b"xl/worksheets/sheet1.xml") - 22
    workbook[size_at : size_at + 4] = (2000).to_bytes(4, "little")
    tracemalloc.start()
    try:
        assert "damaged" in explain(refusal(bytes(workbook)))
        assert tracemalloc.get_traced_memory()[1] < 5 * 2**20
    finally:
        tracemalloc.stop()


def test_xml_entities_are_not_expanded():
    workbook = patched(saved(book_of()), b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet')
    assert "damaged" in explain(refusal(workbook))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: saved(book_of())[:900], "damaged"),
        (lambda: saved(book_of([])), "empty"),
        (lambda: zipped({"Index/Document.iwa": ""}), "Numbers"),
        (lambda: zipped({"word/document.xml": ""}), "Word"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
)
def test_other_archives_are_refused_by_name(make, words):
    assert words in explain(refusal(make()))


@pytest.mark.parametrize("name", ["libreoffice.ods", "libreoffice.xlsx"])
def test_what_libreoffice_saved_is_read(name):
    """Each has a merged title, two rows of headers, a hidden row, sums, and `+2/x3` taken for a formula."""
    source = (Path(__file__).parent / name).read_bytes()
    assert cast(source) == CAST
    assert first(source).weapons == (Weapon("Sable", 2, 3),)
    assert read_roster(source).skipped_columns == ("Inscripción",)
    assert "Row 5 is hidden" in warnings(source)
