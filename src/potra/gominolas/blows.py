"""What an attack does to a defence (G20, G24)."""

from dataclasses import dataclass

from potra.gominolas.actions import Verdict
from potra.limits import whole


@dataclass(frozen=True, slots=True)
class Blow:
    attack: int
    defence: int
    multiplier: int = 1

    @property
    def category(self) -> int | None:
        """None on a miss. A tie hits, at category 0."""
        return Verdict(self.attack, self.defence).category

    @property
    def hit(self) -> bool:
        return self.category is not None

    @property
    def damage(self) -> int:
        """Category × multiplier, and 1 at category 0."""
        category = self.category
        return 0 if category is None else category * self.multiplier or 1


def damage(attack: int, defence: int, *, multiplier: int = 1) -> Blow:
    """Set an attack's total against a defence's. Unarmed, the multiplier is 1."""
    return Blow(whole(attack, "attack"), whole(defence, "defence"), whole(multiplier, "multiplier", least=1))
