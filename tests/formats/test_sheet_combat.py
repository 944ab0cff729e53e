from dataclasses import astuple

import pytest

from potra.fanhunter import Sheet, Weapon
from potra.formats import read_fanhunter_sheet, write_fanhunter_sheet
from potra.formats.sheets.fanhunter_upgrade import upgraded
from potra.wording import language

GUN, BAT = ("Pistola", "2d6", "ranged"), ("Bate", "1d6+2", "long")


def read(text):
    return read_fanhunter_sheet(f"Nombre: Lupe\nCombate 3\n{text}").sheet


def weapons(sheet):
    return [astuple(each) for each in sheet.weapons]


@pytest.mark.parametrize(
    "text",
    [
        "Armas:\nPistola 2d6 (disparo)\nBate 1d6+2 (largo)",
        "Armas: Pistola 2d6 (disparo), Bate 1d6+2 (largo).",
        "Armas: Pistola 2d6 (disparo) y Bate 1d6+2 (largo)",
        "Armas: Pistola 2d6 (disparo) Bate 1d6+2 (largo)",
        "Armas: Pistola 2d6 (disparo)\nBate 1d6+2 (largo)",
        "[b]ARMAS[/b]\n[list][*]Pistola: 2D6, disparo[*]Bate: D6 + 2, larga[/list]",
        "## Weapons\n- **Pistola** (ranged): 2d6\n- **Bate** (long): 1d6+2 damage",
        "Armas\nPistola (2d6, disparo); Bate (largo, 1d6+2)",
        "Armas\nPistola - disparo - 2d6\nBate – 1d6+2 – arma larga",
        "Armas\nPistola ...... 2d6 disparo\nBate = 1d+2 [largo]",
        "Armas\nPistola, daño: 2 dados, tipo: a distancia\nBate (daño 1d6+2, cuerpo a cuerpo largo)",
        "Armas:\nArma | Daño | Tipo\n---|---|---\nPistola | 2d6 | disparo\nBate | 1d6+2 | largo",
        "Armas:\nNombre\tTipo\tDaño\nPistola\tdisparo\t2d6\nBate\tlargo\t1d6+2",
        "Pistola 2d6 (disparo)\nBate 1d6+2 (largo)",
        "Equipo: Pistola 2d6 (disparo), Bate 1d6+2 (largo)",
    ],
)
def test_weapons_are_read_however_they_are_typed(text):
    sheet = read(text)
    assert (weapons(sheet), sheet.levels, sheet.notes, sheet.facts) == ([GUN, BAT], {"Combate": 3}, (), ())


@pytest.mark.parametrize(
    ("line", "weapon", "notes"),
    [
        ("Arco largo 1d6", ("Arco largo", "1d6", None), ()),
        ("Pistola (9 mm) 2d6 (disparo)", ("Pistola (9 mm)", "2d6", "ranged"), ()),
        ("Magnum .44 3d6-1 (disparo)", ("Magnum .44", "3d6-1", "ranged"), ()),
        ("AK-47 4d6 - 30 balas", ("AK-47", "4d6", None), ("AK-47: 30 balas",)),
        ("Pistola 2d6 (alcance corto)", ("Pistola", "2d6", None), ("Pistola: alcance corto",)),
        ("Pistola 2d6 (disparo, 20 m), de mi abuela", GUN, ("Pistola: 20 m, de mi abuela",)),
        ("Puño americano +2 (corto)", ("Puño americano", "2", "short"), ()),
        ("Puños 1d6", ("Puños", "1d6", "short"), ()),
        ("Pistola 2d6 (disparo), Cuerda", GUN, ("Armas: Cuerda",)),
    ],
)
def test_nothing_is_guessed_and_nothing_said_of_a_weapon_is_lost(line, weapon, notes):
    sheet = read(f"Armas:\n{line}")
    assert (weapons(sheet), sheet.notes) == ([weapon], notes)


@pytest.mark.parametrize("line", ["Mandoble 2d6+1d4 (enorme)", "Bazuca 2d6x2", "Cañón 500d6 (disparo)"])
def test_damage_that_cannot_be_thrown_is_a_note_with_a_warning(line):
    reading = read_fanhunter_sheet(f"Armas:\n{line}")
    assert (reading.sheet.weapons, reading.sheet.notes) == ((), (f"Armas: {line}",))
    assert "weapon_not_understood" in [each.reason for each in reading.warnings]


def test_dice_elsewhere_are_no_weapon():
    sheet = read("Sigilo 2d6\nEquipo: Botiquín 1d6\nNotas: Perdió su Pistola 2d6 (disparo)")
    assert (sheet.weapons, sheet.level("Sigilo"), len(sheet.notes)) == ((), 2, 2)


def test_two_weapons_of_one_name_can_be_told_apart():
    assert [each.name for each in read("Armas: Hacha 2d6 (largo), Hacha 1d6 (disparo)").weapons] == [
        "Hacha",
        "Hacha #2",
    ]


def test_what_shares_a_line_with_a_weapon_is_still_read():
    sheet = read("Sigilo 2, Pistola 2d6 (disparo), Potra 4, Pupas 9/12")
    assert (weapons(sheet), sheet.level("Sigilo"), sheet.pool, sheet.pupas) == ([GUN], 2, 4, 9)


@pytest.mark.parametrize(
    "text",
    [
        "Armadura 2",
        "Armour: 2",
        "Armas:\nBate 1d6 (largo)\nArmadura 2",
        "Armas: Bate 1d6 (largo), Armadura 2",
        "Equipo:\nChaleco (armadura 2)",
    ],
)
def test_armour_is_found_among_traits_weapons_or_equipment(text):
    assert read(text).armour == 2


@pytest.mark.parametrize(
    ("text", "left", "full"),
    [
        ("Pupas 15/20", 15, 20),
        ("PUPAS: 15 de 20", 15, 20),
        ("Pupas 15 (20)", 15, 20),
        ("Sigilo 2, Pupas 15 / 20, Potra 1", 15, 20),
        ("Armas: Bate 1d6 (largo)\nPupas 15/20", 15, 20),
        ("Pupas máximas 20\nPupas actuales 15", 15, 20),
        ("Pupas totales: 20", 20, 20),
        ("Pupas -3/20", -3, 20),
        ("Pupas 20", 20, 20),
        ("Pupas 0", 0, None),
        ("Pupas -4", -4, None),
        ("", 0, None),
    ],
)
def test_f31_pupas_are_those_left_of_a_total(text, left, full):
    sheet = read(text)
    assert (sheet.pupas, sheet.full_pupas, sheet.facts) == (left, full, ())


@pytest.mark.parametrize("code", ["es", "en"])
@pytest.mark.parametrize(
    "sheet",
    [
        Sheet("A", weapons=(Weapon(*GUN), Weapon("Cosa", "1d6"), Weapon("Palo", "", "long")), full_pupas=20),
        Sheet("A", weapons=(Weapon("Potra", "3"), Weapon("Dado 2d6, (corto)", "1d8-1", "huge"))),
        Sheet("A", counters=(("PX", 2), ("Pupas", 7)), notes=("Armas: Pistola 2d6 (disparo)", "Armadura 2")),
        Sheet("A", counters=(("Pupas", -2), ("Pupas máximas", 9)), full_pupas=20, facts=(("Pupa", "1/2"),)),
    ],
)
def test_a_written_sheet_reads_back_equal(sheet, code):
    with language(code):
        assert read_fanhunter_sheet(write_fanhunter_sheet(sheet)).sheet == sheet


@pytest.mark.parametrize(
    ("notes", "kept"),
    [
        (("Armas: Pistola 2d6 (disparo)", "Armas: Bate 1d6+2 (largo)"), ()),
        (("Armas: Pistola 2d6 (disparo), Bate 1d6+2 (largo)", "Equipo: Botiquín 1d6"), (1,)),
        (("Armas:", "- Pistola 2d6 (disparo)", "- Bate 1d6+2 (largo), firmado"), (0, 2)),
        (("Historia: Espada 3d6 (largo)", "Pistola 2d6 (disparo)", "Equipo: cuerda, Bate 1d6+2 (largo)"), (0, 2)),
    ],
)
def test_the_notes_of_an_old_sheet_become_weapons_and_any_that_say_more_stay(notes, kept):
    sheet = upgraded(Sheet(notes=notes))
    assert (weapons(sheet), sheet.notes) == ([GUN, BAT], tuple(notes[each] for each in kept))


@pytest.mark.parametrize("old", [Sheet(facts=(("Pupas", "15/20"),)), Sheet(notes=("Pupas: 15/20",))])
def test_an_old_sheets_pupas_are_found_in_its_facts_or_its_notes(old):
    assert (upgraded(old).pupas, upgraded(old).full_pupas) == (15, 20)


@pytest.mark.parametrize(
    ("text", "warned"),
    [("Combate 3\nFusil 2d6", True), ("Combate 3d6\nSigilo 2d6", False), ("Habilidades: Sigilo 2d6", False)],
)
def test_what_may_be_a_weapon_is_not_taken_for_a_skill_in_silence(text, warned):
    warnings = read_fanhunter_sheet(f"Nombre: Lupe\n{text}").warnings
    assert ("dice_as_level" in [each.reason for each in warnings]) == warned
