import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from potra.cli import main
from potra.errors import TooLarge
from potra.formats.roster import (
    ON_A_SERVER,
    Character,
    preview_roster,
    read_roster,
    template_characters,
    write_roster_csv,
    write_roster_xlsx,
)
from potra.formats.story import Readers, StoryPart, by_readers, tidy
from potra.gominolas import Sheet, Trait
from potra.names import fold
from potra.wording import LANGUAGES, explain, language
from tests.formats.roster.saving import book_of, refusal, saved, warnings

SPANISH = "Descripción;Trasfondo;Secreto;Objetivos;Relaciones;Objetos;Facción;Tramas;Notas del máster"
ENGLISH = "Description;Background;Secret;Goals;Relationships;Items;Faction;Plots;GM notes"
PROSE = 'Nació en Cádiz, en 1900.\n\n—¡Huye! —le dijo, y huyó; "lejos", muy lejos.\n- Una lista\n= y un igual'


def story(source, **options):
    return by_readers(read_roster(source, **options).characters[0].story)


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


@pytest.mark.parametrize("headers", [SPANISH, ENGLISH, SPANISH.upper(), SPANISH.replace("ó", "o").replace("á", "a")])
def test_known_headers_are_placed_by_themselves_and_the_rest_are_not_kept(headers):
    names = headers.split(";")
    read = read_roster(f"Personaje;FUE;{headers};Teléfono;Alergias\nAna;2;{';'.join('abcdefghi')};600111222;Nueces")
    assert by_readers(read.characters[0].story) == {
        "public": {names[0]: "a"},
        "player": dict(zip(names[1:7], "bcdefg", strict=True)),
        "masters": {names[7]: "h", names[8]: "i"},
    }
    assert read.skipped_columns == ("Teléfono", "Alergias")


@pytest.mark.parametrize("separator", [",", ";", "\t", None])
def test_paragraphs_survive_in_every_format(separator):
    rows = [["Personaje", "Trasfondo", "FUE"], ["Ana", PROSE, 2], ["Bea", "Vino, vio.\nY venció, dicen.", 1]]
    read = read_roster(as_csv(rows, separator) if separator else saved(book_of(rows)))
    assert [each.story[0].text for each in read.characters] == [PROSE, rows[2][1]]


def test_prose_whose_lines_have_as_many_commas_as_a_row_is_still_one_cell():
    text = "Nació en Cádiz, en un barco.\nLuego, huyó"
    assert story(as_csv([["Personaje", "Trasfondo", "FUE"], ["Ana", text, 2]]))["player"] == {"Trasfondo": text}


def test_a_cell_holds_twenty_thousand_characters_and_says_so_past_that():
    assert len(story(f"Personaje;Trasfondo\nAna;{'a' * 20_000}")["player"]["Trasfondo"]) == 20_000
    error = refusal(f"Personaje;Trasfondo\nAna;{'a' * 20_001}")
    assert (error.code, "Row 2, column B (Trasfondo)" in explain(error)) == ("too_large", True)


def test_a_server_takes_three_thousand_cells_of_story_at_a_time():
    def roster(count):
        return "Personaje;Trasfondo;Secreto\n" + "".join(f"P{number};a;b\n" for number in range(count))

    assert len(preview_roster(roster(1_500), budget=ON_A_SERVER).roster.characters) == 1_500
    with pytest.raises(TooLarge) as caught:
        preview_roster(roster(1_501), budget=ON_A_SERVER)
    assert "cells of story" in explain(caught.value)


def test_a_long_cell_merged_over_two_characters_is_read_for_both():
    book = book_of([["Personaje", "Trasfondo", "FUE"], ["Ana", "Gemelas. " * 300, 1], ["Bea", None, 2]])
    book.active.merge_cells("B2:B3")
    ana, bea = read_roster(saved(book)).characters
    assert ana.story == bea.story != ()


def test_any_column_can_be_placed_and_a_known_one_moved_or_left_as_notes():
    source = "Personaje;Miedos;Secreto;Trasfondo\nAna;Arañas;Es la reina;Del norte"
    ana = read_roster(source, columns={1: "player_story", 2: "masters", 3: "notes"}).characters[0]
    assert by_readers(ana.story) == {
        "public": {},
        "player": {"Miedos": "Arañas"},
        "masters": {"Secreto": "Es la reina"},
    }
    assert ana.sheet.notes == ("Del norte",)


def test_a_header_that_narrows_its_readers_is_not_placed_by_its_first_word():
    read = read_roster("Personaje;FUE;Descripción secreta;Secreto (solo máster)\nAna;1;Es un robot;No lo sabe")
    assert (read.characters[0].story, len(read.skipped_columns)) == ((), 2)


def test_a_skill_called_like_a_story_column_is_still_a_skill():
    ana = read_roster("Personaje;Relaciones\nAna;3").characters[0]
    assert (ana.sheet.levels, ana.story) == ({"Relaciones": 3}, ())


def test_a_repeated_header_loses_no_text_and_a_dash_is_nothing():
    assert story("Personaje;Secreto;Secreto;Objetivos\nAna;Uno;Dos;-")["player"] == {
        "Secreto": "Uno",
        "Secreto 2": "Dos",
    }


def test_a_footnote_under_a_story_column_is_reported_and_stops_nothing():
    assert "Row 3: It has no character" in warnings("Personaje;FUE;Trasfondo\nAna;1;Del norte\n;;Falta revisar")


def test_the_terminal_places_columns_and_says_who_reads_what(tmp_path, capsys):
    def run(*options):
        assert main(["--lang", "en", "gominolas", "roster", str(file), *options]) == 0
        return capsys.readouterr().out

    file = tmp_path / "reparto.csv"
    file.write_text("Personaje;Jugador;FUE;Miedos;Pistas;Lema\nAna;Eva;2;Teme a las arañas.;El pozo;Siempre", "utf-8")
    placed = ["--column", "Miedos=player", "--column", "E=masters", "--column", "Lema=public"]
    (ana,) = json.loads(run(*placed, "--json"))["characters"]
    assert ana["player"] == "Eva"
    assert ana["story"] == {
        "public": {"Lema": "Siempre"},
        "player": {"Miedos": "Teme a las arañas."},
        "masters": {"Pistas": "El pozo"},
    }
    assert "Story (only the masters): Pistas" in run(*placed)
    assert "go on the badges" in run("--column", "Lema=player")


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_template_has_every_known_column_and_reads_back(code):
    with language(code):
        examples = template_characters()
        assert [each.story for each in read_roster(write_roster_csv(examples)).characters] == [
            each.story for each in examples
        ]
        assert b"[" not in write_roster_csv(examples)
    assert len(examples[0].story) == 9


HEADERS = ["Secreto", "Tramas", "Descripción", "Miedos", "FUE", "Jugador", "=1", "`a`", "Total", "A [story: masters]"]
CELLS = ["3", "ídem", '"', "#N/A", "Total", "no", "=1+1", "'-", "_x0041_", "+2/x3", PROSE]
texts = (st.sampled_from(CELLS) | st.text("añ1 =+-',;\"\t\n|", max_size=12)).map(tidy)


@st.composite
def casts(draw):
    headers = draw(st.lists(st.sampled_from(HEADERS), min_size=1, max_size=3, unique_by=fold))
    columns = [(draw(st.sampled_from(Readers)), header) for header in headers]
    return [
        Character(
            Sheet(name, (Trait("FUE", 1),), 5),
            story=tuple(StoryPart(*column, text) for column in columns if (text := draw(texts))),
        )
        for name in ("Ana", "Bea")
    ]


@pytest.mark.parametrize("write", [write_roster_csv, write_roster_xlsx])
@settings(max_examples=40)
@given(cast=casts(), code=st.sampled_from(LANGUAGES))
def test_story_is_exported_and_imported_again_unchanged(write, cast, code):
    with language(code):
        file = write(cast)
    assert [each.story for each in read_roster(file).characters] == [each.story for each in cast]
