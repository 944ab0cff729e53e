import pytest

from potra.errors import BadInput, Refusal
from potra.gominolas import CHARACTERISTICS, Kind, Modifier, Outcome, Sheet, Trait, Weapon, characteristic_named

RIOCAVI = Sheet(
    "Riocavi",
    (Trait("FUErza", 1, marked=True), Trait("DES", 3), Trait("Atletismo", 2, marked=True), Trait("Esquivar", 1)),
    bag=9,
)


def test_g5_riocavi_pays_for_both_marks_and_falls_short():
    action = RIOCAVI.attempt(Kind.ACT, "fuerza", "ATLETISMO").eat(5, bag=RIOCAVI.bag)
    assert (action.obligatory, action.bonus, action.total) == (2, 3, 6)
    assert action.against(8).outcome is Outcome.FAILURE


@pytest.mark.parametrize(
    ("characteristic", "skill", "set_by_master", "cost"),
    [
        ("DES", "Esquivar", None, 0),
        ("FUE", "Esquivar", None, 1),
        ("DES", "Atletismo", None, 1),
        ("FUE", "Atletismo", 0, 0),
        ("DES", "Esquivar", 3, 3),
    ],
)
def test_g5_each_marked_trait_in_use_costs_one_unless_the_master_says(characteristic, skill, set_by_master, cost):
    assert RIOCAVI.attempt(Kind.ACT, characteristic, skill, obligatory=set_by_master).allowance(9).least == cost


def test_g9_a_skill_that_the_sheet_lacks_counts_zero():
    assert RIOCAVI.attempt(Kind.ACT, "DES", "Cocina").eat(0, bag=9).total == 3


def test_g12_an_attacks_cost_replaces_the_marks():
    attempt = RIOCAVI.attempt(Kind.ATTACK, "FUE", "Atletismo")
    assert [attempt.eat(sweets, bag=9).total for sweets in (1, 2, 3)] == [2, 3, 4]


def test_g13_a_defence_pays_its_marks_or_goes_without_those_traits():
    marked = RIOCAVI.attempt(Kind.DEFEND, "DES", "Atletismo")
    assert marked.eat(1, bag=1).total == 5
    with pytest.raises(Refusal, match="obligatory_unpaid"):
        marked.eat(0, bag=0)
    assert RIOCAVI.attempt(Kind.DEFEND, "DES").eat(0, bag=0).total == 3


def test_g16_there_are_seven_characteristics_known_by_long_and_short_names():
    codes = ["FUE", "CON", "DES", "PRE", "PER", "INT", "SUE"]
    spanish = ["Fuerza", "constitucion", "DEStreza", "PREsencia", "Percepción", "inteligencia", "Suerte"]
    english = ["Strength", "Constitution", "Dexterity", "Presence", "Perception", "Intelligence", "Luck"]
    assert list(CHARACTERISTICS) == codes
    for names in (codes, spanish, english):
        assert [characteristic_named(name) for name in names] == codes
    assert characteristic_named("Pelea") is None
    assert RIOCAVI.marked == ("FUE", "Atletismo")


@pytest.mark.parametrize(("name", "hint"), [("atletsmo", "Atletismo"), ("Fuersa", "FUE"), ("SUE", None), ("Tos", None)])
def test_only_a_near_miss_gets_a_hint(name, hint):
    assert RIOCAVI.hint(name) == hint


def test_g2_a_sheet_warns_of_rare_modifiers_and_missing_characteristics():
    sheet = Sheet(traits=RIOCAVI.traits, modifiers=(Modifier("Cuerda", 2), Modifier("Escala", 3)))
    assert [(each.reason, each.facts) for each in sheet.warnings()] == [
        ("rare_modifier", {"name": "Escala", "value": 3}),
        ("missing_characteristics", {"names": ("CON", "PRE", "PER", "INT", "SUE")}),
    ]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Trait("Pelea", 5), "level_out_of_range"),
        (lambda: Trait("", 1), "trait_without_name"),
        (lambda: Sheet(traits=(Trait("FUE", 1), Trait("Fuerza", 2))), "trait_twice"),
        (lambda: Sheet(bag=-1), "below_least"),
        (lambda: Weapon("Pluma", multiplier=0), "below_least"),
        (lambda: RIOCAVI.attempt(Kind.ACT, "Atletismo", "Esquivar"), "not_a_characteristic"),
        (lambda: RIOCAVI.attempt(Kind.ACT, "FUE", "Destreza"), "not_a_skill"),
    ],
)
def test_what_makes_no_sense_on_a_sheet_is_bad_input(make, reason):
    with pytest.raises(BadInput, match=reason):
        make()
