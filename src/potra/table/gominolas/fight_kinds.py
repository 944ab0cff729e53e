"""What each viewer may see of opposed actions and fights.

A sealed choice shows to nobody, not even a master. Once revealed, those it was set against see its total and its
sweets, and only its own player and the masters see the rest.
"""

from collections.abc import Mapping
from typing import Any

from potra.gominolas import Condition
from potra.table.core.entry_kind import EntryContext, allow, no_details
from potra.table.gominolas.action_kinds import TERMS

_OPEN = ("total", "eat")
_PLAIN_TO_SEE = (Condition.UNCONSCIOUS, Condition.DEAD)


def visible_condition(condition: str | None, knows: bool) -> str | None:
    """Anyone can tell that someone is down, but not how hurt they are."""
    return condition if knows or condition in _PLAIN_TO_SEE else None


def _result(context: EntryContext[Any], kind: str) -> Mapping[str, Any]:
    """The result's facts, for itself or for its request. Empty while there is none."""
    found = context.entry if context.entry.kind == kind else context.answer
    return found.facts if found and found.kind == kind else {}


def _side(context: EntryContext[Any], key: str, terms: Mapping[str, Any] | None, involved: bool) -> dict[str, Any]:
    terms = terms or {}
    return {
        "character": context.named(key),
        **allow(terms, context.viewer.can_see_sheet(key), *TERMS),
        **allow(terms, involved, *_OPEN),
        **allow({"luck": False, "on_paper": False, **terms}, bool(terms), "luck", "on_paper"),
    }


def _opposed(context: EntryContext[Any]) -> dict[str, Any]:
    result, tie_break = _result(context, "opposed"), context.sequel
    winner = tie_break.character_id if tie_break else result.get("winner")
    cast, choices = context.facts["cast"], result.get("choices", {})
    involved = any(map(context.viewer.can_see_sheet, cast))
    return {
        "one_phone": context.facts["one_phone"],
        "sides": [_side(context, key, choices.get(key), involved) for key in cast],
        "outcome": "won" if winner else "tie" if result else "pending",
        "winner": winner and context.named(winner),
        **allow({"category": 0} if tie_break else result, involved, "category"),
        "tie_broken": tie_break is not None,
    }


def _in_fight(context: EntryContext[Any]) -> dict[str, Any]:
    return allow(context.facts, True, "fight", "turn")


def _blow(context: EntryContext[Any]) -> dict[str, Any]:
    result, attacker, target = _result(context, "blow"), str(context.entry.character_id), context.facts["target"]
    knows_target = context.viewer.can_see_sheet(target)
    involved = knows_target or context.viewer.can_see_sheet(attacker)
    return {
        **_in_fight(context),
        "target": target and context.named(target),
        "outcome": "pending" if not result else "failure" if result["category"] is None else "success",
        "attack": _side(context, attacker, result.get("attack"), involved),
        "defence": _side(context, target, result.get("defence"), involved),
        **allow(result, involved, "category", "damage"),
        **allow(result, knows_target, "hit_points"),
        "condition": visible_condition(result.get("condition"), knows_target),
    }


def _bids(context: EntryContext[Any]) -> dict[str, Any]:
    choices = _result(context, "bids").get("choices", {})
    bids = [{"character": context.named(key), "eat": choices.get(key, {}).get("eat")} for key in context.facts["cast"]]
    return {**_in_fight(context), "bids": bids}


def _fight(context: EntryContext[Any]) -> dict[str, Any]:
    facts = context.facts
    return {
        "fighters": [context.named(key) for key in facts["cast"]],
        "duel": facts["duel"],
        "surprise": bool(facts["surprise"]),
    }


def _step(context: EntryContext[Any]) -> dict[str, Any]:
    return {
        **_in_fight(context),
        "step": context.facts["step"],
        "target": context.facts.get("target") and context.named(context.facts["target"]),
    }


KINDS: dict[str, dict[str, Any]] = {
    "opposition": {"view": _opposed, "request": True},
    "opposed": {"view": _opposed, "annullable": True},
    "tie_break": {"view": no_details},
    "fight": {"view": _fight},
    "fight_step": {"view": _step},
    "strike": {"view": _blow, "request": True},
    "blow": {"view": _blow, "annullable": True},
    "bidding": {"view": _bids, "request": True},
    "bids": {"view": _bids, "annullable": True},
}
