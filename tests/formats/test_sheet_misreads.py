"""Ordinary sheets that are easy to misread: each is read right, or the doubt is named."""

import pytest

from potra import TooLarge, fanhunter
from potra.formats import read_fanhunter_sheet, read_gominolas_sheet, write_fanhunter_sheet
from potra.limits import MAX_TRAITS
from potra.wording import explain


def read(text):
    return read_fanhunter_sheet(f"Nombre: Turbina\nPotra 6\n{text}")


def said(reading):
    return "\n".join(explain(each) for each in reading.warnings if not each.reason.startswith("missing"))


@pytest.mark.parametrize(
    "arrow", ["->", " -> ", " → ", " => ", " ⇒ ", " ➡️ ", " > ", " --> ", " -> 1 -> ", " a ", ", ahora ", " sube a "]
)
@pytest.mark.parametrize("form", ["Sigilo 2{}3, Trepar 1", "Sigilo: 2{}3\nTrepar 1", "Trepar (1) Sigilo (2{}3)"])
def test_a_raised_skill_has_its_last_level_and_says_so(form, arrow):
    reading = read(form.format(arrow))
    assert reading.sheet.levels == {"Sigilo": 3, "Trepar": 1}
    assert "“Sigilo” at 3" in said(reading)


def test_attributes_and_bags_are_raised_and_lowered_likewise():
    sheet = read_gominolas_sheet("FUE 1 -> 2*\nGominolas 12 → 9\nPelea ~~1~~ -> 2").sheet
    assert (sheet.levels, sheet.marked, sheet.bag) == ({"FUE": 2, "Pelea": 2}, ("FUE",), 9)


@pytest.mark.parametrize(
    "line",
    [
        *("Sigilo 2 3", "Sigilo 2+1=3", "Sigilo 2 (+1)", "Sigilo 3 (antes 2)", "Sigilo 2/3", "Sigilo (4 pts) 2"),
        *("Sigilo 2 coste 4", "Sigilo | 4 | 2", "Músculos 2+1", "Habilidades:\nSigilo 30"),
        *("Habilidad | Coste\nSigilo | 4", "Habilidad | Dados | Nivel\nSigilo | 4 | 2"),
    ],
)
def test_any_other_second_number_is_reported(line):
    assert ("Músculos" if "Músculos" in line else "Sigilo") in said(read(line))


@pytest.mark.parametrize("line", ["Cine de los 80 -> 3", "Conducir 4x4 3", "AK-47 3", "Pelea 1, sigilo 3 (de noche)"])
def test_a_number_that_is_plainly_part_of_a_name_is_no_cause_for_doubt(line):
    assert said(read(line)) == ""


@pytest.mark.parametrize(
    "table",
    [
        "Habilidad | Coste | Nivel\nSigilo | 4 | 2\nTrepar | 6 | 3",
        "Habilidad | Nivel | Coste\nSigilo | 2 | 4\nTrepar | 3",
        "Nivel\tHabilidad\n2\tSigilo\n3\tTrepar",
        "Coste;Habilidad;Nivel\n4;Sigilo;2\n;Trepar;3",
        "Habilidad Coste Nivel\nSigilo 4 2\nTrepar 6 3",
        "Pericia | Coste | Nivel\nSigilo | 4 | 2\nTrepar | 6 | 3",
        "Habilidades:\nNombre   PX   Nv\nSigilo   4    2\nTrepar   6    3\nTotal   10   5",
        "Habilidad | Atributo | Base | Total\nSigilo | Reflejos | 1 | 2\nTrepar | Músculos | | 3",
        "| Skill | Cost | Level |\n|--|--|--|\n| **Sigilo** | 4 | 2 |\n\nTrepar 3",
        "[tr][th]Habilidad[/th][th]Coste[/th][th]Nivel[/th][/tr][tr][td]Sigilo[/td][td]4[/td][td]2[/td][/tr]Trepar 3",
    ],
)
def test_a_tables_header_says_which_column_has_the_level(table):
    reading = read(table)
    assert (reading.sheet.levels, said(reading)) == ({"Sigilo": 2, "Trepar": 3}, "")


def test_a_tables_other_cells_are_kept_and_its_header_gives_the_kind():
    sheet = read("Poder | Coste | Nivel\nRayos | 4 | 2").sheet
    assert (sheet.trait("Rayos").kind, sheet.notes) == (fanhunter.TraitKind.POWER, ("Rayos: Coste 4",))


def test_wounds_money_and_whatever_is_too_high_for_a_level_are_counters():
    reading = read("Pupa: 4\nMd: 3000\nP.X. 2\nDoblones 50\nHabilidades:\nSigilo 2\nPrestigio 300")
    assert reading.sheet.levels == {"Sigilo": 2}
    assert dict(reading.sheet.counters) == {"Pupa": 4, "Md": 3000, "P.X.": 2, "Doblones": 50, "Prestigio": 300}
    assert [each.facts["name"] for each in reading.warnings if "name" in each.facts] == ["Doblones", "Prestigio"]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("MATÓN DEL PUERTO Combate 3 Disparo 2 Potra 6 Habilidades: Callejear 2", "MATÓN DEL PUERTO"),
        ("Matón 1: Combate 3, Disparo 2, Potra 6 Habilidades Callejear 2", "Matón 1"),
        ("Matón (PNJ) - Potra 6, Combate 3, Disparo 2, Callejear 2", "Matón (PNJ)"),
        ("Nombre: Matón Combate 3 Disparo 2 Callejear 2", "Matón"),
        ("Perro de Combate (Combate 3, Disparo 2, Callejear 2)", "Perro de Combate"),
    ],
)
def test_a_name_may_share_its_line_with_the_attributes(line, name):
    sheet = read_fanhunter_sheet(line).sheet
    assert (sheet.name, sheet.levels, sheet.notes) == (name, {"Combate": 3, "Disparo": 2, "Callejear": 2}, ())


def skills(count):
    return [f"Arte{number}x" for number in range(count)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (", ".join(f"{name} 1" for name in skills(MAX_TRAITS + 1)), "too_many_traits"),
        ("Contadores:\n" + ", ".join(f"{name} 1" for name in skills(101)), "too_many_counters"),
        ("a\n" * 100_000, "too_many_lines"),
        ("a[br]" * 5_000, "too_many_lines"),
        ("a 1," * 60_000, "too_many_numbers"),
        ("a:" * 100_000, "too_many_numbers"),
        ("a " * 100_000, "too_many_words"),
    ],
    ids=lambda value: value[:20],
)
def test_a_sheet_that_would_be_slow_to_read_or_play_is_refused(text, reason):
    with pytest.raises(TooLarge, match=reason) as caught:
        read(text)
    assert "can have up to" in explain(caught.value)


def test_a_sheet_that_was_stored_before_the_limits_is_still_written_whole():
    sheet = fanhunter.Sheet("Ana", tuple(fanhunter.Trait(name, 1) for name in skills(3_000)))
    assert write_fanhunter_sheet(sheet).count("Arte") == 3_000
