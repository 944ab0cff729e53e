"""The numbers printed on cards, each worked out by the rules. Wounds are left out: they change after printing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from potra.gominolas import Kind, Sheet, Trait, Weapon, half_bag
from potra.limits import MAX_NUMBER
from potra.names import fold

MOST_ATTACK_SKILLS = 3

# Skills have free names, so these are a guess. A card always has a column for any other skill too.
_FIGHTING = re.compile(
    r"(pelea|lucha|combat|ataque|esgrima|boxeo|mele|dispar|punteria|marcial|espada|cuchill|pistol|lanzar|lanzamiento"
    r"|arrojar|arquer|brawl|fight|attack|fenc|boxing|wrestl|shoot|marksman|firearm|weapon|martial|sword|knife|archery"
    r"|throw|unarmed).*|armas?|arcos?|tiro|cuerpo|guns?|bows?"
)
_DODGING = re.compile(r"esquiv|dodg")


@dataclass(frozen=True, slots=True)
class Defence:
    """A defence to print: the traits that it uses, its total, and its `cost` in obligatory sweets."""

    traits: tuple[str, ...]
    total: int
    cost: int


def skills(sheet: Sheet) -> list[Trait]:
    """Return the traits that are not characteristics."""
    return [trait for trait in sheet.traits if not trait.is_characteristic]


def attack_skills(sheet: Sheet, named: Sequence[str]) -> list[Trait]:
    """Return the character's best skills among those `named`, or else among those that sound like fighting."""
    wanted = set(map(fold, named))

    def fights(name: str) -> bool:
        if wanted:
            return fold(name) in wanted
        return any(_FIGHTING.fullmatch(fold(word)) for word in re.split(r"[\s/(),-]+", name))

    found = [trait for trait in skills(sheet) if trait.level and fights(trait.name)]
    return sorted(found, key=lambda trait: -trait.level)[:MOST_ATTACK_SKILLS]


def weapons(sheet: Sheet) -> list[Weapon]:
    """Return the character's weapons, with bare hands first."""
    unarmed = sheet.unarmed
    return [unarmed, *(each for each in sheet.weapons if each is not unarmed)]


def attack_totals(sheet: Sheet, skill: str | None, weapon: Weapon) -> tuple[int, int]:
    """Return an attack's total with one sweet, and with two."""
    attempt = sheet.attempt(Kind.ATTACK, "DES", skill, modifiers=[weapon.modifier])
    return attempt.eat(1, bag=MAX_NUMBER).total, attempt.eat(2, bag=MAX_NUMBER).total


def defences(sheet: Sheet) -> list[Defence]:
    """Return the usual defence and, if that costs sweets, the one without the marked traits."""
    dodge = next((trait.name for trait in skills(sheet) if _DODGING.match(fold(trait.name))), None)
    usual = _defence(sheet, "DES", dodge)
    if not usual.cost:
        return [usual]
    return [usual, _defence(sheet, *(None if name in sheet.marked else name for name in ("DES", dodge)))]


def _defence(sheet: Sheet, characteristic: str | None = None, skill: str | None = None) -> Defence:
    attempt = sheet.attempt(Kind.DEFEND, characteristic, skill)
    cost = attempt.allowance(MAX_NUMBER).least
    return Defence(tuple(filter(None, (characteristic, skill))), attempt.eat(cost, bag=cost).total, cost)


def half_bag_table(bag: int, columns: int) -> list[tuple[str, int]]:
    """Return pairs of the sweets left and the most that may be eaten.

    A bag too big for `columns` gets round samples.
    """
    if half_bag(bag) > columns:
        step = next(
            first * 10**zeros for zeros in range(7) for first in (1, 2, 5) if first * 10**zeros * columns >= bag
        )
        return [(str(left), half_bag(left)) for left in (*range(step, bag, step), bag)]
    spans = [(list(lefts), most) for most, lefts in groupby(range(1, 2 * columns + 1), half_bag)]
    return [(f"{lefts[0]}–{lefts[-1]}", most) for lefts, most in spans]


def number(value: int) -> str:
    """Return `value` with a typographic minus."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    """Return `value` with a plus or a typographic minus."""
    return f"{value:+}".replace("-", "−")


def level(trait: Trait | None) -> str:
    """Return a trait's level, with the star that marks fatigue, or `0` for no trait."""
    return f"{trait.level}{'*' * trait.marked}" if trait else "0"
