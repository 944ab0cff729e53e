"""Luck sweets (G26)."""

from dataclasses import dataclass

from potra.errors import Refusal
from potra.gominolas.actions import Outcome
from potra.gominolas.health import Health
from potra.limits import check_whole


@dataclass(frozen=True, slots=True)
class Lucky:
    """A success bought with a luck sweet. It has no total, and takes nothing from the bag."""

    luck_left: int

    @property
    def outcome(self) -> Outcome:
        """Return success, which a luck sweet always gives."""
        return Outcome.SUCCESS

    @property
    def category(self) -> int:
        """Return 0, since there is no total to give a margin."""
        return 0


@dataclass(frozen=True, slots=True)
class Luck:
    """The luck sweets `left`, and the moment at which one is wanted. `Sheet.luck_sweets` is what a game starts with."""

    left: int
    in_combat: bool = False
    retry: bool = False
    health: Health | None = None

    def __post_init__(self) -> None:
        check_whole(self.left, "counter", least=0)

    @property
    def usable(self) -> bool:
        """Return whether a luck sweet may be eaten now, so that a form can offer one."""
        try:
            self.eat()
        except Refusal:
            return False
        return True

    def eat(self) -> Lucky:
        """Spend a luck sweet and return the success, or raise the refusal that says why not."""
        if self.health:
            self.health.require_conscious()
        if self.in_combat:
            raise Refusal("no_luck_in_combat")
        if self.retry:
            raise Refusal("no_luck_on_retry")
        if not self.left:
            raise Refusal("no_luck_left")
        return Lucky(self.left - 1)
