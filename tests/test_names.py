import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potra.names import alphabetical, closest, fold


@pytest.mark.parametrize("typed", ["MUY DIFICIL", "muydifícil", " Muy\u00a0difi\u0301cil\t", "\ufeffmuy\u200b dificil"])
def test_case_accents_and_spacing_do_not_make_another_name(typed):
    assert fold(typed) == fold("Muy difícil")


def test_a_keyboard_with_no_ñ_can_still_name_a_trait():
    assert fold("enganar") == fold("Engañar")


def test_other_letters_and_digits_do_make_another_name():
    assert len({fold(name) for name in ("Idioma 1", "Idioma 2", "Idiomas", "剣", "弓")}) == 5


@given(st.text())
def test_a_name_is_the_same_composed_or_not(name):
    assert fold(unicodedata.normalize("NFC", name)) == fold(unicodedata.normalize("NFD", name))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("conduzir", "Conducir"), ("trato", "Trato con animales"), ("tr", None), ("Volar", None), ("", None)],
)
def test_a_slip_or_a_beginning_finds_its_name(typed, meant):
    assert closest(typed, ["Conducir", "Trato con animales", "Sigilo"]) == meant


def test_names_sort_as_in_spanish():
    names = ["Álvaro", "ana", "Ana Zoe", "Anabel", "¡Bruto!", "Nuria", "N\u0303ato", "ñu", "Óscar", "Zoe"]
    assert sorted(names[5:] + names[4::-1], key=alphabetical) == names
