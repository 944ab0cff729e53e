"""A Fanhunter character's sheet."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from potra.errors import BadInput, Notice
from potra.fanhunter.weapons import BARE_HANDS, Weapon, means_bare_hands
from potra.limits import check_name_length, check_whole
from potra.names import check_distinct_traits, closest, fold

ATTRIBUTES = ("Combate", "Disparo", "Músculos", "Reflejos", "Neuronas", "Agallas", "Carisma", "Empatía")
STARTING_POINTS = 20
STARTING_LEVELS = range(1, 6)
ARMOUR_NAMES = ("armadura", "armour", "armor")
PUPAS_NAMES = ("pupas", "pupa", "wounds")
"""What the counter of pupas may be called, folded. On a sheet with several, the earliest name here wins."""

_BY_FOLD = {fold(name): name for name in ATTRIBUTES}


def pupas_among(counters: Iterable[str]) -> str | None:
    """Return which of the counters' names is that of the pupas, or None."""
    names = {fold(name): name for name in counters}
    return next((names[each] for each in PUPAS_NAMES if each in names), None)


class TraitKind(StrEnum):
    """The part of a sheet that a trait belongs to."""

    ATTRIBUTE = "attribute"
    SKILL = "skill"
    POWER = "power"


@dataclass(frozen=True, slots=True)
class Trait:
    """A name and a level. One of the eight attributes gets its proper spelling and kind, however it was given."""

    name: str
    level: int
    kind: TraitKind = TraitKind.SKILL

    def __post_init__(self) -> None:
        check_whole(self.level, "level", least=0)
        folded = fold(check_name_length(self.name))
        if not folded:
            raise BadInput("trait_without_name")
        if folded in _BY_FOLD:
            object.__setattr__(self, "name", _BY_FOLD[folded])
            object.__setattr__(self, "kind", TraitKind.ATTRIBUTE)


@dataclass(frozen=True, slots=True)
class Sheet:
    """A Fanhunter character.

    `pool` is the potra left, of `full_pool` if the sheet says. The pupas left are one of the `counters`, of
    `full_pupas` if the sheet says. Other counters, facts and notes take no part in rolls.
    """

    name: str = ""
    traits: tuple[Trait, ...] = ()
    pool: int = 0
    full_pool: int | None = None
    counters: tuple[tuple[str, int], ...] = ()
    facts: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    full_pupas: int | None = None

    def __post_init__(self) -> None:
        check_name_length(self.name)
        check_whole(self.pool, "pool", least=0)
        if self.full_pool is not None:
            check_whole(self.full_pool, "pool", least=0)
        if self.full_pupas is not None:
            check_whole(self.full_pupas, "pupas", least=1)
            if not self.pupas_counter:
                object.__setattr__(self, "counters", (*self.counters, ("Pupas", self.full_pupas)))
        check_distinct_traits(weapon.name for weapon in self.weapons)
        check_distinct_traits(trait.name for trait in self.traits)

    @property
    def levels(self) -> dict[str, int]:
        """Return each trait's level, by name."""
        return {trait.name: trait.level for trait in self.traits}

    @property
    def armour(self) -> int:
        """Return the level of Armadura (F28)."""
        return max(map(self.level, ARMOUR_NAMES))

    @property
    def defence(self) -> int:
        """Return the level of Defensa, which a dodge is thrown with (F26)."""
        return max(map(self.level, ("Defensa", "Defence", "Defense")))

    @property
    def pupas_counter(self) -> str | None:
        """Return the name of the counter that holds the pupas, if there is one."""
        return pupas_among(name for name, _count in self.counters)

    @property
    def pupas(self) -> int:
        """Return the pupas left. A sheet that states none counts down from 0 (F31)."""
        return dict(self.counters).get(self.pupas_counter or "", 0)

    def weapon(self, name: str | None = None) -> Weapon:
        """Return the weapon of that name, whatever its case, accents and spacing. No name means bare hands (F29)."""
        wanted = fold(check_name_length(name or ""))
        found = next((each for each in self.weapons if fold(each.name) == wanted), None)
        if not found and (not wanted or means_bare_hands(wanted)):
            found = next((each for each in self.weapons if means_bare_hands(each.name)), BARE_HANDS)
        if not found:
            raise BadInput("no_such_weapon", name=name, names=tuple(each.name for each in self.weapons))
        return found

    def trait(self, name: str) -> Trait | None:
        """Return the trait of that name, whatever its case, accents and spacing, or None."""
        wanted = fold(check_name_length(name))
        return next((trait for trait in self.traits if fold(trait.name) == wanted), None)

    def level(self, name: str) -> int:
        """Return a trait's level, or 0 if the sheet lacks it: there is no falling back on an attribute (F7)."""
        trait = self.trait(name)
        return trait.level if trait else 0

    def hint(self, name: str) -> str | None:
        """Return a trait with a name close to `name`, when the sheet lacks that one."""
        return None if self.trait(name) else closest(name, self.levels)

    def warnings(self, usual_points: int = STARTING_POINTS) -> tuple[Notice, ...]:
        """Return a notice for each way in which the attributes are unlike a new character's.

        Non-player characters often are, so this is never a refusal.
        """
        levels = {trait.name: trait.level for trait in self.traits if trait.name in ATTRIBUTES}
        found = [
            Notice("unusual_attribute", {"name": name, "level": level})
            for name, level in levels.items()
            if level not in STARTING_LEVELS
        ]
        if missing := tuple(name for name in ATTRIBUTES if name not in levels):
            found.append(Notice("missing_attributes", {"names": missing}))
        elif (points := sum(levels.values())) != usual_points:
            found.append(Notice("unusual_points", {"points": points, "usual": usual_points}))
        return tuple(found)
