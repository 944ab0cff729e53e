import pytest
from hypothesis import given
from hypothesis import strategies as st

from potra.table.core import word_diff


def split_between(before, after):
    """What is left of the edited text for its first author, and what for its editor."""
    authors = word_diff.authors_after(before, ["first"] * len(before.split()), after, "editor")
    return tuple(word_diff.keeping(after, [each == who for each in authors]) for who in ("first", "editor"))


@pytest.mark.parametrize(
    ("before", "after", "firsts", "editors"),
    [
        ("Alta.", "Alta.\nCojea.", "Alta.", "Cojea."),
        ("Alta. Fuma.", "Alta. Cojea. Fuma.", "Alta. Fuma.", "Cojea."),
        ("Alta\n\nFuma", "Fuma\n\nCojea\n\nAlta", "Fuma\n\nAlta", "Cojea"),
        ("Alta", "Alta y coja", "Alta", "y coja"),
        ("Abro la puerta", "Con la llave abro la puerta", "abro la puerta", "Con la llave"),
        ("Abro la puerta con cuidado", "Abro la ventana con cuidado", "Abro la con cuidado", "ventana"),
        ("Voy a habrir ya", "Voy a abrir ya.", "Voy a abrir ya.", ""),
        ("Llamadme al 600111222 si no contesto aquí", "Llamadme al 600111222", "Llamadme al 600111222", ""),
        ("Entro ya. Cierro la puerta.", "Entro ya, cierro la puerta.", "Entro ya, cierro la puerta.", ""),
        ("Alta y rubia", "Baja y morena", "", "Baja y morena"),
        ("Descripción escrita por Ana", "Descripción escrita por Berta", "", "Descripción escrita por Berta"),
        ("No.", "Dice que no sabe", "", "Dice que no sabe"),
        ("Teléfono: 600111222", "Teléfono: 600111223", "", "Teléfono: 600111223"),
    ],
)
def test_each_word_stays_with_whoever_wrote_it(before, after, firsts, editors):
    assert split_between(before, after) == (firsts, editors)


TEXTS = st.text("ab .\n\t\x85\u2028\x1c¿", max_size=40)


@given(TEXTS, TEXTS)
def test_every_word_has_one_author(before, after):
    firsts, editors = split_between(before, after)
    assert sorted([*firsts.split(), *editors.split()]) == sorted(after.split())


def test_past_the_limit_of_comparisons_only_untouched_sentences_keep_their_author():
    before, after = ("".join(f"a b c d {mark}{number}.\n" for number in range(3000)) for mark in "xy")
    firsts, editors = split_between(before + "Igual.", after + "Igual.")
    assert firsts.endswith("Igual.")
    assert editors.endswith("a b c d y2999.")


def test_a_word_added_to_an_endless_sentence_does_not_make_it_the_editors():
    half = " ".join(f"palabra{number}" for number in range(1000))
    assert split_between(f"{half} {half}", f"{half} luego {half}") == (f"{half} {half}", "luego")
