"""Whole sheets: as they are saved, and as they are written."""

import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potra import BadInput, PotraError, TooLarge, fanhunter, gominolas
from potra.formats import read_fanhunter_sheet, read_gominolas_sheet, write_fanhunter_sheet, write_gominolas_sheet
from potra.formats.decoding import clean_text
from potra.limits import MAX_SHEET_BYTES
from potra.names import fold
from potra.wording import LANGUAGES, explain, language

EXAMPLES = Path(__file__).parents[2] / "examples"
FANHUNTER = read_fanhunter_sheet, write_fanhunter_sheet
GOMINOLAS = read_gominolas_sheet, write_gominolas_sheet
TEXT = "Nombre: Íñigo — “el del €”…\nMúsculos 2\nPotra 3\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "saved",
    [
        *(lambda text, name=name: text.encode(name) for name in ("utf-8", "utf-8-sig", "cp1252", "utf-32")),
        *(lambda text, name=name: text.encode(name) for name in ("utf-16-le", "utf-16-be")),
        *(lambda text, name=name: ("\ufeff" + text).encode(name) for name in ("utf-16-le", "utf-16-be")),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: "\ufeff" + text.replace(" ", "\xa0"),
        lambda text: text.encode("cp1252").replace(b"\xfa", "ú".encode()),
        lambda text: text.replace("ú", "Ãº"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(saved, ending):
    sheet = read_fanhunter_sheet(saved(TEXT.replace("\n", ending))).sheet
    assert sheet == fanhunter.Sheet("Íñigo — “el del €”…", (fanhunter.Trait("Músculos", 2),), 3)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"%PDF-1.7\nCombate 2", "document_not_text"),
        (b"{\\rtf1 Combate 2}", "document_not_text"),
        (b"PK\x03\x04" + bytes(MAX_SHEET_BYTES), "document_not_text"),
        (bytes(range(128)), "not_text"),
        (b"Combate 2 \x81\x8d", "not_text"),
        ("Combate 2".encode("utf-16")[:-1], "not_text"),
        (b" \r\n", "empty_sheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_sheet_in_text_is_refused(content, reason):
    with pytest.raises(BadInput, match=reason):
        read_gominolas_sheet(content)


def test_the_limit_is_in_bytes_and_a_sheet_may_reach_it():
    assert read_fanhunter_sheet("Potra 3".ljust(MAX_SHEET_BYTES)).sheet.pool == 3
    with pytest.raises(TooLarge):
        read_fanhunter_sheet("ñ" * (MAX_SHEET_BYTES // 2 + 1))


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(
    ("name", "game", "traits"),
    [
        ("chispas", FANHUNTER, 11),
        ("abuela-laser", FANHUNTER, 12),
        ("sargento-tocho", FANHUNTER, 11),
        ("begona", GOMINOLAS, 9),
        ("don-anselmo", GOMINOLAS, 10),
        ("hermana-tecla", GOMINOLAS, 10),
    ],
)
def test_the_examples_read_without_warnings_and_are_written_without_quoting(name, game, traits, code):
    read, write = game
    reading = read((EXAMPLES / f"{name}.txt").read_bytes())
    assert (len(reading.sheet.traits), reading.warnings) == (traits, ())
    with language(code):
        text = write(reading.sheet)
    assert read(text) == reading
    assert "`" not in text


def test_only_what_would_be_misread_is_quoted():
    sheet = fanhunter.Sheet("Ana", (fanhunter.Trait("Potra", 2), fanhunter.Trait("Sigilo", 1)), notes=("Poderes",))
    assert (
        write_fanhunter_sheet(sheet) == "Name: Ana\nPotra 0\n\nSkills:\n`Potra`: `2`\nSigilo 1\n\nNotes:\n`Poderes`\n"
    )


PIECES = [
    *("Potra", "Nombre", "Edad", "Equipo", "Notas", "Habilidades", "Armas", "Pupas", "Datos", "Gominolas", "Ficha"),
    *("Combate", "FUE", "Sigilo", "de", "2", "47", "+1", "x2", "[b]", "[td]", "**", "~~", "&amp;", " ", " ", ": "),
    *":,;.*()[]/|-`\\#_\t",
]
scraps = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
texts = (scraps | st.text(max_size=12)).map(lambda text: " ".join(clean_text(text).split())).filter(fold)
# Whether these are taken for garbled text depends on what is around them.
texts = texts.filter(set("ÃÂâðÄÅ").isdisjoint)
numbers = st.integers(-1_000_000, 1_000_000)
amounts = st.integers(0, 1_000_000)


def few(things, **settings):
    return st.lists(things, max_size=4, **settings).map(tuple)


def traits(things):
    return few(things, unique_by=lambda trait: fold(trait.name))


COMMON = {
    "name": texts | st.just(""),
    "counters": few(st.tuples(texts, numbers)),
    "facts": few(st.tuples(texts, texts)),
    "notes": few(texts),
}
fanhunter_sheets = st.builds(
    fanhunter.Sheet,
    traits=traits(st.builds(fanhunter.Trait, texts, amounts, st.sampled_from(list(fanhunter.TraitKind)[1:]))),
    pool=amounts,
    full_pool=st.none() | amounts,
    **COMMON,
)
gominolas_sheets = st.builds(
    gominolas.Sheet,
    traits=traits(st.builds(gominolas.Trait, texts, st.integers(0, 4), st.booleans())),
    bag=amounts,
    modifiers=few(st.builds(gominolas.Modifier, texts, numbers)),
    weapons=few(st.builds(gominolas.Weapon, texts, numbers, st.integers(1, 9))),
    **COMMON,
)


@given(
    st.tuples(st.just(FANHUNTER), fanhunter_sheets) | st.tuples(st.just(GOMINOLAS), gominolas_sheets),
    st.sampled_from(LANGUAGES),
)
def test_a_written_sheet_reads_back_equal(game_and_sheet, code):
    (read, write), sheet = game_and_sheet
    with language(code):
        assert read(write(sheet)).sheet == sheet


@given(st.sampled_from([FANHUNTER, GOMINOLAS]), st.lists(scraps).map("\n".join) | st.binary())
def test_anything_is_either_refused_in_words_or_read_as_a_sheet_that_can_be_written(game, source):
    read, write = game
    try:
        sheet = read(source).sheet
    except PotraError as error:
        assert explain(error).endswith(".")
    else:
        assert read(write(sheet)).sheet == sheet
