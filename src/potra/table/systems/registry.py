"""The game systems, and every kind of entry."""

from typing import Any

from potra.table.core.entry_kind import EntryContext, EntryKind, EntryView, System, allow
from potra.table.fanhunter import kinds as fanhunter
from potra.table.gominolas import action_kinds as gominolas
from potra.table.gominolas import fight_kinds, organising_kinds
from potra.table.models import Game
from potra.table.systems import sheet_changes

SYSTEMS: dict[str, System[Any]] = {"fanhunter": fanhunter.SYSTEM, "gominolas": gominolas.SYSTEM}


def system_of(game: Game) -> System[Any]:
    return SYSTEMS[game.system]


def _amount(context: EntryContext) -> EntryView:
    return allow(context.facts, context.viewer.can_see_sheet(context.entry.character_id), "resource", "amount")


KINDS: dict[str, EntryKind] = {
    "post": EntryKind(),
    "free_roll": EntryKind(lambda context: allow(context.facts, True, "notation", "parts", "total"), annullable=True),
    "opening": EntryKind(),
    "award": EntryKind(_amount),
    "correction": EntryKind(_amount),
    "cancellation": EntryKind(),
    "declining": EntryKind(),
    "annulment": EntryKind(),
    **sheet_changes.KINDS,
    **fanhunter.KINDS,
    **gominolas.KINDS,
    **fight_kinds.KINDS,
    **organising_kinds.KINDS,
}
