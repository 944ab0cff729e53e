"""The sums that are printed, each asked of the rules. Wounds are left out: they change after printing."""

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
    traits: tuple[str, ...]
    total: int
    cost: int


def skills(sheet: Sheet) -> list[Trait]:
    return [trait for trait in sheet.traits if not trait.is_characteristic]


def attack_skills(sheet: Sheet, named: Sequence[str]) -> list[Trait]:
    """The character's best skills among those `named`, or else among those that sound like fighting."""
    wanted = set(map(fold, named))

    def fights(name: str) -> bool:
        if wanted:
            return fold(name) in wanted
        return any(_FIGHTING.fullmatch(fold(word)) for word in re.split(r"[\s/(),-]+", name))

    found = [trait for trait in skills(sheet) if trait.level and fights(trait.name)]
    return sorted(found, key=lambda trait: -trait.level)[:MOST_ATTACK_SKILLS]


def weapons(sheet: Sheet) -> list[Weapon]:
    """Bare hands first."""
    unarmed = sheet.unarmed
    return [unarmed, *(each for each in sheet.weapons if each is not unarmed)]


def attack_totals(sheet: Sheet, skill: str | None, weapon: Weapon) -> tuple[int, int]:
    """With one sweet, and with two."""
    attempt = sheet.attempt(Kind.ATTACK, "DES", skill, modifiers=[weapon.modifier])
    return attempt.eat(1, bag=MAX_NUMBER).total, attempt.eat(2, bag=MAX_NUMBER).total


def defences(sheet: Sheet) -> list[Defence]:
    """The usual defence and, if that costs sweets, the one without the marked traits."""
    dodge = next((trait.name for trait in skills(sheet) if _DODGING.match(fold(trait.name))), None)
    usual = _defence(sheet, "DES", dodge)
    if not usual.cost:
        return [usual]
    return [usual, _defence(sheet, *(None if name in sheet.marked else name for name in ("DES", dodge)))]


def _defence(sheet: Sheet, characteristic: str | None = None, skill: str | None = None) -> Defence:
    attempt = sheet.attempt(Kind.DEFEND, characteristic, skill)
    cost = attempt.allowance(MAX_NUMBER).least
    return Defence(tuple(filter(None, (characteristic, skill))), attempt.eat(cost, bag=cost).total, cost)


def caps(bag: int, columns: int) -> list[tuple[str, int]]:
    """Left in the bag, and the most that may be eaten. A bag too big for `columns` gets round samples."""
    if half_bag(bag) > columns:
        step = next(
            first * 10**zeros for zeros in range(7) for first in (1, 2, 5) if first * 10**zeros * columns >= bag
        )
        return [(str(left), half_bag(left)) for left in (*range(step, bag, step), bag)]
    spans = [(list(lefts), most) for most, lefts in groupby(range(1, 2 * columns + 1), half_bag)]
    return [(f"{lefts[0]}–{lefts[-1]}", most) for lefts, most in spans]


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def level(trait: Trait | None) -> str:
    """With the star that marks fatigue on a sheet."""
    return f"{trait.level}{'*' * trait.marked}" if trait else "0"
