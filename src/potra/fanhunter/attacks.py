"""An attack, its dodge and its damage. These are house rules (F25 to F31)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from potra import dice
from potra.errors import BadFaces, BadInput
from potra.fanhunter import house
from potra.fanhunter.attempts import UNADJUSTED, Adjustments, Roll, luck_cost, roll
from potra.fanhunter.checks import Check, Outcome, check, difficulty_number
from potra.fanhunter.sheet import Sheet
from potra.fanhunter.throws import Faces
from potra.fanhunter.weapons import Weapon, WeaponKind, means_bare_hands, parse_damage
from potra.limits import check_whole
from potra.names import fold

_LINKING_WORDS = {"de", "del", "con", "en", "el", "la", "los", "las", "a", "y", "with", "in", "of", "the", "and"}


@dataclass(frozen=True, slots=True)
class AttackPlan:
    """Every number of an attack, before any die is thrown. A master overrules one with `dataclasses.replace`.

    `damage` is the weapon's, and `bonus` the points added to it. `exploding` turns F1 and F2 on for its dice.
    """

    level: int
    difficulty: int
    damage: str = ""
    bonus: int = 0
    armour: int = 0
    defence_level: int = 0
    exploding: bool = False
    adjustments: Adjustments = UNADJUSTED

    def __post_init__(self) -> None:
        check_whole(self.level, "level", least=0)
        check_whole(self.defence_level, "level", least=0)
        check_whole(self.bonus, "modifier")
        check_whole(self.armour, "armour", least=0)
        object.__setattr__(self, "difficulty", difficulty_number(self.difficulty, self.adjustments))
        object.__setattr__(self, "damage", str(parse_damage(self.damage)))


@dataclass(frozen=True, slots=True)
class Attack:
    """An attack once thrown.

    `dodge` is the dodge that this attack set off, and `defence` the total that it met, from that or an earlier one.
    """

    plan: AttackPlan
    check: Check
    dodge: Roll | None
    defence: int | None
    hit: bool
    damage_roll: "dice.FreeRoll | None"
    damage: int
    pupas_left: int

    @property
    def total(self) -> int | None:
        """Return the attacker's total, or None with no throw."""
        return self.check.total

    @property
    def difficulty(self) -> int:
        """Return the difficulty that the attack had to reach, whatever the dodge."""
        return self.plan.difficulty

    @property
    def luck_spent(self) -> int:
        """Return the potra that the attacker spent."""
        return self.check.luck_spent


def plan_attack(
    attacker: Sheet,
    target: Sheet,
    weapon: Weapon | str | None = None,
    *,
    distance: str = "within",
    extra: bool = False,
    exploding: bool = False,
) -> AttackPlan:
    """Work out an attack's numbers from two sheets (F25, F28). With no `weapon` it is unarmed.

    `distance` matters only to a shot. An `extra` attack is thrown with Maestría or Precisión (F30).
    """
    used = _with_kind(attacker, weapon)
    if distance not in house.RANGES:
        raise BadInput("unknown_range", value=str(distance)[:40])
    shot = used.kind is WeaponKind.RANGED
    trait = house.SHOOTING_TRAIT if shot else house.MELEE_TRAIT
    return AttackPlan(
        level=extra_attack_level(attacker, used) if extra else attacker.level(trait),
        difficulty=house.shooting(distance) if shot else house.melee(target, str(used.kind)),
        damage=used.damage,
        bonus=0 if shot else attacker.level("Músculos") // 2,
        armour=target.armour,
        defence_level=target.defence,
        exploding=exploding,
    )


def extra_attack_level(attacker: Sheet, weapon: Weapon | str | None = None) -> int:
    """Return the level of the Maestría or Precisión that gives one more attack with that weapon, or 0 (F30).

    A skill that names a weapon, such as `Maestría (espadas)`, serves only for one that shares a word with it.
    """
    used = _with_kind(attacker, weapon)
    skills = ("precision",) if used.kind is WeaponKind.RANGED else ("maestria", "mastery")
    levels = [0]
    for trait in attacker.traits:
        skill, *speciality = _words(trait.name) or [""]
        unarmed = means_bare_hands(used.name) and means_bare_hands("".join(speciality))
        if skill in skills and (not speciality or unarmed or _share_a_word(speciality, _words(used.name))):
            levels.append(trait.level)
    return max(levels)


def attack(
    plan: AttackPlan,
    *,
    luck: int = 0,
    pool: int | None = None,
    dodge: int | None = None,
    dodge_pool: int | None = None,
    defence: int | None = None,
    pupas: int = 0,
    faces: Faces = dice.SYSTEM,
    dodge_faces: Faces = dice.SYSTEM,
    damage_faces: dice.Source | Sequence[int] | str = dice.SYSTEM,
) -> Attack:
    """Referee an attack on a target who has `pupas` left.

    `dodge` is the potra of a dodge that is thrown only if the attack would hit. Once one has been thrown, pass its
    total as `defence` for the rest of the round, and no other is (F27). Faces for a throw that never comes are refused.
    """
    check_whole(pupas, "counter")
    if defence is not None:
        check_whole(defence, "defence", least=0)
    elif dodge is not None:
        luck_cost(plan.defence_level, dodge, dodge_pool, UNADJUSTED)
    thrown = check(plan.level, plan.difficulty, luck=luck, pool=pool, adjustments=plan.adjustments, faces=faces)
    reached = thrown.outcome is Outcome.SUCCESS
    dodged = None
    if reached and defence is None and dodge is not None:
        dodged = roll(plan.defence_level, dodge, dodge_pool, UNADJUSTED, dodge_faces)
        defence = dodged.total
    else:
        _must_be_unused(dodge_faces, "dodge_not_thrown")
    hit = reached and (thrown.total or 0) >= (defence or 0)
    number, sides, points = parse_damage(plan.damage)
    rolled = None
    if hit and number:
        rolled = dice.roll(f"{number}d{'FH' if plan.exploding and sides == 6 else sides}", damage_faces)
    else:
        _must_be_unused(damage_faces, "damage_not_thrown")
    damage = max((rolled.total if rolled else 0) + points + plan.bonus - plan.armour, 0) if hit else 0
    return Attack(plan, thrown, dodged, defence if reached else None, hit, rolled, damage, pupas - damage)


def _with_kind(attacker: Sheet, weapon: Weapon | str | None) -> Weapon:
    used = weapon if isinstance(weapon, Weapon) else attacker.weapon(weapon)
    if used.kind is None:
        raise BadInput("weapon_without_kind", name=used.name, damage=used.damage)
    return used


def _words(name: str) -> list[str]:
    return [word for word in map(fold, re.split(r"[\s,;:/()\[\]-]+", name)) if word and word not in _LINKING_WORDS]


def _share_a_word(some: list[str], others: list[str]) -> bool:
    """Return whether the two have a word in common, in the singular or the plural."""
    return any(one.rstrip("es") == other.rstrip("es") for one in some for other in others)


def _must_be_unused(faces: object, reason: str) -> None:
    if isinstance(faces, Sequence) and faces:
        raise BadFaces(reason)
