from fractions import Fraction

import pytest

from potra.errors import BadInput
from potra.formats.roster import BagSource, Grid, Role, guess_columns, preview_roster, read_grid, read_roster
from potra.gominolas import Modifier, Weapon
from potra.wording import explain
from potra.wording.rosters import role_name
from tests.formats.roster.saving import CAST, ROWS, as_text, cast, first, refusal, warnings


def role_of(header, *cells):
    rows = [["Personaje", "CON", header], *([f"P{number}", 1, cell] for number, cell in enumerate(cells))]
    return guess_columns(read_grid(as_text(rows, "\t")))[2].role


@pytest.mark.parametrize(
    "header", ["fue", "FUERZA", "Strength", "STR", "Fue.", "Fuerza (FUE)", "FUE - Fuerza", "FUE (0-4)", "Rasgos [FUE]"]
)
def test_a_characteristic_is_known_however_it_is_spelt(header):
    assert role_of(header, 2) is Role.FUE


@pytest.mark.parametrize(
    "header", ["Nombre del personaje", "Character's name", "PJ", "¿Cómo se llama tu personaje?", "NOMBRE *"]
)
def test_the_names_are_found_under_their_usual_headers(header):
    assert first(f"FUE;{header}\n1;Ana").name == "Ana"


@pytest.mark.parametrize(
    "header", ["Nombre", "Nombre y apellidos", "Jugador/a", "Player name", "Nombre de la jugadora"]
)
def test_beside_the_character_a_name_is_the_players(header):
    assert cast(f"{header};Personaje\nJugadora 1;Ana")[0][:2] == ("Ana", "Jugadora 1")


@pytest.mark.parametrize(
    "header",
    ["Cocina", "Historia", "Armas", "Edad Media", "Armas de fuego", "Percepción (oído)", "Ataque", "Hablar con"],
)
def test_a_column_of_levels_is_a_skill(header):
    assert role_of(header, 2, "", "1*") is Role.SKILL


@pytest.mark.parametrize(
    "header",
    ["Edad", "Edad del jugador", "Nº", "#", "ID", "Habitación", "Pagado", "¿Alergias?", "Nº de hijos", "Total"],
)
def test_small_numbers_about_people_are_no_skill(header):
    assert role_of(header, 1, 3) is Role.SKIP


def test_a_slip_in_a_skill_is_an_error_and_not_a_lost_column():
    assert "Row 3, column B (Pelea)" in explain(refusal("Nombre;Pelea\nAna;2\nBea;7"))


@pytest.mark.parametrize("cell", ["2", "2,0", "2.00", " 2 ", "+2", "'2", "2 (bueno)"])
def test_a_level_may_be_typed_in_several_ways(cell):
    assert first(f"Nombre;FUE\nAna;{cell}").levels == {"FUE": 2}


@pytest.mark.parametrize(("header", "cell"), [("FUE*", "1"), ("FUE (*)", "1"), ("FUE", "*1"), ("FUE", "1,0 *")])
def test_a_star_in_the_header_or_the_cell_is_a_mark(header, cell):
    assert first(f"Nombre;{header}\nAna;{cell}").marked == ("FUE",)


def test_a_blank_skill_is_lacking_even_if_marked_and_a_zero_is_not():
    assert first("Nombre;Pelea*;Labia;Sigilo\nAna;;0;-\nBea;1;1;1").levels == {"Labia": 0}


def test_marks_may_have_a_column_of_their_own():
    assert first("Nombre;Fatiga;FUE;DES;Pelea\nAna;Fuerza y pelea;1;1;1").marked == ("FUE", "Pelea")


def test_a_trait_in_two_columns_must_agree():
    assert first("Nombre;Pelea;Habilidades\nAna;2;pelea 2*").marked == ("Pelea",)
    assert "column C" in explain(refusal("Nombre;FUE;Fuerza\nAna;1;2"))


@pytest.mark.parametrize(
    "text",
    [
        "Nombre;Habilidades;Modificadores;Armas\nAna;Pelea 2;Garfio +1;Sable +2/x3",
        "Name;Skills\nAna;Pelea 2,Garfio +1,Sable (+2/x3)",
        "Nombre;Pelea;Garfio;Sable\nAna;2;+1;+2/x3",
        "Nombre;Habilidades [Pelea];Mod. Garfio;Arma: Sable\nAna;2;1;2/x3",
        "Nombre;Habilidad 1;Nivel 1;Modificador;Valor;Arma;Ataque;Daño\nAna;Pelea;2;Garfio;1;Sable;2;3",
        "Nombre;Habilidades;Modificadores;Armas\n;Pelea;Garfio;Sable\nAna;2;1;+2 / X3",
    ],
)
def test_skills_modifiers_and_weapons_come_in_any_layout(text):
    sheet = first(text)
    assert sheet.levels == {"Pelea": 2}
    assert (sheet.modifiers, sheet.weapons) == ((Modifier("Garfio", 1),), (Weapon("Sable", 2, 3),))


def test_a_listed_skill_without_its_level_is_an_error():
    assert "“Sigilo” is not a skill with its level" in explain(refusal("Nombre;Habilidades\nAna;Pelea 2, Sigilo"))


PRIVATE = {
    "Marca temporal": "14/03/2026 20:05",
    "Teléfono del jugador": "600111222",
    "Correo": "alguien@example.org",
    "Años cumplidos": "37",
    "Notas": "celíaca",
    "Dónde vives": "Calle Mayor 3",
    "": "sin cabecera",
}


@pytest.mark.parametrize("level", [1, 9])
def test_nothing_of_a_skipped_column_is_kept_or_quoted(level):
    preview = preview_roster(as_text([["Nombre", "FUE", *PRIVATE], ["Ana", level, *PRIVATE.values()]]))
    said = repr(preview.roster) + "".join(explain(each) + str(each) for each in preview.errors)
    assert preview.roster.skipped_columns == (*list(PRIVATE)[:-1], "I")
    assert [value for value in PRIVATE.values() if value in said] == []


def test_a_preview_with_no_name_column_can_be_mended_by_choosing_one():
    grid = read_grid(as_text([["Quién", "Lo lleva", "Brío", "DES", "Pelea", "Ración"], *ROWS]))
    preview = preview_roster(grid)
    assert "No column has the characters' names" in explain(preview.errors[0])
    assert (preview.columns[5].letter, preview.columns[5].samples) == ("F", ("9", "14"))
    assert cast(Grid.from_text(grid.as_text()), columns={0: "name", 1: Role.PLAYER, 2: "FUE", 5: "bag"}) == CAST


def test_cells_pasted_without_headers_lose_no_row():
    roles = {0: "name", 1: "player", 2: "FUE", 3: "DES", 5: "bag"}
    assert [each[0] for each in cast(as_text(ROWS, "\t"), columns=roles)] == [each[0] for each in CAST]
    assert "needs a header" in explain(refusal(as_text(ROWS, "\t"), columns=roles | {4: "skill"}))


def test_choosing_a_name_column_displaces_the_guess_but_two_cannot_be_chosen():
    assert read_roster(as_text(), columns={1: "name"}).skipped_columns == ("Nombre",)
    assert "Choose only one" in explain(refusal(as_text(), columns={0: "name", 1: "name"}))


@pytest.mark.parametrize(
    "text", ["", "[]", '[[1],[],0,[],[],"",[]]', '[["a"],[[null,[],0,0]],0,[],[],"",[]]', "[" * 9999]
)
def test_a_damaged_preview_is_refused(text):
    with pytest.raises(BadInput, match="preview_damaged"):
        Grid.from_text(text)


def test_every_role_has_its_own_name():
    assert len({role_name(role) for role in Role}) == len(Role)


def test_bags_follow_g15_and_add_up_to_the_shopping():
    roster = read_roster("Nombre;SUE;Pequis;Gominolas\nAna;1;9;\nBea;2;9;0\nCid;0;;", ratio=Fraction(3, 2), base=4)
    assert [(each.sheet.bag, each.pequis, each.bag_source) for each in roster.characters] == [
        (17, 9, BagSource.PEQUIS),
        (0, 9, BagSource.GIVEN),
        (4, None, BagSource.MISSING),
    ]
    assert (roster.shopping_total, roster.luck_sweets) == (21, 3)


def test_empty_bags_are_warned_of_until_there_is_a_base():
    assert "first game" in warnings("Nombre;FUE\nAna;1")
    assert "first game" not in warnings("Nombre;FUE\nAna;1", base=8)
    assert "Bea has neither sweets nor pequis" in warnings("Nombre;FUE;Pequis\nAna;1;3\nBea;1;")


def test_a_bag_of_one_or_a_thousand_is_not_guessed():
    assert "decimals or thousands" in explain(refusal("Nombre;Gominolas\nAna;1.000"))
