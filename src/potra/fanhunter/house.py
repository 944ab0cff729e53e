"""House suggestions. They are one table's customs and no part of the rules: offer them, and let the master overrule."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from potra.fanhunter.attempts import Adjustments
from potra.fanhunter.sheet import Sheet
from potra.limits import check_whole

__all__ = [
    "RANGES",
    "WEAPONS",
    "acting_order",
    "innate_level",
    "melee",
    "shooting",
    "starting_pool",
]

MELEE_TRAIT = "Combate"
SHOOTING_TRAIT = "Disparo"

WEAPONS: Mapping[str, int] = MappingProxyType({"short": 3, "long": 4, "huge": 5})
"""What the target's Reflejos is multiplied by, for each size of weapon."""

RANGES: Mapping[str, int] = MappingProxyType({"below": 8, "within": 12, "beyond": 18})
"""The difficulty of a shot, by where the target stands against the weapon's range."""

INNATE = Adjustments(divide=2)
"""Rolls an attribute as an innate skill that the sheet does not list."""


def melee(target: Sheet, weapon: str) -> int:
    """Return the difficulty of hitting `target` with Combate. It is 1, the least there is, for one with no Reflejos."""
    return max(target.level("Reflejos") * _one_of(WEAPONS, weapon), 1)


def shooting(distance: str) -> int:
    """Return the difficulty of a shot with Disparo."""
    return _one_of(RANGES, distance)


def innate_level(attribute: int) -> int:
    """Return an innate skill's starting level: half its attribute's, rounded down."""
    return INNATE.dice(check_whole(attribute, "level", least=0))


def starting_pool(sheet: Sheet) -> int:
    """Return a new character's potra: three times their Empatía."""
    return sheet.level("Empatía") * 3


def acting_order(sheets: Sequence[Sheet]) -> tuple[int, ...]:
    """Return the sheets' indices, from the highest Reflejos down. Those who tie keep the order that they came in."""
    return tuple(sorted(range(len(sheets)), key=lambda index: -sheets[index].level("Reflejos")))


def _one_of(table: Mapping[str, int], name: str) -> int:
    if name not in table:
        raise ValueError(f"{name!r} is not one of {', '.join(table)}")
    return table[name]
