import pytest
from hypothesis import given
from hypothesis import strategies as st

from potra.errors import BadInput
from potra.formats.roster import preview_roster, read_roster
from potra.wording import explain, language
from tests.formats.roster.saving import CAST, HEADERS, ROWS, as_text, cast, first, refusal, warnings


@pytest.mark.parametrize("separator", ";,\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_separator_encoding_and_line_end_reads_alike(separator, encoding, end):
    assert cast(as_text(separator=separator, end=end).encode(encoding)) == CAST


@pytest.mark.parametrize(("encoding", "end"), [("cp850", "\r\n"), ("mac_roman", "\r")])
def test_excels_csv_for_dos_and_macintosh_keeps_its_accents(encoding, end):
    text = as_text([["Nombre", "Percepción"], ["Begoña Núñez", 2]], end=end)
    assert cast(text.encode(encoding))[0][:3] == ("Begoña Núñez", "", {"PER": 2})


@pytest.mark.parametrize("name", ["D’Artagnan–Sur", "Bah¡ja!", "Çelik ‚el raro‘"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_windows_punctuation_is_not_taken_for_an_older_code_page(name, end):
    assert first(as_text([["Nombre", "FUE"], [name, 1]], end=end).encode("cp1252")).name == name


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + as_text(),
        "Reparto, sábado, tarde, en la casa, con cena, y más, mucho más\n\n;;;\n" + as_text(end="\n;;;;;\n"),
        as_text([[None, *row, None, None] for row in (HEADERS, *ROWS)]),
        as_text([["Reparto"], HEADERS, ROWS[0], ["Reparto"], HEADERS, ROWS[1]]),
        as_text([HEADERS, ROWS[0], [each.upper() for each in HEADERS], ROWS[1]]),
        as_text([row[::-1] for row in (HEADERS, *ROWS)]),
        as_text(separator=" ; "),
        as_text([[f'"{line}"'] for line in as_text(separator=",").splitlines()]),
        as_text([["", *row, ""] for row in (HEADERS, ["---"] * 6, *ROWS)], separator=" | "),
        as_text(
            [["Nombre", "Jugador", "Características", "", "Habilidades", "Gominolas"], ["", "", *HEADERS[2:5]], *ROWS]
        ),
        as_text([["", "", "Características", "", "Habilidades"], HEADERS, *ROWS]),
        as_text([["", *HEADERS[1:]], *ROWS]),
        as_text([HEADERS, ["", "(real)", "0-4", "nivel", "DES", "uds."], *ROWS]),
    ],
)
def test_titles_gaps_and_repeated_or_stacked_headers_change_nothing(text):
    assert cast(text) == CAST
    assert read_roster(text).skipped_columns == ()


@pytest.mark.parametrize(
    "last",
    ["TOTAL;;4;2;2;23", "Total gominolas:;;;;;23", ";;4;2;2;23", ";Total;;;;23", "Media;;2;1;2;11,5", "* fatiga"],
)
def test_a_totals_row_or_a_footnote_is_left_out_and_reported(last):
    assert cast(as_text() + last) == CAST
    assert "Row 4: " in warnings(as_text() + last)


def test_in_a_narrow_roster_a_name_alone_is_a_character():
    assert [each[2] for each in cast("Nombre,Pelea\nAna,2\nBea,")] == [{"Pelea": 2}, {}]


def test_a_played_character_may_be_called_total():
    assert cast(as_text() + "Total;Jugador 3;1;1;;5")[2][0] == "Total"


def test_a_list_of_names_alone_is_a_roster():
    assert [each[0] for each in cast("Nombre\nNúñez, Sor\nBea")] == ["Núñez, Sor", "Bea"]


def test_a_cell_of_several_lines_is_one_row():
    text = 'Nombre;Habilidades\n"Ana\nla Roja";"- Pelea 2\n- Sigilo: 1*"\nBea;Pelea '
    assert cast(text + "1")[0][:4] == ("Ana la Roja", "", {"Pelea": 2, "Sigilo": 1}, ("Sigilo",))
    assert refusal(text + "9").errors[0].facts["row"] == 3


def test_a_stray_quote_in_pasted_cells_swallows_nothing():
    pasted = 'Nombre\tFUE\n"El Zurdo" Pérez\t1\n"Ana\t2\nBea\t3'
    assert [each[0] for each in cast(pasted)] == ['"El Zurdo" Pérez', '"Ana', "Bea"]


def test_an_unquoted_comma_is_an_error_that_quotes_no_cell():
    message = explain(refusal("Nombre,Teléfono,Gominolas\nNúñez, Sor,600111222,9\nAna,,3"))
    assert message.startswith("Row 2: It has more cells")
    assert "600" not in message


def test_an_exact_copy_of_a_row_counts_once_but_a_different_one_is_an_error():
    assert cast(as_text([HEADERS, *ROWS, ROWS[0]])) == CAST
    assert "Row 4, column A (Nombre): “BEGONA” is in row 2 too" in explain(refusal(as_text() + "BEGONA;;2;2;2;2"))


def test_every_error_comes_at_once_with_its_row_and_column():
    error = refusal("Título\n\n" + as_text([HEADERS, ["Ana", "", 7, "x", 1, -1], ["", "", 1, 1, "2,5", 3], *ROWS]))
    places = [(each.facts["row"], each.facts["column"]) for each in error.errors]
    assert places == [(4, 2), (4, 3), (4, 5), (5, 0), (5, 4)]
    with language("es"):
        assert explain(error).startswith("Fila 4, columna C (FUE): ")


def test_five_thousand_rows_are_read_and_one_more_is_refused():
    text = "Reparto\nNombre;FUE\n" + "".join(f"P{number};1\n;\n" for number in range(5000))
    assert len(read_roster(text).characters) == 5000
    assert refusal(text + "Otra;1").code == "too_large"


@pytest.mark.parametrize(
    ("make", "code", "words"),
    [
        (lambda: b"x" * (10 * 2**20 + 1), "too_large", "10 MB"),
        (lambda: "Nombre\n" + "a\n" * 300_000, "too_large", "5,000 rows"),
        (lambda: "Nombre" + ";a" * 400 + ("\nb" + ";1" * 400) * 1300, "too_large", "500,000 filled"),
        (lambda: "Nombre;Habilidades" + ("\nb;" + "a 1," * 2000) * 251, "too_large", "2,000,000"),
        (lambda: "Nombre" + ";a" * 600, "too_large", "500 columns"),
        (lambda: f"Nombre;FUE\n{'a' * 201};1", "too_large", "Row 2, column A"),
        (lambda: b" \n;;\n", "bad_input", "empty"),
        (lambda: "Nombre;FUE", "bad_input", "no characters"),
        (lambda: b"%PDF-1.7", "bad_input", "PDF"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "bad_input", "(.xls)"),
        (lambda: b"<html><table>", "bad_input", "HTML"),
        (lambda: bytes(range(256)), "bad_input", "neither"),
        (lambda: "Nombre;Ana;Bea\nFUE;1;2\nCON;1;2\nDES;1;2\nPRE;1;2", "bad_input", "Transpose"),
    ],
)
def test_what_is_no_roster_is_refused_with_its_cause(make, code, words):
    error = refusal(make())
    assert error.code == code
    assert words in explain(error)


PIECES = [
    *HEADERS,
    *";;;;\n\n\t,\"`*'#",
    "Armas",
    "Nivel",
    "Habilidades",
    "Fatiga",
    "Total",
    "Ana",
    "2",
    "+1",
    "/x3",
    " ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=50).map("".join))
def test_any_text_gives_characters_or_a_worded_error(text):
    try:
        preview = preview_roster(text)
    except BadInput as error:
        assert explain(error) != error.reason
    else:
        assert preview.roster.characters or preview.errors
        assert all(" " in explain(each) for each in (*preview.errors, *preview.roster.warnings))
