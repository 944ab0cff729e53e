"""What each viewer may see of Fanhunter's entries.

Dice are thrown in the open. What lies behind their number (level, adjustments and potra) is for the character's
player and the masters.
"""

from collections.abc import Mapping
from typing import Any

from potra.table.core.entry_kind import EntryContext, allow
from potra.table.core.viewer import Viewer


def _terms(context: EntryContext[Any]) -> dict[str, Any]:
    facts, viewer = context.facts, context.viewer
    return {
        "trait": facts["trait"],
        "hide_difficulty": facts["hide_difficulty"],
        "helpers": [context.named(each) for each in facts["cast"]],
        **allow(facts, viewer.is_master or not facts["hide_difficulty"], "difficulty"),
        **allow(facts, viewer.can_see_sheet(context.entry.character_id), "adjustments"),
    }


def _check(context: EntryContext[Any]) -> dict[str, Any]:
    known = context.viewer.can_see_sheet(context.entry.character_id)
    return {
        **_terms(context),
        **allow(context.facts, known, "fails_automatically", "hint"),
        **allow(context.entry.content.more, context.viewer.is_master, "success_text", "failure_text"),
    }


def _thrown(facts: Mapping[str, Any], known: bool) -> dict[str, Any]:
    return {
        **allow(facts, True, "dice", "total", "by_master", "by_deadline"),
        # Without these two, the dice would not add up to the total.
        **allow(facts["adjustments"], True, "plain", "divide_total"),
        **allow(facts, known, "level", "luck_spent", "luck_left"),
    }


def _roll(context: EntryContext[Any]) -> dict[str, Any]:
    known = context.viewer.can_see_sheet(context.entry.character_id)
    # Where several were asked, one's text would tell the others what their own roll has not earned.
    told = known or not context.facts.get("one_of_several")
    return {
        **_terms(context),
        **_thrown(context.facts, known),
        "outcome": context.facts["outcome"],
        **allow(context.entry.content.more, told, "outcome_text"),
    }


def _volunteered(context: EntryContext[Any]) -> dict[str, Any]:
    known = context.viewer.can_see_sheet(context.entry.character_id)
    return {
        "trait": context.facts["trait"],
        "post": context.entry.follows_id,
        **allow(context.facts, known, "adjustments"),
        **_thrown(context.facts, known),
    }


def _round(context: EntryContext[Any]) -> dict[str, Any]:
    return {
        **allow(context.facts, True, "round", "over"),
        "order": [context.named(each) for each in context.facts["cast"]],
    }


def _side(side: Mapping[str, Any], context: EntryContext[Any]) -> dict[str, Any]:
    known = context.viewer.can_see_sheet(side["character"])
    return {"character": context.named(side["character"]), "trait": side["trait"], **allow(side, known, "adjustments")}


def _contest(context: EntryContext[Any]) -> dict[str, Any]:
    sealed = {turn.character_id: turn.sealed for turn in context.turns}
    sides = []
    for side in context.facts["sides"]:
        choice = sealed.get(side["character"])
        # Not even a master sees a player's sealed potra: they may be running a rival (F22).
        own = context.viewer.controls(context.characters[side["character"]])
        sides.append(
            {
                **_side(side, context),
                "sealed": choice is not None,
                **allow(choice or {}, True, "withdrew"),
                **allow(choice or {}, own, "luck"),
            }
        )
    answer = context.answer
    result = _result(answer.facts, context) if answer and answer.kind == "contest_roll" else None
    return {"round": context.facts["round"], "sides": sides, "result": result}


def may_go_again(viewer: Viewer, result: Mapping[str, Any]) -> bool:
    """After a tie, the master or any of those who tied may call the next round (F20)."""
    tied = result["leaders"] if result["outcome"] == "tie" else ()
    return any(viewer.can_see_sheet(result["sides"][index]["character"]) for index in tied)


def _result(facts: Mapping[str, Any], context: EntryContext[Any]) -> dict[str, Any]:
    return {
        **allow(facts, True, "round", "outcome", "winner", "leaders", "totals"),
        "sides": [
            {**_side(side, context), **_thrown(side, context.viewer.can_see_sheet(side["character"]))}
            for side in facts["sides"]
        ],
        "next_round": context.sequel.id if context.sequel else None,
        "may_go_again": context.sequel is None and not context.annulled and may_go_again(context.viewer, facts),
    }


KINDS: dict[str, dict[str, Any]] = {
    "check": {"view": _check, "request": True},
    "roll": {"view": _roll, "annullable": True},
    "volunteered_roll": {"view": _volunteered, "request": True, "annullable": True},
    "judgement": {"view": _roll, "annullable": True},
    "round": {"view": _round},
    "contest": {"view": _contest, "request": True},
    "contest_roll": {"view": lambda context: _result(context.facts, context), "annullable": True},
}
