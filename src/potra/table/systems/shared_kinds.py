"""The kinds of entry that every game has, besides those of `sheet_changes`."""

from dataclasses import asdict
from typing import Any, TypedDict

from potra import dice
from potra.table.core.entry_kind import Empty, EntryContext, EntryKind, keys_only_if, no_details
from potra.table.core.replay import Replay


class FreeRollResult(TypedDict):
    """What a free roll came to, which everyone who sees it may read."""

    notation: str
    parts: list[str | dict[str, Any]]
    total: int


class FreeRollFacts(FreeRollResult):
    """A free roll. Its expression is kept without the comment, since people's words stay out of the record."""

    expression: str
    throws: list[int]
    rules: int


class AmountFacts(TypedDict):
    """A kind of balance, and what was added to it or what it was set to."""

    resource: str
    amount: int


def free_roll_result(roll: dice.FreeRoll) -> FreeRollResult:
    """Return a roll's result as it is stored."""
    parts = [part if isinstance(part, str) else asdict(part) for part in roll.parts]
    return {"notation": roll.notation, "parts": parts, "total": roll.total}


def _view_free_roll(context: EntryContext[FreeRollFacts]) -> dict[str, object]:
    return keys_only_if(FreeRollResult, context.facts)


def _replay_free_roll(replay: Replay[FreeRollFacts]) -> None:
    replay.agree(replay.facts, **free_roll_result(dice.roll(replay.facts["expression"], replay.facts["throws"])))


def _view_amount(context: EntryContext[AmountFacts]) -> dict[str, object]:
    return keys_only_if(AmountFacts, context.facts, context.sees_sheet)


def _replay_award(replay: Replay[AmountFacts]) -> None:
    replay.spends(replay.character, replay.facts["resource"], -replay.facts["amount"])


POST = EntryKind("post", Empty, no_details)
FREE_ROLL = EntryKind("free_roll", FreeRollFacts, _view_free_roll, annullable=True, replay=_replay_free_roll)
OPENING = EntryKind("opening", Empty, no_details, bookkeeping=True, paperwork="own")
AWARD = EntryKind("award", AmountFacts, _view_amount, replay=_replay_award, bookkeeping=True, paperwork="own")
CORRECTION = EntryKind("correction", AmountFacts, _view_amount, bookkeeping=True, paperwork="own")
CANCELLATION = EntryKind("cancellation", Empty, no_details, paperwork="own")
DECLINING = EntryKind("declining", Empty, no_details, paperwork="own")
ANNULMENT = EntryKind("annulment", Empty, no_details)
