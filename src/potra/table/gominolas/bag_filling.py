"""Filling bags from pequis (G14, G15)."""

from dataclasses import dataclass
from fractions import Fraction

from potra.gominolas import bag_for
from potra.table.models import Balance, Game
from potra.table.models.organising import Recipe
from potra.table.models.record import COUNTER

PEQUIS = COUNTER + "Pequis"
# The entries that fill a bag before anyone has played with it.
FIRST_FILLS = ("opening", "roster")


@dataclass(frozen=True)
class Filling:
    """How bags are filled: base + pequis × ratio (G15)."""

    ratio: Fraction = Fraction(1)
    base: int = 0

    def bag(self, pequis: int, given: int | None = None) -> int:
        """Return the sweets for those pequis, or the bag `given` outright. Refuses numbers that are out of range."""
        return bag_for(pequis, ratio=self.ratio, base=self.base, given=given)

    @property
    def typed_ratio(self) -> str:
        """The ratio as text: a decimal where a short one is exact, and otherwise a fraction."""
        decimal = f"{float(self.ratio):.4f}".rstrip("0").rstrip(".")
        return decimal if Fraction(decimal) == self.ratio else str(self.ratio)


def filling_of(game: Game) -> Filling:
    """Return the game's saved filling, or the default one."""
    recipe = Recipe.objects.filter(game=game).first()
    return Filling(Fraction(recipe.ratio), recipe.base) if recipe else Filling()


def save_filling(game: Game, filling: Filling) -> None:
    """Save the game's filling."""
    Recipe.objects.update_or_create(game=game, defaults={"ratio": str(filling.ratio), "base": filling.base})


def by_pequis_kind(game: Game, amounts: dict[str, int]) -> dict[str, dict[str, int]]:
    """Group amounts by the name of each character's pequis counter, however its sheet spelt it."""
    counters = Balance.objects.filter(character__game=game, kind__iexact=PEQUIS)
    kinds = dict(counters.values_list("character_id", "kind"))
    grouped: dict[str, dict[str, int]] = {}
    for each, amount in amounts.items():
        grouped.setdefault(kinds.get(each, PEQUIS), {})[each] = amount
    return grouped
