"""What Fanhunter's commands and buttons offer: traits, difficulties and amounts of potra."""

from collections.abc import Sequence
from fractions import Fraction

from django.utils.translation import gettext as _

from potra import wording
from potra.fanhunter import ATTRIBUTES, DIFFICULTIES
from potra.table.fanhunter.attempts import RollTerms
from potra.table.models import Character
from potra.table.systems.registry import FANHUNTER
from potra.wording.fanhunter import dice_count
from potra.wording.odds import percent


def traits(characters: Sequence[Character]) -> list[tuple[str, str]]:
    """Return the traits that any of them has, the attributes first. For one character, with their levels."""
    found = {each.name: each.level for who in characters for each in FANHUNTER.sheet_of(who).traits}
    names = sorted(found, key=lambda name: name not in ATTRIBUTES)
    return [(f"{name} {found[name]}" if len(characters) == 1 else name, name) for name in names]


def difficulties() -> list[tuple[str, int]]:
    """Return the named difficulties."""
    return [(wording.difficulty_label(each), each) for each in DIFFICULTIES.values()]


def potra(terms: RollTerms, by_luck: Sequence[Fraction] | None = None) -> list[tuple[str, int]]:
    """Return each amount of potra that may be spent. Its label starts with it, and has its odds if they are known."""
    return [
        (
            f"{luck} · {percent(by_luck[luck]) if by_luck and luck < len(by_luck) else dice_count(terms.dice + luck)}",
            luck,
        )
        for luck in range(terms.spendable + 1)
    ]


def how_much(terms: RollTerms) -> str:
    """Return the question that the amounts of potra answer."""
    if not terms.dice:
        return _("You have no dice for that, so it fails automatically.")
    said = {"dice": dice_count(terms.dice), "pool": terms.pool}
    return _("%(dice)s. You have %(pool)s potra: how much do you add?") % said
