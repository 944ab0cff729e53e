"""Whose potra may be spent (F13, F18)."""

from dataclasses import dataclass

from potra.errors import BadInput, Refusal
from potra.limits import check_whole


@dataclass(frozen=True, slots=True)
class Team:
    """The one who throws and, *en peña*, those who help. What helpers add is the master's dice modifier."""

    thrower: str
    helpers: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len({self.thrower, *self.helpers}) <= len(self.helpers):
            raise BadInput("twice_in_team")

    def spend(self, spender: str, luck: int) -> int:
        """Return `luck` if `spender` may announce it. Potra is the thrower's alone: never given, never lent."""
        if check_whole(luck, "luck", least=0) and spender != self.thrower:
            raise Refusal("not_your_luck")
        return luck
