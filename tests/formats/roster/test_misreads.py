"""Ordinary rosters that are easy to misread: each is read right, or the doubt is named."""

import io
import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from potra.errors import TooLarge
from potra.formats.roster import ON_A_SERVER, Grid, preview_roster, read_grid, read_roster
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

CREW = "Personaje;Bando;FUE;CON;DES;Gominolas\nLola;Piratas;1;2;2;10\nMauro;Piratas;2;2;1;9\n"


def names(source):
    return [each[0] for each in cast(source)]


@pytest.mark.parametrize("separator", "\t;,")
@pytest.mark.parametrize(
    "rows",
    [
        'Mauro;";3;x;8\nNieves;";4;x;7',
        'Mauro;";3;";8\nNieves;x;4;x;7',
        'Mauro;";3;x;8\nNieves;x;4;";7',
        'Mauro;"los de abajo;3;x;8\n\nNieves;x;4;mide 5";7',
        'Mauro;"a;3;x;8\nNieves;b";4;x;7',
    ],
)
def test_two_stray_quotes_do_not_join_cells_or_rows(rows, separator):
    text = f"Personaje;Bando;FUE;Talla;Gominolas\nLola;Piratas;1;x;10\n{rows}\nOtilio;x;1;x;10".replace(";", separator)
    read = [(name, levels["FUE"], bag) for name, _player, levels, _marked, bag in cast(text)]
    assert read == [("Lola", 1, 10), ("Mauro", 3, 8), ("Nieves", 4, 7), ("Otilio", 1, 10)]


def test_nor_do_they_in_two_pasted_columns():
    assert names('Personaje\tFUE\n"El Zurdo\t1\nPepe 5"\t2') == ['"El Zurdo', 'Pepe 5"']


def test_a_quoted_story_may_still_have_separators_and_lines():
    assert names('Nombre,FUE,Trasfondo\nAna,1,"Alta, seria\nVino, vio, venció, y se fue"\nBea,2,') == ["Ana", "Bea"]


def test_a_cell_that_holds_what_looks_like_a_row_is_reported():
    assert "Row 2: A cell here" in warnings('Nombre;FUE;CON;DES;Bando\nAna;1;1;1;"x\nBea;2;2;2;y;;;"')


@pytest.mark.parametrize("mark", ['"', "”", "ídem"])
def test_a_ditto_mark_is_the_cell_above(mark):
    text = f"Personaje\tJugador\tFUE\nLola\tAna\t3\nMauro\t{mark}\t{mark}"
    assert cast(text)[1][:3] == ("Mauro", "Ana", {"FUE": 3})
    assert "Row 3, column C (FUE): It has a ditto mark" in warnings(text)


@pytest.mark.parametrize(
    "header",
    [
        *("Elige tus habilidades [Trepar]", "Your skills: [Trepar]", "¿Qué sabes hacer? [Trepar]", "Nivel [Trepar]"),
        *("Habilidad - Trepar", "Habilidades - Trepar", "Nivel de Trepar", "Trepar (nivel)"),
    ],
)
def test_a_forms_question_is_not_part_of_the_skills_name(header):
    text = f"Nombre;Reparte los puntos que tienes [Fuerza];Conducir [moto];{header}\nAna;1;2;3"
    assert first(text).levels == {"FUE": 1, "Conducir [moto]": 2, "Trepar": 3}


def test_every_column_that_is_only_guessed_to_be_a_skill_is_named_until_it_is_chosen():
    odd = ["Cabaña", "Coche", *(f"Turno{letter}" for letter in "bcdefghij")]
    text = f"Nombre;Sigilo;Habilidades [Nadar];Volar*;{';'.join(odd)}\nAna{';1' * 14}"
    (guessed,) = (each for each in read_roster(text).warnings if each.reason == "guessed_skills")
    assert list(guessed.facts["names"]) == odd
    assert all(name in explain(guessed) for name in odd)
    assert "Cabaña" not in warnings(text, columns={4: "skill"})


def test_a_list_goes_on_in_columns_with_no_header_and_any_other_is_reported():
    book = saved(book_of([["Nombre", "Habilidades"], ["Ana", "Sigilo 2", "Pelea 1", "Nadar 3", "llega tarde"]]))
    assert first(book).levels == {"Sigilo": 2, "Pelea": 1, "Nadar": 3}
    assert "Column C: It has no header, and is read" in warnings(book)
    assert "Column E: It has no header, and was skipped" in warnings(book)
    assert "Column C (Otras): It was skipped" in warnings("Nombre;FUE;Otras\nAna;1;Pelea 1")


def test_a_raise_in_a_list_is_read_and_reported():
    text = "Nombre;Habilidades\nAna;Sigilo 2 -> 3, Pelea 1 (+1)"
    assert first(text).levels == {"Sigilo": 3, "Pelea": 1}
    assert warnings(text).count("more than one number") == 2


@pytest.mark.parametrize(
    "row",
    [
        *(f"{name};;3;4;3;19" for name in ("Total piratas", "TOTAL PIRATAS", "Suma del bando", "Piratas (total)")),
        *(
            "Subtotal Piratas;;;;;19",
            "Media piratas;;1,5;2;1,5;9,5",
            "Máximo;;2;2;2;10",
            "Mín.;;1;2;1;9",
            "Piratas;Total;3;4;3;19",
        ),
    ],
)
@pytest.mark.parametrize("below", ["", "\nNieves;Marinos;1;1;1;3"])
def test_a_summary_of_some_or_all_rows_is_left_out_and_reported(row, below):
    assert names(CREW + row + below) == ["Lola", "Mauro", *["Nieves"] * bool(below)]
    assert "Row 4: It looks like a row of totals" in warnings(CREW + row + below)


@pytest.mark.parametrize("name", ["Máximo", "Media Luna", "Suma Sacerdotisa", "Max Power"])
def test_a_character_may_have_such_a_name(name):
    text = f"{CREW}{name};;3;1;1;7"
    assert (names(text)[2], "totals" in warnings(text)) == (name, False)


@pytest.mark.parametrize(
    "row", ["Piratas;;3;4;3;19", "Total Kaos;;1;1;1;5", "A comprar;;;;;19", "Media piratas;;2;2;2;10"]
)
def test_what_may_be_either_is_kept_and_reported(row):
    assert len(names(CREW + row)) == 3
    assert "may be a row of totals" in warnings(CREW + row)


@pytest.mark.parametrize(
    "text",
    [
        "Personaje;Lola;Mauro\nFUE;1;2\nCON;2;3",
        ";Lola;Mauro\nFUE;1;2\nCON;2;3\nDES;1;1",
        "Nombre;Lola;Mauro\nSigilo;1;2\nGominolas;4;3",
        "Nombre;Lola;Mauro\nSigilo;1;2\nPelea;4;3",
        "Grupo;Personaje;Lola\nRasgos;FUE;1\nRasgos;CON;2\n;Gominolas;4",
    ],
)
def test_a_short_sideways_table_is_refused(text):
    assert "Transpose" in explain(refusal(text))


def test_someone_called_sue_does_not_turn_the_table():
    assert names("Nombre;Pelea\nSue;1\nAna;2") == ["Sue", "Ana"]


def test_what_is_struck_through_in_excel_is_reported_also_after_a_preview():
    book = book_of([HEADERS, *ROWS, ["Nieves", None, 1]])
    book.active["A2"].font = book.active["C3"].font = book.active["E1"].font = Font(strike=True)
    book.active["A4"] = CellRichText(TextBlock(InlineFont(strike=True), "Nuria"), " Nieves")
    said = warnings(Grid.from_text(read_grid(saved(book)).as_text()))
    for place in ("Row 2", "Row 3, column C (FUE)", "Column E (Pelea)", "Row 4"):
        assert f"{place}: It is struck through" in said


def test_a_row_that_was_dragged_shut_is_hidden():
    book = book_of()
    book.active.row_dimensions[3].height = 0.1
    assert "Row 3 is hidden" in warnings(saved(book))


def test_a_strict_open_xml_workbook_is_read():
    with zipfile.ZipFile(io.BytesIO(saved(book_of()))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for kind in (b"spreadsheetml/", b"officeDocument/"):
        usual, strict = b"schemas.openxmlformats.org/" + kind + b"2006/", b"purl.oclc.org/ooxml/" + kind
        parts = {name: xml.replace(usual, strict) for name, xml in parts.items()}
    assert cast(zipped(parts)) == CAST


def ods(*tabs):
    """Each tab is its name, its style and its rows of XML."""
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("table", "text", "style")
    )
    styles = (
        '<style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>'
        '<style:style style:name="struck"><style:text-properties style:text-line-through-style="solid"/></style:style>'
    )
    tables = "".join(f'<table:table table:name="{a}" table:style-name="{b}">{c}</table:table>' for a, b, c in tabs)
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": f"<document {spaces}>{styles}{tables}</document>"})


def ods_row(*cells, row="", cell=""):
    inside = "".join(f"<table:table-cell {cell}><text:p>{each}</text:p></table:table-cell>" for each in cells)
    return f"<table:table-row {row}>{inside}</table:table-row>"


def test_libreoffices_hidden_tab_gives_way_however_full_and_is_reported_if_it_is_read():
    old = ("Viejo", "hidden", ods_row("Nombre", "FUE", "CON", "DES", "PRE", "PER", "INT") + ods_row("Antigua", 1))
    assert names(ods(old, ("Reparto", "", ods_row("Nombre", "FUE") + ods_row("Lola", 1)))) == ["Lola"]
    assert "The tab “Viejo” is hidden" in warnings(ods(old))


def test_what_is_struck_through_in_libreoffice_is_reported():
    rows = ods_row("Nombre", "FUE") + ods_row("Lola", 1, cell='table:style-name="struck"')
    rows += ods_row('<text:span text:style-name="struck">Mauro</text:span>', 1) + ods_row("Nieves", 1)
    said = warnings(ods(("Reparto", "", rows)))
    assert [f"Row {number}: It is struck" in said for number in (2, 3, 4)] == [True, True, False]


REPEATED = ods_row("a", row='table:number-rows-repeated="5000"', cell='table:number-columns-repeated="500"')


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: "Nombre;FUE\n" + "".join(f"P{number};1\n" for number in range(2001)), "2,000 rows"),
        (lambda: "Nombre" + ";a" * 400 + "\nb;1" * 200, "30,000 cells"),
        (lambda: "Nombre;Trasfondo\nAna;" + "a" * 2**21, "2 MB"),
        (lambda: "Nombre;Habilidades" + ("\nb;" + "a 1," * 400) * 70, "60,000"),
        (lambda: patched(saved(book_of()), b"<sheetData>", b"<sheetData>" + b"<a/>" * 200_000), "too much"),
        (lambda: ods(*[("Tab", "", REPEATED)] * 200), "too much"),
    ],
)
def test_a_server_refuses_what_would_hold_it_up(make, words):
    with pytest.raises(TooLarge) as caught:
        preview_roster(make(), budget=ON_A_SERVER)
    assert words in explain(caught.value)


def test_one_character_cannot_have_more_skills_than_a_sheet():
    listed = ", ".join(f"Arte{number}x 1" for number in range(501))
    assert "up to 500 traits" in explain(refusal(f"Nombre;Habilidades\nAna;{listed}"))
