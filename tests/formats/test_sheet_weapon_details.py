from dataclasses import astuple

import pytest

from potra.fanhunter import Sheet
from potra.formats import read_fanhunter_sheet
from potra.formats.sheets.fanhunter_upgrade import upgraded

GUN, BAT = ("Pistola", "2d6", "ranged"), ("Bate", "1d6+2", "long")


def weapons(sheet):
    return [astuple(each) for each in sheet.weapons]


@pytest.mark.parametrize(
    ("damage", "notes"),
    [
        ("2d6 (disparo)", ("Pistola", "Bate", "daño: 1d6+2, tipo: largo")),
        ("2d6", ("Pistola (disparo)", "Bate 1d6+2 (largo)")),
        ("2d6. Tipo: disparo", ("Pistola.", "Bate - daño 1d6+2 - largo")),
        ("2d6", ("Pistola", "Tipo: disparo", "Bate", "Daño: 1d6+2", "Tipo: largo")),
    ],
)
def test_a_weapon_that_an_old_sheet_kept_in_pieces_is_put_together(damage, notes):
    sheet = upgraded(Sheet(facts=(("daño", damage), ("Edad", "30")), notes=tuple(f"Armas: {each}" for each in notes)))
    assert (weapons(sheet), sheet.notes, sheet.facts) == ([GUN, BAT], (), (("Edad", "30"),))


@pytest.mark.parametrize(
    "notes", [("Armas: Cuerda", "Armas: Pistola"), ("Equipo: Cuerda",), ("Armas: Daño extra: 1d6",)]
)
def test_damage_that_is_not_surely_one_weapons_stays_as_it_was(notes):
    old = Sheet(facts=(("Daño", "2d6"),), notes=notes)
    assert upgraded(old) == old


@pytest.mark.parametrize(
    "text",
    [
        "Armas:\nPistola\nDaño: 2d6\nTipo: disparo\nBate\nTipo: largo\nDaño: 1d6+2",
        "Armas: Pistola\n  - Daño: 2d6\n  - Tipo: disparo\nBate 1d6+2\n  - Tipo: arma larga",
    ],
)
def test_a_weapon_may_take_a_line_for_each_detail(text):
    sheet = read_fanhunter_sheet(f"Combate 3\n{text}\nPupas 9\nDaño: 1d6").sheet
    assert (weapons(sheet), sheet.pupas) == ([GUN, BAT], 9)


@pytest.mark.parametrize("heading", ["Armas:\n", "Armas: ", "Equipo:\n"])
@pytest.mark.parametrize("line", ["Potra 4, Pupas 15/20, Armadura 2", "Armadura 2  Potra 4  Pupas 15/20"])
def test_potra_and_pupas_may_share_a_line_with_armour_below_the_weapons(heading, line):
    sheet = read_fanhunter_sheet(f"Combate 3\n{heading}Pistola 2d6 (disparo)\n{line}").sheet
    assert (sheet.pool, sheet.pupas, sheet.full_pupas, sheet.armour, sheet.notes) == (4, 15, 20, 2, ())
