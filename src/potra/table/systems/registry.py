"""The game systems, and every kind of entry."""

from typing import Any

from potra.table.core.entry_kind import Glance, Kind, Seen, System, allow
from potra.table.fanhunter import kinds as fanhunter
from potra.table.gominolas import action_kinds as gominolas
from potra.table.gominolas import fight_kinds, organising_kinds
from potra.table.models import Game
from potra.table.systems import sheet_changes

SYSTEMS: dict[str, System[Any]] = {"fanhunter": fanhunter.SYSTEM, "gominolas": gominolas.SYSTEM}


def system_of(game: Game) -> System[Any]:
    return SYSTEMS[game.system]


def _amount(glance: Glance) -> Seen:
    return allow(glance.facts, glance.viewer.knows(glance.entry.character_id), "resource", "amount")


KINDS: dict[str, Kind] = {
    "post": Kind(),
    "free_roll": Kind(lambda glance: allow(glance.facts, True, "notation", "parts", "total"), annullable=True),
    "opening": Kind(),
    "award": Kind(_amount),
    "correction": Kind(_amount),
    "cancellation": Kind(),
    "declining": Kind(),
    "annulment": Kind(),
    **sheet_changes.KINDS,
    **fanhunter.KINDS,
    **gominolas.KINDS,
    **fight_kinds.KINDS,
    **organising_kinds.KINDS,
}
