"""The many ways of typing one thing on a sheet."""

import pytest

from potra import BadInput, TooLarge
from potra.fanhunter import TraitKind
from potra.formats import read_fanhunter_sheet, read_gominolas_sheet
from potra.gominolas import Modifier, Weapon


def unread(reading):
    return [each.facts["text"] for each in reading.warnings if each.reason == "line_not_understood"]


def reasons(reading):
    return [each.reason for each in reading.warnings]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Combate{link}2\nSigilo{link}3"
            for link in (" ", ":", ": ", " : ", "=", " = ", "\t", "\t\t", "....", " … ")
        ),
        *(
            f"Combate{link}2\nSigilo{link}3"
            for link in (" . . . . ", " - ", " – ", "—", " -> ", " → ", " ____ ", "\xa0")
        ),
        *(
            f"Combate 2{gap}Sigilo 3"
            for gap in (",", ", ", ";", " ", "    ", "\t", " | ", " / ", " - ", ". ", " y ", " · ")
        ),
        *(
            f"{mark}Combate 2\n{mark}Sigilo 3"
            for mark in ("- ", "-", "* ", "*", "• ", "+ ", "> ", "1. ", "2) ", "3.- ", "a) ")
        ),
        *(f"{mark}Combate 2\n{mark}Sigilo 3" for mark in ("  ", "\t", "🎲 ", "⚔️ ", "\uf0b7\t", "1.", "10 - ", "### ")),
        "Combate (2), Sigilo (3).",
        "Combate [2] Sigilo [3]",
        "Combate(2);Sigilo( 3 )",
        "Combate: (2) Sigilo: (3)",
        "combate=2; Sigilo=3;",
        "COMBATE2 Sigilo 3",
        "Combate 2 dados, Sigilo (3 dados)",
        "Combate 2d6 Sigilo 3D",
        "Combate nivel 2, Sigilo (nivel 3)",
        "Combate 2/5\nSigilo 3/5",
        "Combate 02\nSigilo 3\ncombate 2",
        "**Combate** 2\n**Sigilo:** 3",
        "**Combate 2**, **Sigilo**: **3**",
        "__Combate__ 2 _Sigilo_ 3",
        "***Combate*** 2\n`Sigilo 3`",
        "[b]Combate[/b]: [color=#ff0000]2[/color]\n[B][size=4]Sigilo[/size][/B] 3",
        "[list=1][*]Combate 2[*]Sigilo 3[/list]",
        "[table][tr][td]Combate[/td][td]2[/td][/tr][tr][td]Sigilo[/td][td]3[/td][/tr][/table]",
        "[tr]\n[td]Combate[/td]\n[td]2[/td]\n[/tr]\n[tr]\n  [td]Sigilo[/td]\n  [td]3[/td]\n[/tr]",
        "[tr][th]Combate[/th][th]Sigilo[/th][/tr]\n[tr][td]2[/td][td]3[/td][/tr]",
        '<p><strong>Combate:</strong>&nbsp;2<br><span style="color: red">Sigilo</span> 3</p>',
        "| Rasgo | Nivel |\n|:--|--:|\n| Combate | 2 |\n| Sigilo | 3 |",
        "Combate\tSigilo\n2\t3",
        "Combate\n2\nSigilo:\n3",
        "Combate [s]1[/s] 2\nSigilo ~~2~~ 3",
        '[quote="Animador"]Combate 2\nSigilo 3[/quote]',
        "[spoiler=Habilidades]Combate 2, Sigilo 3[/spoiler]",
        "Atributos: Combate 2. Habilidades: Sigilo 3",
        "=== ATRIBUTOS (20 puntos) ===\nCombate 2\n-- Otras habilidades --\nSigilo 3",
        "[Atributos]\nCombate 2\nHabilidades de calle:\nSigilo 3\nPoderes: ninguno",
        "[b]Atributos[/b] Combate 2\n**Habilidades** Sigilo 3",
        "Edad: 34, Combate 2, Sigilo 3",
        "Mensajes: 1532\n.:: ATRIBUTOS ::.\n1º Combate 2\n2º Sigilo 3\nPX ganados: 12",
        "Edad 34 Combate 2 Sigilo 3",
        "Combate 2, Edad: 34 años, Altura: 1,80 m\nSigilo 3",
        "Combate 2 (con espada)\nSigilo 3 - mejor de noche, hasta 20 metros",
        "Combate: 2\nSigilo 3: se esconde en 2 asaltos",
        "Descripción: alto y con 2 cicatrices\nCombate 2\nSigilo 3",
        "Historia\nNació en 1984.\nPiso 4\n\nCombate 2\nSigilo 3",
        "Datos personales:\nColor favorito: verde\nCombate 2\nSigilo 3",
        "Combate 2\nEquipo: cuerda\n\nSigilo 3",
    ],
)
def test_traits_are_read_however_they_are_typed(text):
    reading = read_fanhunter_sheet(f"Nombre: Chispas\n{text}")
    assert (reading.sheet.levels, unread(reading)) == ({"Combate": 2, "Sigilo": 3}, [])


@pytest.mark.parametrize("form", ["{} 3", "{}: 3", "{} (3)", "Habilidades: Pelea 1, {} 3", "Pelea 1  {} 3"])
@pytest.mark.parametrize(
    "name",
    [
        "Conducir (moto)",
        "Conducir [coche, camión]",
        "Conducir 4x4",
        "Pistola 9mm",
        "AK-47",
        "Cine de los 80",
        "Cine (años 80)",
        "Área 51 y ovnis",
        "Warhammer 40.000",
        "Rayos X",
        "Armas de fuego",
        "Armas",
        "Historia",
        "Historia del cómic",
        "Edad Media",
        "Peso pesado",
        "Levantar peso",
        "Poderes mentales",
        "Habilidades sociales",
        "Trabajo en equipo",
        "Jugador de rol",
        "Combate (espada)",
        "Combate aéreo",
        "Saltar/Trepar",
        "Con. de cómics",
        "Suerte",
        "C++",
        "D&D",
        "忍術",
    ],
)
def test_a_name_may_hold_digits_brackets_and_the_words_of_labels(name, form):
    reading = read_fanhunter_sheet("Nombre: Chispas\n" + form.format(name))
    assert (reading.sheet.levels.get(name), unread(reading)) == (3, [])


@pytest.mark.parametrize(
    "line",
    [
        "Nació en 1984",
        "Madrid 1996",
        "Tiene 3 gatos y 2 perros",
        "Vive en el piso 3",
        "Le debe dinero a 3",
        "He has 2 cats",
        "Enemigo: Agente 47",
        "3 latas de refresco",
        "Sigilo 2,5",
        "Sigilo alto",
        "Sigilo ?",
        "Sigilo 50%",
        "Editado el 12/03/2019 a las 18:30",
        "https://example.org/ficha 2",
        "~~Sigilo 2~~",
        "Potra: seis",
        "Recortada +2/x3",
        "42",
    ],
)
def test_a_line_that_is_not_understood_is_kept_and_reported(line):
    reading = read_fanhunter_sheet(f"Nombre: Chispas\nCombate 2\n{line}")
    assert (reading.sheet.levels, reading.sheet.notes, unread(reading)) == ({"Combate": 2}, (line,), [line])
    assert [each.facts["line"] for each in reading.warnings if "line" in each.facts] == [3]


def test_the_good_part_of_a_list_is_read_and_the_rest_reported():
    reading = read_fanhunter_sheet("Habilidades: Sigilo 2, Conducir, Trepar 1")
    assert (reading.sheet.levels, unread(reading)) == ({"Sigilo": 2, "Trepar": 1}, ["Conducir"])


@pytest.mark.parametrize("heading", ["Equipo", "EQUIPO:", "Notas:", "## Notes", "[b]Inventario[/b]", "Armas:"])
def test_numbers_under_gear_and_notes_are_not_traits(heading):
    sheet = read_fanhunter_sheet(f"Combate 2\n{heading}\n- Balas 12\n\nCombate 5\nPotra 4\nPoderes\nRayos 1").sheet
    assert (sheet.levels, sheet.pool) == ({"Combate": 2, "Rayos": 1}, 4)
    assert [note.split(": ")[-1] for note in sheet.notes] == ["Balas 12", "Combate 5"]
    assert sheet.trait("rayos").kind is TraitKind.POWER


def test_what_looks_like_a_trait_just_below_a_line_of_gear_is_reported():
    reading = read_fanhunter_sheet("Combate 2\nEquipo: cuerda 10, linterna 1\nBalas 12")
    assert (reading.sheet.levels, unread(reading)) == ({"Combate": 2}, ["Balas 12"])


@pytest.mark.parametrize(
    ("line", "left", "full"),
    [
        ("Potra 4", 4, None),
        ("Potra 4/6", 4, 6),
        ("POTRA: 4 / 6", 4, 6),
        ("Dados de potra: 4 de 6", 4, 6),
        ("Potra (4/6)", 4, 6),
        ("Potra: 4 dados", 4, None),
        ("Potra (Empatía x3): 6", 6, None),
        ("Empatía 2 Dados de potra 6", 6, None),
        ("Potra inicial 6, potra actual 4", 4, 6),
        ("4 dados de potra\nPotra gastada 2", 4, None),
        ("Luck dice: 4", 4, None),
        ("Potra:\n4", 4, None),
        ("Nombre: Chispas, Potra 4", 4, None),
        ("Equipo: cuerda. Potra: 4", 4, None),
    ],
)
def test_the_pool_is_what_is_left(line, left, full):
    reading = read_fanhunter_sheet(line)
    assert (reading.sheet.pool, reading.sheet.full_pool, unread(reading)) == (left, full, [])
    assert reading.sheet.levels.keys() <= {"Empatía"}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Narizón: Agente 47", "Agente 47"),
        ("NARIZON = Pepe «el Rápido», Jr.", "Pepe «el Rápido», Jr."),
        ("Personaje\tR2-D2", "R2-D2"),
        ("Nombre Capitán Combate", "Capitán Combate"),
        ("Name: M*A*S*H", "M*A*S*H"),
        ("**Nombre:** Chispas   **Edad:** 34", "Chispas"),
        ("Jugador: Ana Nombre: Chispas", "Chispas"),
        ("Nombre del jugador: Ana\nNombre del personaje: Chispas", "Chispas"),
        ("Nombre:\nChispas", "Chispas"),
        ("# Ficha de Chispas", "Chispas"),
        ("FICHA DE PERSONAJE\n[b]Chispas Muñoz[/b]", "Chispas Muñoz"),
    ],
)
def test_the_name_is_kept_as_typed(text, name):
    sheet = read_fanhunter_sheet(f"{text}\nCombate 2").sheet
    assert (sheet.name, sheet.levels) == (name, {"Combate": 2})


def test_counters_and_facts_are_not_traits():
    sheet = read_fanhunter_sheet("Pupas 3, PX: 12\nPasta: 1.500\nEdad 34\nPeso: 70 kg\nHeight: 1,80\nPequis (2)").sheet
    assert sheet.traits == ()
    assert sheet.counters == (("Pupas", 3), ("PX", 12), ("Pasta", 1500), ("Pequis", 2))
    assert sheet.facts == (("Edad", "34"), ("Peso", "70 kg"), ("Height", "1,80"))


def test_a_missing_name_pool_or_bag_is_a_warning():
    assert {"missing_name", "missing_pool", "missing_attributes"} <= set(reasons(read_fanhunter_sheet("Sigilo 2")))
    assert {"missing_name", "missing_bag", "missing_characteristics"} <= set(reasons(read_gominolas_sheet("Pelea 2")))
    assert "missing_pool" not in reasons(read_fanhunter_sheet("Potra 0"))


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("FUE 1* Pelea 2*", ("FUE", "Pelea")),
        ("Fuerza* 1, Pelea*: 2", ("FUE", "Pelea")),
        ("FUE 1 *\nPelea (2*)", ("FUE", "Pelea")),
        ("FUE (1)*\nPelea 2 (*)", ("FUE", "Pelea")),
        ("* FUE 1\n* Pelea 2*", ("Pelea",)),
        ("*FUE 1\n*Pelea 2*", ("Pelea",)),
        ("**FUE** 1\n**Pelea 2**", ()),
        ("**FUE:** 1* **Pelea:** **2**", ("FUE",)),
        ("**FUE 1***\n**Pelea*** 2", ("FUE", "Pelea")),
        ("**FUE* 1**, *Pelea* 2", ("FUE",)),
        ("- **FUE** 1\\*\n[*][b]Pelea[/b] 2", ("FUE",)),
        ("**FUE**rza 1\n[b]Pelea*[/b] 2", ("Pelea",)),
        ("Fuerza (FUE): 1\nPelea 2\npelea 2*", ("Pelea",)),
        ("Strength 1*\nPelea 2", ("FUE",)),
        ("FUE. 1\nHabilidades: Pelea +2", ()),
        ("FUE Pelea\n1* 2", ("FUE",)),
    ],
)
def test_a_single_star_is_a_mark_but_bold_and_bullets_are_not(text, marked):
    reading = read_gominolas_sheet(text)
    assert (reading.sheet.levels, reading.sheet.marked, unread(reading)) == ({"FUE": 1, "Pelea": 2}, marked, [])


@pytest.mark.parametrize(
    "text",
    [
        "Modificadores:\nGarfio +1\nCojera -1\nArmas:\nSartén +1/x2",
        "Modifiers: Garfio (+1), Cojera (−1)\nWeapons: Sartén (+1 / ×2)",
        "Garfio +1, Cojera -1, Sartén: +1/X2",
        "Equipo:\n- Garfio +1\n- Cojera -1\n- Sartén +1 x2\n- Velas 3",
    ],
)
def test_modifiers_and_weapons_are_not_traits(text):
    sheet = read_gominolas_sheet(f"SUE 1 Gominolas 9\n{text}").sheet
    assert (sheet.levels, sheet.bag) == ({"SUE": 1}, 9)
    assert (sheet.modifiers, sheet.weapons) == (
        (Modifier("Garfio", 1), Modifier("Cojera", -1)),
        (Weapon("Sartén", 1, 2),),
    )


def test_a_sentence_that_starts_with_con_gives_no_constitution():
    assert read_gominolas_sheet("FUE 1\nCon 3 amigos fundó un club").sheet.levels == {"FUE": 1}


def test_a_sheet_of_the_other_game_is_noticed():
    assert reasons(read_fanhunter_sheet("FUE 1, CON 2, DES 3\nGominolas 9"))[0] == "other_game"
    assert reasons(read_gominolas_sheet("Combate 2, Disparo 4\nPotra 6"))[0] == "other_game"
    with pytest.raises(BadInput, match="wrong_game"):
        read_gominolas_sheet("Combate 2, Disparo 5\nPotra 6")


@pytest.mark.parametrize(
    ("read", "line", "kind", "reason"),
    [
        (read_fanhunter_sheet, "MUSCULOS 3", BadInput, "two_levels"),
        (read_fanhunter_sheet, "Potra 3, Potra 4", BadInput, "two_levels"),
        (read_fanhunter_sheet, "Sigilo -1", BadInput, "below_least"),
        (read_fanhunter_sheet, "Potra: -1", BadInput, "below_least"),
        (read_fanhunter_sheet, "Sigilo " + "9" * 5000, TooLarge, "number_too_large"),
        (read_fanhunter_sheet, "Pasta 2.000.000", TooLarge, "number_too_large"),
        (read_fanhunter_sheet, "Nombre: " + "a" * 201, TooLarge, "name_too_long"),
        (read_fanhunter_sheet, "a" * 201 + " 2", TooLarge, "name_too_long"),
        (read_gominolas_sheet, "Fuerza 1, FUE 2", BadInput, "two_levels"),
        (read_gominolas_sheet, "Atletismo 7", BadInput, "level_out_of_range"),
        (read_gominolas_sheet, "FUE -1", BadInput, "level_out_of_range"),
        (read_gominolas_sheet, "Habilidades: Pelea -1", BadInput, "level_out_of_range"),
        (read_gominolas_sheet, "Sartén +1/x0", BadInput, "below_least"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_an_error_names_its_line(read, line, kind, reason):
    with pytest.raises(kind) as caught:
        read(f"Músculos 2\r\n\r\n{line}\r\n")
    assert (caught.value.reason, caught.value.facts["line"]) == (reason, 3)


def test_past_a_hundred_unread_lines_the_rest_are_counted_and_still_kept():
    reading = read_fanhunter_sheet("bla bla.\n" * 150)
    assert (len(reading.sheet.notes), len(unread(reading))) == (150, 100)
    assert [each.facts["count"] for each in reading.warnings if each.reason == "more_not_understood"] == [50]
