"""Standing orders: what a player lets a deadline, or the master, spend and do for them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from django.utils.translation import gettext as _

from potra.limits import check_whole
from potra.table.core.command import command
from potra.table.core.conflicts import merge
from potra.table.core.errors import Forbidden
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.models import Character
from potra.table.models.waiting import StandingOrder

InFight = Literal["dodge", "attack"]


@dataclass(frozen=True)
class Order:
    """A standing order: up to `luck` on each roll, never leaving the pool below `keep`, and what to do `in_fight`."""

    luck: int = 0
    keep: int = 0
    in_fight: str = "dodge"

    def allows(self, pool: int) -> int:
        """Return how much of that pool may be spent on one roll."""
        return max(min(self.luck, pool - self.keep), 0)


def order_of(viewer: Viewer, character: Character) -> Order:
    """Return the order that the character's present player gave, or one that spends nothing."""
    viewer.must_see_sheet(character.id)
    given = StandingOrder.objects.filter(character=character, seat__characters=character).first()
    return Order(given.luck, given.keep, given.in_fight) if given else Order()


@command(Character, system="fanhunter")
def give_order(
    recorder: Recorder,
    character: Character,
    luck: int,
    *,
    keep: int = 0,
    in_fight: InFight | None = None,
    opened: Mapping[str, Any] | None = None,
) -> Character:
    """Set the standing order. With `opened`, what its form began with, only what was changed is saved."""
    if character.id not in recorder.viewer.plays:
        raise Forbidden(_("Only a character's own player can give its standing order."))
    current = asdict(order_of(recorder.viewer, character))
    start = current | dict(opened or {})
    amounts = check_whole(luck, "luck", least=0), check_whole(keep, "keep", least=0)
    mine = asdict(Order(*amounts, in_fight or start["in_fight"]))
    order = {"seat": recorder.viewer.seat, **merge(start, mine, current)}
    StandingOrder.objects.update_or_create(character=character, defaults=order)
    recorder.notify(audience=frozenset([character.id]))
    return character
