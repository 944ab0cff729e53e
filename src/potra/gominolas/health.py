"""Hit points, wounds, unconsciousness and death (G13, G25)."""

from dataclasses import dataclass, replace
from enum import StrEnum

from potra.errors import Refusal
from potra.gominolas.actions import LEVELS, Attempt, Kind
from potra.limits import MAX_NUMBER, check_whole


class Condition(StrEnum):
    """How badly hurt a character is."""

    WELL = "well"
    WOUNDED = "wounded"
    BADLY_WOUNDED = "badly_wounded"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


@dataclass(frozen=True, slots=True)
class WoundStep:
    """The hit points, from `highest` down to `lowest`, at which a living character is in `condition`."""

    condition: Condition
    highest: int
    lowest: int
    penalty: int = 0


@dataclass(frozen=True, slots=True)
class Health:
    """A character's CON and the hit `points` left. `Health.unhurt(constitution)` starts with all of them."""

    constitution: int
    points: int

    def __post_init__(self) -> None:
        check_whole(self.points, "counter")
        if check_whole(self.constitution, "characteristic") not in LEVELS:
            raise Refusal("out_of_range", what="characteristic", level=self.constitution)

    @classmethod
    def unhurt(cls, constitution: int) -> "Health":
        """Return full health for that CON."""
        return cls(constitution, cls(constitution, 0).full)

    @property
    def full(self) -> int:
        """Return the hit points of an unhurt character."""
        return 14 + 4 * self.constitution

    @property
    def dead_at(self) -> int:
        """Return the hit points at or below which the character is dead."""
        return -(7 + 2 * self.constitution)

    @property
    def steps(self) -> tuple[WoundStep, ...]:
        """Return the wound steps, from full health down to the last point before death."""
        return (
            WoundStep(Condition.WELL, max(self.full, self.points), 11),
            WoundStep(Condition.WOUNDED, 10, 6, -1),
            WoundStep(Condition.BADLY_WOUNDED, 5, 1, -3),
            WoundStep(Condition.UNCONSCIOUS, 0, self.dead_at + 1),
        )

    @property
    def condition(self) -> Condition:
        """Return the condition that the hit points left put the character in."""
        return next((step.condition for step in self.steps if self.points >= step.lowest), Condition.DEAD)

    @property
    def penalty(self) -> int:
        """Return what wounds add to every action, attack and defence: 0 or less."""
        return next((step.penalty for step in self.steps if self.points >= step.lowest), 0)

    @property
    def can_act(self) -> bool:
        """Return whether the character is alive and conscious."""
        return self.condition not in (Condition.UNCONSCIOUS, Condition.DEAD)

    def require_conscious(self) -> None:
        """Raise the refusal `cannot_act` if the character is unconscious or dead."""
        if not self.can_act:
            raise Refusal("cannot_act", condition=self.condition)

    def hurt(self, damage: int) -> "Health":
        """Return the health left after `damage`."""
        # A great category times a great multiplier may pass the limit for numbers, and must still kill.
        check_whole(min(damage, MAX_NUMBER), "counter", least=0)
        return replace(self, points=max(self.points - damage, -MAX_NUMBER))

    def heal(self, points: int) -> "Health":
        """Return the health with `points` more, up to full. The rules leave who heals, and how much, to the master."""
        healed = min(self.points + check_whole(points, "counter", least=0), self.full)
        return replace(self, points=max(self.points, healed))

    def apply(self, attempt: Attempt) -> Attempt:
        """Return `attempt` as this character can make it, with the penalty as its last modifier.

        Someone unconscious can only defend, with the modifiers alone and no sweets. The dead do nothing.
        """
        if self.condition is Condition.UNCONSCIOUS and attempt.kind is Kind.DEFEND:
            return Attempt(Kind.DEFEND, modifiers=attempt.modifiers, unconscious=True)
        self.require_conscious()
        return attempt.plus(self.penalty)
