"""What an attack does to a defence (G20, G24)."""

from dataclasses import dataclass

from potra.gominolas.actions import Verdict
from potra.limits import check_whole


@dataclass(frozen=True, slots=True)
class Blow:
    """An attack's total against a defence's, with the weapon's multiplier."""

    attack: int
    defence: int
    multiplier: int = 1

    @property
    def category(self) -> int | None:
        """Return the margin of the hit, or None on a miss. A tie hits, at category 0."""
        return Verdict(self.attack, self.defence).category

    @property
    def hit(self) -> bool:
        """Return whether the attack reaches the defence."""
        return self.category is not None

    @property
    def damage(self) -> int:
        """Return the hit points lost: category × multiplier, 1 at category 0, and 0 on a miss."""
        category = self.category
        return 0 if category is None else category * self.multiplier or 1


def damage(attack: int, defence: int, *, multiplier: int = 1) -> Blow:
    """Return the blow that an attack's total makes against a defence's. Unarmed, the multiplier is 1."""
    return Blow(
        check_whole(attack, "attack"), check_whole(defence, "defence"), check_whole(multiplier, "multiplier", least=1)
    )
