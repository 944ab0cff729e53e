import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from potra.formats.decoding import clean_text
from potra.formats.roster import (
    BagSource,
    Character,
    read_roster,
    template_characters,
    write_roster_csv,
    write_roster_xlsx,
)
from potra.gominolas import CHARACTERISTICS, Modifier, Sheet, Trait, Weapon, characteristic_named
from potra.names import fold
from potra.wording import LANGUAGES, language

WRITERS = [write_roster_csv, write_roster_xlsx]
AWKWARD = [
    *("=1+1", "+2/x3", "-", "@SUM(A1)", "'", "'=A1", "''+", "'t Hooft", "a,=1", "a;'-1", '"', "`", "`a`", "007", "2"),
    *("Nombre", "Jugador", "Edad", "Total", "'Total", "Gominolas", "Pequis", "Armas", "Habilidades", "Teléfono"),
    *(
        "Pelea*",
        "Fuerza (FUE)",
        "Mod. Garfio",
        "Arma: Sable",
        "Nivel",
        "Fatiga",
        "no",
        "#N/A",
        "sep=;",
        "_x0041_",
        "---",
    ),
    *("Pelea", "pelea", "Fórmula 1", "Saltar, trepar", "Sigilo (0-4)", "Sigilo:"),
]
texts = (
    (st.sampled_from(AWKWARD) | st.text("añ1 =+-@',;\"`*#()[]|", max_size=6) | st.text(max_size=5))
    .map(lambda text: " ".join(clean_text(text).split()))
    .filter(lambda text: fold(text) and text.isprintable())
    # Whether these are taken for garbled text depends on what is around them.
    .filter(set("ÃÂâðÄÅ").isdisjoint)
)
levels = st.integers(0, 4)


@st.composite
def characters(draw):
    innate = [Trait(code, draw(levels), draw(st.booleans())) for code in CHARACTERISTICS if draw(st.booleans())]
    names = draw(st.lists(texts.filter(lambda name: not characteristic_named(name)), max_size=3, unique_by=fold))
    sheet = Sheet(
        draw(texts),
        (*innate, *(Trait(name, draw(levels), draw(st.booleans())) for name in names)),
        draw(st.integers(0, 2000)),
        tuple(draw(st.lists(st.builds(Modifier, texts, st.integers(-3, 3)), max_size=2))),
        tuple(draw(st.lists(st.builds(Weapon, texts, st.integers(-3, 3), st.integers(1, 5)), max_size=2))),
        notes=tuple(draw(st.lists(texts, max_size=2))),
    )
    pequis = draw(st.none() | st.integers(0, 50))
    return Character(sheet, draw(st.just("") | texts), pequis=pequis)


casts = st.lists(characters(), min_size=1, max_size=4, unique_by=lambda each: fold(each.sheet.name))


def kept(cast):
    return [(each.sheet, each.player, each.pequis) for each in cast]


def formulas_in(write, file):
    if write is write_roster_xlsx:
        cells = [cell for row in openpyxl.load_workbook(io.BytesIO(file)).active for cell in row]
        return [cell.value for cell in cells if cell.data_type in "fe"]
    text = file.decode("utf-8-sig")
    # An English Excel cuts at commas.
    rows = [row for mark in ";," for row in csv.reader(io.StringIO(text, newline=""), delimiter=mark)]
    return [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))]


@pytest.mark.parametrize("write", WRITERS)
@given(casts, st.sampled_from(LANGUAGES))
def test_an_export_has_no_formula_and_imports_again_unchanged(write, cast, code):
    with language(code):
        file = write(cast)
    roster = read_roster(file)
    assert kept(roster.characters) == kept(cast)
    assert roster.skipped_columns == ()
    assert formulas_in(write, file) == []


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("text", AWKWARD)
def test_awkward_text_survives_in_every_place(write, text):
    full = Sheet(text, (Trait(text, 1),), 3, (Modifier(text, 1),), (Weapon(text, 0, 2),), notes=(text,))
    for cast in ([Character(full, text)], [Character(Sheet(text), bag_source=BagSource.MISSING)]):
        assert kept(read_roster(write(cast)).characters) == kept(cast)


def test_cells_full_of_semicolons_are_not_taken_for_stray_quotes():
    sheet = Sheet("Ana", bag=1, modifiers=(Modifier(";;", 2), Modifier(";;;", 1)), weapons=(Weapon(";;;;"),))
    cast = [Character(sheet), Character(Sheet("Bea", bag=2, notes=(";", ";;;;;;")))]
    assert kept(read_roster(write_roster_csv(cast)).characters) == kept(cast)


def test_a_replacement_character_does_not_make_the_export_an_ms_dos_file():
    cast = [Character(Sheet("\ufffd µa", bag=1))]
    assert kept(read_roster(write_roster_csv(cast)).characters) == kept(cast)


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("name", ["Total", "@SUM(A1)", "Suma Kaos", "Max", "`Max`"])
def test_a_character_whose_numbers_sum_up_the_others_is_kept(write, name):
    def character(name, *levels):
        return Character(Sheet(name, tuple(map(Trait, CHARACTERISTICS, levels)), levels[0]))

    cast = [character("Ana", 3, 0, 2, 0), character("Bea", 0, 1, 0, 4), character(name, 3, 1, 2, 4)]
    assert kept(read_roster(write(cast)).characters) == kept(cast)


def test_the_csv_is_what_a_spanish_excel_expects():
    with language("es"):
        file = write_roster_csv([Character(Sheet("=Begoña", (Trait("FUE", 1, True), Trait("Pelea", 2)), 9))])
    assert file.decode() == (
        "\ufeffPersonaje;Jugador;FUE;CON;DES;PRE;PER;INT;SUE;Pelea;Modificadores;Armas;Pequis;Gominolas\r\n"
        "'=Begoña;;1*;;;;;;;2;;;;9\r\n"
    )


def test_more_skills_than_a_roster_has_columns_share_one_cell():
    cast = [Character(Sheet(f"P{number}", (Trait(f"Saber nº{number}", 1),))) for number in range(600)]
    assert kept(read_roster(write_roster_csv(cast)).characters) == kept(cast)


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("code", LANGUAGES)
def test_the_template_reads_with_no_warning(write, code):
    with language(code):
        roster = read_roster(write(template_characters()))
    assert [each.bag_source for each in roster.characters] == [BagSource.GIVEN, BagSource.PEQUIS]
    assert (roster.warnings, roster.skipped_columns) == ((), ())
