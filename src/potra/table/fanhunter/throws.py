"""What every Fanhunter roll stores, who sees what of it, and how it is replayed.

Dice are thrown in the open. What lies behind their number (level, adjustments and potra) is for the character's
player and the masters.
"""

from dataclasses import asdict
from typing import Any, NotRequired, TypedDict, cast

from potra.fanhunter import Adjustments, Roll
from potra.fanhunter.attempts import roll
from potra.table.core.entry_kind import only_if
from potra.table.core.replay import Replay, require
from potra.table.models.record import POTRA


class StoredAdjustments(TypedDict):
    """The library's `Adjustments`, as JSON."""

    divide: int
    modifier: int
    divide_total: int
    plain: bool


class TraitFacts(TypedDict):
    """What a character is asked to roll."""

    trait: str
    adjustments: StoredAdjustments


class ThrowFacts(TraitFacts):
    """All that is needed to referee one character's throw again. An automatic failure has no dice and no total."""

    level: int
    dice: list[list[int]]
    total: int | None
    luck_spent: int
    luck_left: int
    by_master: bool
    by_deadline: bool
    real_dice: NotRequired[bool]


class TraitView(TypedDict):
    """What a viewer sees of `TraitFacts`."""

    trait: str
    adjustments: StoredAdjustments | None


class ThrowView(TraitView):
    """What a viewer sees of `ThrowFacts`."""

    dice: list[list[int]] | None
    total: int | None
    by_master: bool | None
    by_deadline: bool | None
    real_dice: bool
    plain: bool | None
    divide_total: int | None
    level: int | None
    luck_spent: int | None
    luck_left: int | None


def trait_facts(trait: str, adjustments: Adjustments) -> TraitFacts:
    """Return a trait and its adjustments as they are stored."""
    return {"trait": trait, "adjustments": cast(StoredAdjustments, asdict(adjustments))}


def adjustments_of(facts: TraitFacts) -> Adjustments:
    """Return the stored adjustments as the rules take them."""
    return Adjustments(**facts["adjustments"])


def throw_facts(
    trait: str,
    thrown: Roll,
    balance: int,
    *,
    by_master: bool = False,
    by_deadline: bool = False,
    real_dice: bool = False,
) -> ThrowFacts:
    """Return a throw as it is stored. `balance` is the potra before it."""
    return {
        **trait_facts(trait, thrown.adjustments),
        "level": thrown.level,
        "dice": [list(die) for die in thrown.dice],
        "total": thrown.total,
        "luck_spent": thrown.luck_spent,
        "luck_left": balance - thrown.luck_spent,
        "by_master": by_master,
        "by_deadline": by_deadline,
        "real_dice": real_dice and bool(thrown.dice),
    }


def view_trait(facts: TraitFacts, sees_sheet: bool) -> TraitView:
    """Show the trait, and its adjustments to those who may see the sheet."""
    return {"trait": facts["trait"], "adjustments": only_if(sees_sheet, facts.get("adjustments"))}


def view_throw(facts: ThrowFacts, sees_sheet: bool) -> ThrowView:
    """Show the dice, and the level and potra to those who may see the sheet."""
    return {
        **view_trait(facts, sees_sheet),
        "dice": facts.get("dice"),
        "total": facts.get("total"),
        "by_master": facts.get("by_master"),
        "by_deadline": facts.get("by_deadline"),
        "real_dice": bool(facts.get("real_dice")),
        # Without these two, the dice would not add up to the total.
        "plain": facts["adjustments"].get("plain"),
        "divide_total": facts["adjustments"].get("divide_total"),
        "level": only_if(sees_sheet, facts.get("level")),
        "luck_spent": only_if(sees_sheet, facts.get("luck_spent")),
        "luck_left": only_if(sees_sheet, facts.get("luck_left")),
    }


def replay_throw(replay: Replay[Any], facts: ThrowFacts, character_id: str) -> None:
    """Add up the stored faces again, and expect the character to have paid their potra."""
    again = roll(facts["level"], facts["luck_spent"], None, adjustments_of(facts), facts["dice"])
    replay.agree(facts, total=again.total, luck_spent=again.luck_spent)
    replay.spends(character_id, POTRA, again.luck_spent, facts["luck_left"])


def require_rollable(facts: TraitFacts) -> Adjustments:
    """Return a pending request's adjustments, raising if they or its trait are malformed."""
    require(isinstance(facts["trait"], str), "trait")
    return adjustments_of(facts)
