"""The characters of a scene at a glance, as one viewer may see them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from potra.table.core.viewer import Viewer
from potra.table.models import Balance, Character


@dataclass(frozen=True)
class Member:
    """One character. Its `balances`, by kind, are None except for its player and the masters."""

    id: str
    name: str
    portrait: str
    npc: bool
    hidden: bool
    yours: bool
    balances: Mapping[str, int] | None


def members(viewer: Viewer, characters: Sequence[Character]) -> list[Member]:
    """Return characters that the viewer may know of, with their balances, in one query."""
    balances: dict[str, dict[str, int]] = {
        each.id: {} for each in characters if viewer.can_see_sheet(each.id) and not each.blank
    }
    for owner, kind, amount in Balance.objects.filter(character__in=balances).values_list(
        "character", "kind", "amount"
    ):
        balances[owner][kind] = amount
    return [
        Member(each.id, each.name, each.portrait, each.npc, each.hidden, each.id in viewer.plays, balances.get(each.id))
        for each in characters
    ]
