"""Weapons: their kind and their damage dice. These are house rules (F25, F28, F29)."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from potra.errors import BadInput, TooLarge
from potra.limits import check_name_length
from potra.names import fold

MAX_DAMAGE_DICE = MAX_DAMAGE_SIDES = 100

_DAMAGE = re.compile(r"([0-9]{0,6})d([0-9]{1,6})([-+][0-9]{1,6})?|([-+]?[0-9]{1,6})?")
_BARE_HANDS = re.compile(
    r"punos?|punetazos?|manos(?:desnudas)?|sinarmas?|desarmad[oa]|artesmarciales|fists?|punch|unarmed|barehands"
)


class WeaponKind(StrEnum):
    """How a weapon attacks: at a distance, or in melee with one of three sizes."""

    RANGED = "ranged"
    SHORT = "short"
    LONG = "long"
    HUGE = "huge"


class Damage(NamedTuple):
    """Damage notation as numbers: `2d6+1` is 2 dice of 6 sides, and 1 point."""

    dice: int
    sides: int
    points: int

    def __str__(self) -> str:
        if not self.dice:
            return str(self.points or "")
        return f"{self.dice}d{self.sides}" + (f"{self.points:+}" if self.points else "")


def parse_damage(text: str) -> Damage:
    """Read `2d6`, `D6 + 2`, a fixed `3`, or nothing at all."""
    found = _DAMAGE.fullmatch(fold(text[:40]).replace("−", "-").replace("–", "-"))
    if not found or len(text) > 40 or (found[2] and int(found[2]) < 2):
        raise BadInput("not_damage", value=text[:40])
    dice, sides = (int(found[1] or 1), int(found[2])) if found[2] else (0, 6)
    if dice > MAX_DAMAGE_DICE or sides > MAX_DAMAGE_SIDES:
        raise TooLarge("damage_too_large", dice=MAX_DAMAGE_DICE, sides=MAX_DAMAGE_SIDES)
    return Damage(dice, sides, int(found[3] or found[4] or 0))


def means_bare_hands(name: str) -> bool:
    """Return whether a name such as `Puños` or `Unarmed` stands for fighting with no weapon."""
    return bool(_BARE_HANDS.fullmatch(fold(name)))


@dataclass(frozen=True, slots=True)
class Weapon:
    """A name, damage such as `1d6+2`, and a kind. With no `kind` it cannot attack until someone says which it is."""

    name: str
    damage: str = ""
    kind: WeaponKind | None = None

    def __post_init__(self) -> None:
        if not fold(check_name_length(self.name)):
            raise BadInput("weapon_without_name")
        if self.kind is not None and self.kind not in tuple(WeaponKind):
            raise BadInput("unknown_weapon_kind", value=str(self.kind)[:40])
        kind = self.kind or (WeaponKind.SHORT if means_bare_hands(self.name) else None)
        object.__setattr__(self, "kind", kind and WeaponKind(kind))
        object.__setattr__(self, "damage", str(parse_damage(self.damage)))


BARE_HANDS = Weapon("Puños")
