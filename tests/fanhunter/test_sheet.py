import pytest

from potra.errors import BadInput
from potra.fanhunter import ATTRIBUTES, Outcome, Sheet, Trait, TraitKind, check

SHEET = Sheet(
    "Candela",
    (Trait("MUSCULOS", 3), Trait("Abrir cerrojos", 2), Trait("Volar", 1, TraitKind.POWER), Trait("Nadar", 0)),
    pool=6,
)


def with_attributes(*levels):
    return Sheet(traits=tuple(map(Trait, ATTRIBUTES, levels)))


@pytest.mark.parametrize(("name", "level"), [("abrircerrojos", 2), ("VOLAR", 1), ("músculos", 3)])
def test_f6_the_master_may_name_a_skill_a_power_or_an_attribute(name, level):
    assert len(check(SHEET.level(name), "Normal").dice) == level


@pytest.mark.parametrize("name", ["Trepar", "Nadar"])
def test_f7_a_skill_that_is_missing_or_at_zero_fails_with_no_attribute_to_fall_back_on(name):
    rolled = check(SHEET.level(name), "Chupao", luck=2, pool=SHEET.pool)
    assert (rolled.outcome, rolled.dice, rolled.luck_left) == (Outcome.AUTOMATIC_FAILURE, (), 6)


def test_an_attribute_gets_its_proper_spelling():
    assert SHEET.traits[0] == Trait("Músculos", 3, TraitKind.ATTRIBUTE)
    assert list(SHEET.levels) == ["Músculos", "Abrir cerrojos", "Volar", "Nadar"]


@pytest.mark.parametrize(("name", "hint"), [("abrir cerojos", "Abrir cerrojos"), ("volar", None), ("Cocina", None)])
def test_only_a_near_miss_gets_a_hint(name, hint):
    assert SHEET.hint(name) == hint


@pytest.mark.parametrize(
    ("levels", "reasons"),
    [
        ((1, 5, 2, 2, 2, 2, 3, 3), []),
        ((0, 6, 2, 2, 2, 2, 3, 3), ["unusual_attribute", "unusual_attribute"]),
        ((3,) * 8, ["unusual_points"]),
        ((3, 3), ["missing_attributes"]),
    ],
)
def test_attributes_unlike_a_new_characters_are_warned_of_and_never_refused(levels, reasons):
    assert [notice.reason for notice in with_attributes(*levels).warnings()] == reasons


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Sheet(traits=(Trait("Química", 1), Trait("quimica", 2))), "trait_twice"),
        (lambda: Sheet(pool=-1), "below_least"),
        (lambda: Sheet(full_pool=-1), "below_least"),
        (lambda: Sheet("n" * 201), "name_too_long"),
        (lambda: Trait(" \u200b", 1), "trait_without_name"),
        (lambda: Trait("Nadar", -1), "below_least"),
    ],
)
def test_a_sheet_that_makes_no_sense_cannot_be_made(make, reason):
    with pytest.raises(BadInput, match=reason):
        make()
