"""A Gominolas character's sheet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from potra.errors import BadInput, Notice
from potra.gominolas.actions import LEVELS, USUAL_MODIFIER, Attempt, Kind
from potra.gominolas.health import Health
from potra.limits import check_name_length, check_whole
from potra.names import check_distinct_traits, closest, fold

CHARACTERISTICS: Mapping[str, str] = MappingProxyType(
    {
        "FUE": "Fuerza",
        "CON": "Constitución",
        "DES": "Destreza",
        "PRE": "Presencia",
        "PER": "Percepción",
        "INT": "Inteligencia",
        "SUE": "Suerte",
    }
)

_ENGLISH = {
    "FUE": ("Strength", "STR"),
    "CON": ("Constitution",),
    "DES": ("Dexterity", "DEX"),
    "PRE": ("Presence",),
    "PER": ("Perception",),
    "INT": ("Intelligence",),
    "SUE": ("Luck",),
}
_BY_FOLD = {fold(name): code for code, full in CHARACTERISTICS.items() for name in (code, full, *_ENGLISH[code])}
_UNARMED = {fold(name) for name in ("Sin armas", "Sin arma", "Desarmado", "Desarmada", "Puños", "Unarmed", "Fists")}


def characteristic_named(name: str) -> str | None:
    """Return the three capitals for a characteristic's short or long name, in Spanish or English (G16)."""
    return _BY_FOLD.get(fold(name))


@dataclass(frozen=True, slots=True)
class Trait:
    """A characteristic, named by its three capitals however it was given, or a skill. `marked` is fatigue (G5)."""

    name: str
    level: int
    marked: bool = False

    def __post_init__(self) -> None:
        if not fold(check_name_length(self.name)):
            raise BadInput("trait_without_name")
        object.__setattr__(self, "name", characteristic_named(self.name) or self.name)
        if check_whole(self.level, "level") not in LEVELS:
            raise BadInput("level_out_of_range", name=self.name, level=self.level)

    @property
    def is_characteristic(self) -> bool:
        """Return whether it is one of the seven characteristics, and so no skill."""
        return self.name in CHARACTERISTICS


@dataclass(frozen=True, slots=True)
class Modifier:
    """A tool, a talent or a speciality, and what it adds to an action."""

    name: str
    value: int

    def __post_init__(self) -> None:
        check_name_length(self.name)
        check_whole(self.value, "modifier")


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon, written `+2/x3`: what it adds to an attack, and what multiplies its damage (G24)."""

    name: str
    modifier: int = 0
    multiplier: int = 1

    def __post_init__(self) -> None:
        check_name_length(self.name)
        check_whole(self.modifier, "modifier")
        check_whole(self.multiplier, "multiplier", least=1)


@dataclass(frozen=True, slots=True)
class Sheet:
    """A Gominolas character. `bag` is the sweets left. Counters, facts and notes take no part in actions."""

    name: str = ""
    traits: tuple[Trait, ...] = ()
    bag: int = 0
    modifiers: tuple[Modifier, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    counters: tuple[tuple[str, int], ...] = ()
    facts: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_name_length(self.name)
        check_whole(self.bag, "bag", least=0)
        check_distinct_traits(trait.name for trait in self.traits)

    @property
    def levels(self) -> dict[str, int]:
        """Return each trait's level, by name."""
        return {trait.name: trait.level for trait in self.traits}

    @property
    def marked(self) -> tuple[str, ...]:
        """Return the names of the traits that are marked for fatigue (G5)."""
        return tuple(trait.name for trait in self.traits if trait.marked)

    @property
    def luck_sweets(self) -> int:
        """Return the luck sweets that every game starts with, whatever was left of the last (G26)."""
        return self.level("SUE")

    @property
    def unarmed(self) -> Weapon:
        """Return bare hands: a weapon called “Sin armas”, “Puños” or the like, or else a nameless +0/x1 (G27)."""
        return next((weapon for weapon in self.weapons if fold(weapon.name) in _UNARMED), Weapon(""))

    def health(self, hit_points: int | None = None) -> Health:
        """Return the character's health with `hit_points` left, or else unhurt (G25)."""
        constitution = self.level("CON")
        return Health.unhurt(constitution) if hit_points is None else Health(constitution, hit_points)

    def trait(self, name: str) -> Trait | None:
        """Return the trait of that name, whatever its case, accents and spacing, or None."""
        wanted = fold(characteristic_named(check_name_length(name)) or name)
        return next((trait for trait in self.traits if fold(trait.name) == wanted), None)

    def level(self, name: str) -> int:
        """Return a trait's level, or 0 if the sheet lacks it (G9)."""
        trait = self.trait(name)
        return trait.level if trait else 0

    def hint(self, name: str) -> str | None:
        """Return a trait with a name close to `name`, when the sheet lacks that one."""
        if self.trait(name) or characteristic_named(name):
            return None
        near = closest(
            name, [*self.levels, *(CHARACTERISTICS[each] for each in self.levels if each in CHARACTERISTICS)]
        )
        return near and (characteristic_named(near) or near)

    def attempt(
        self,
        kind: Kind = Kind.ACT,
        characteristic: str | None = None,
        skill: str | None = None,
        *,
        modifiers: Iterable[int] = (),
        obligatory: int | None = None,
    ) -> Attempt:
        """Return an attempt with the levels and marks of the named traits.

        Leaving a marked one out saves its sweet (G13).
        """
        innate = self.trait(characteristic) if characteristic else None
        learnt = self.trait(skill) if skill else None
        if innate and not innate.is_characteristic:
            raise BadInput("not_a_characteristic", name=innate.name)
        if skill and characteristic_named(skill):
            raise BadInput("not_a_skill", name=skill)
        return Attempt(
            kind,
            innate.level if innate else 0,
            learnt.level if learnt else 0,
            tuple(modifiers),
            marks=sum(trait.marked for trait in (innate, learnt) if trait),
            obligatory=obligatory,
        )

    def warnings(self) -> tuple[Notice, ...]:
        """Return notices of missing characteristics, which count 0, and of rare modifiers (G2)."""
        found = [
            Notice("rare_modifier", {"name": each.name, "value": each.value})
            for each in self.modifiers
            if each.value > USUAL_MODIFIER
        ]
        if missing := tuple(code for code in CHARACTERISTICS if code not in self.levels):
            found.append(Notice("missing_characteristics", {"names": missing}))
        return tuple(found)
