import pytest

from potra.formats.story import Readers, StoryPart, factions, plots


def part(header, text):
    return (StoryPart(Readers.MASTERS, header, text),)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("La Aduana", ("La Aduana",)),
        ("Piratas, Masones; piratas", ("Piratas", "Masones")),
        ("- Piratas (en secreto, claro)\n- Clero", ("Piratas", "Clero")),
        ("Los Piratas: te acogieron de niña, y les debes todo.", ("Los Piratas",)),
        ("Ninguna", ()),
        ("No perteneces a ningún bando, aunque todos te buscan.", ()),
    ],
)
def test_a_cell_names_its_factions_however_they_are_listed(text, names):
    assert factions(part("Facción", text)) == names


def test_plots_gather_their_characters_from_lists_lines_and_columns_of_their_own():
    found = plots(
        [
            ("Ana", part("Tramas", "El robo, La boda")),
            (
                "Bea",
                part("Tramas", "el robo: lo planeó, con Ana.\nNadie sospecha de ella, por ahora.\nEl faro: lo cuida"),
            ),
            ("Cris", part("Trama: La boda", "Es la novia.")),
            ("Dani", part("Plots", "Anda metido en todo lo que pasa en la casa.")),
        ]
    )
    assert found == [
        ("El faro", [("Bea", "lo cuida")]),
        ("El robo", [("Ana", ""), ("Bea", "lo planeó, con Ana.\nNadie sospecha de ella, por ahora.")]),
        ("La boda", [("Ana", ""), ("Cris", "Es la novia.")]),
        ("", [("Dani", "Anda metido en todo lo que pasa en la casa.")]),
    ]
