from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from potra import BadFaces, BadInput, Refusal, TooLarge
from potra.fanhunter import (
    Adjustments,
    AttackPlan,
    Sheet,
    Trait,
    Weapon,
    attack,
    extra_attack_level,
    odds,
    plan_attack,
)


def sheet(*weapons, **levels):
    return Sheet("X", tuple(Trait(*each) for each in levels.items()), weapons=weapons)


GUN, BAT = Weapon("Pistola láser", "2d6", "ranged"), Weapon("Bate", "D6 + 2", "long")
HERO = sheet(GUN, BAT, Weapon("Farola", "3d6", "huge"), Weapon("Cosa", "1d6"), Combate=3, Disparo=4, Músculos=3)
THUG = sheet(Reflejos=3, Defensa=2, Armadura=2)
SHOT = AttackPlan(2, 8, "2d6", armour=2, defence_level=2)


def test_f25_and_f28_the_numbers_come_from_both_sheets():
    assert plan_attack(HERO, THUG, "BATE") == AttackPlan(3, 12, "1d6+2", bonus=1, armour=2, defence_level=2)
    assert plan_attack(HERO, THUG, GUN, distance="beyond") == AttackPlan(4, 18, "2d6", armour=2, defence_level=2)
    assert [plan_attack(HERO, THUG, each).difficulty for each in (None, "Farola")] == [9, 15]
    assert plan_attack(HERO, sheet()).difficulty == 1


def test_f26_a_tie_with_the_dodge_hits():
    results = [attack(SHOT, dodge=0, faces="5,4", dodge_faces=each) for each in ("5,4", "5,5")]
    assert [(each.hit, each.defence) for each in results] == [(True, 9), (False, 10)]


def test_f27_a_dodge_is_thrown_and_paid_only_at_the_first_attack_that_would_hit():
    assert attack(SHOT, dodge=1, dodge_pool=1, faces="2,2").dodge is None
    first = attack(SHOT, dodge=1, dodge_pool=1, faces="4,4", dodge_faces="3,3,3")
    assert (first.hit, first.dodge.luck_spent) == (False, 1)
    second = attack(SHOT, dodge=1, dodge_pool=0, defence=first.defence, faces="5,4")
    assert (second.hit, second.dodge, second.defence) == (True, None, 9)


def test_f27_without_defensa_a_dodge_fails_and_costs_nothing():
    done = attack(replace(SHOT, defence_level=0), dodge=9, dodge_pool=1, faces="4,4")
    assert (done.hit, done.defence, done.dodge.luck_spent) == (True, None, 0)


def test_f15_neither_side_has_credit_even_if_the_attack_would_miss():
    for spend in ({"luck": 2, "pool": 1}, {"dodge": 2, "dodge_pool": 1}):
        with pytest.raises(Refusal, match="not_enough_luck"):
            attack(SHOT, faces="1,1", **spend)


def test_f29_damage_dice_are_plain_unless_the_game_says_otherwise():
    assert attack(SHOT, faces="4,4", damage_faces="6,1").damage == 5
    assert attack(replace(SHOT, exploding=True), faces="4,4", damage_faces="6,3,1").damage == 7


def test_f29_bare_hands_have_dice_only_if_the_sheet_gives_some():
    assert plan_attack(HERO, THUG).damage == ""
    assert plan_attack(sheet(Weapon("Puñetazo", "1d6")), THUG).damage == "1d6"


@pytest.mark.parametrize(
    ("skill", "weapon", "level"),
    [
        ("Maestría", BAT, 2),
        ("maestria (bates)", BAT, 2),
        ("Maestría con el bate", BAT, 2),
        ("Maestría (espada)", BAT, 0),
        ("Maestría", GUN, 0),
        ("Precisión (pistolas)", GUN, 2),
        ("Precisión (rifle)", GUN, 0),
        ("Maestría (sin armas)", None, 2),
    ],
)
def test_f30_the_extra_attack_needs_the_skill_for_that_weapon(skill, weapon, level):
    fighter = sheet(Combate=5, Disparo=5, **{skill: 2})
    assert extra_attack_level(fighter, weapon) == plan_attack(fighter, THUG, weapon, extra=True).level == level


def test_f31_damage_comes_off_below_zero_and_a_master_can_fix_it():
    done = attack(replace(SHOT, damage="7", armour=0, difficulty=2), pupas=3, faces="2,1")
    assert (done.damage, done.pupas_left, done.damage_roll) == (7, -4, None)


@pytest.mark.parametrize("faces", [{"dodge_faces": "3,3"}, {"damage_faces": [3, 3]}])
def test_faces_for_a_throw_that_never_comes_are_refused(faces):
    with pytest.raises(BadFaces):
        attack(SHOT, dodge=0, faces="1,1", **faces)


def test_what_cannot_attack_is_refused():
    for weapon, reason in (("Bazuca", "no_such_weapon"), ("Cosa", "weapon_without_kind")):
        with pytest.raises(BadInput, match=reason):
            plan_attack(HERO, THUG, weapon)
    with pytest.raises(BadInput, match="not_damage"):
        Weapon("Cosa", "mucho")
    with pytest.raises(TooLarge):
        Weapon("Cosa", "101d6")


def totals(dice, *, plain=False, sides=6):
    """Every total's chance, by going through the ways to fall. Runs of over 14 sixes are left out."""
    one = Counter({face: Fraction(1, sides) for face in range(1, sides + 1)})
    if not plain:
        one = Counter({6 * n + last: Fraction(1, 6 ** (n + 1)) for n in range(15) for last in (0, 2, 3, 4, 5)})
    found = Counter({0: Fraction(1)})
    for _ in range(dice):
        before, found = found, Counter()
        for (total, chance), (value, its) in product(before.items(), one.items()):
            found[total + value] += chance * its
    return found


@pytest.mark.parametrize(("dice", "rival", "difficulty"), [(1, 1, 1), (1, 2, 7), (2, 1, 12), (3, 2, 9), (2, 2, 26)])
@pytest.mark.parametrize("plain", [False, True])
def test_the_chance_to_hit_agrees_with_a_brute_force(dice, rival, difficulty, plain):
    plan = AttackPlan(1, difficulty, defence_level=1, adjustments=Adjustments(plain=plain))
    mine, theirs = totals(dice, plain=plain), totals(rival)
    reaching = {total: chance for total, chance in mine.items() if total >= difficulty}
    dodged = sum(p * sum(q for other, q in theirs.items() if other <= total) for total, p in reaching.items())
    for given, counted in (
        ({}, sum(reaching.values())),
        ({"dodge": rival - 1}, dodged),
        ({"defence": 10}, sum(chance for total, chance in reaching.items() if total >= 10)),
    ):
        assert 0 <= odds.hit(plan, luck=dice - 1, **given) - counted < 1e-10


def test_no_dice_never_hit_and_no_defensa_dodges_nothing():
    assert odds.hit(replace(SHOT, level=0), luck=3, dodge=0) == 0
    assert odds.hit(replace(SHOT, defence_level=0), dodge=3) == odds.hit(SHOT)


@pytest.mark.parametrize(("dice", "sides", "points"), [(0, 6, 3), (1, 6, 2), (2, 6, -1), (3, 6, 0), (2, 10, 0)])
@pytest.mark.parametrize("exploding", [False, True])
def test_the_mean_damage_agrees_with_a_brute_force(dice, sides, points, exploding):
    chances = totals(dice, plain=not exploding or sides != 6, sides=sides)
    for armour in (0, 2, 5, 9, 30):
        plan = AttackPlan(1, 1, f"{dice}d{sides}{points:+}", bonus=1, armour=armour, exploding=exploding)
        counted = sum(max(total + points + 1 - armour, 0) * chance for total, chance in chances.items())
        assert 0 <= odds.mean_damage(plan) - counted < 1e-8
