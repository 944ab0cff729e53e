"""What each viewer may see of opposed actions and fights.

A sealed choice shows to nobody, not even a master. Once revealed, those it was set against see its total and its
sweets, and only its own player and the masters see the rest.
"""

from collections.abc import Mapping
from typing import Any

from potra.gominolas import Condition
from potra.table.core.entry_kind import EntryContext, EntryKind, EntryView, allow
from potra.table.gominolas.action_kinds import TERMS

_OPEN = ("total", "eat")
_PLAIN_TO_SEE = (Condition.UNCONSCIOUS, Condition.DEAD)


def visible_condition(condition: str | None, knows: bool) -> str | None:
    """Anyone can tell that someone is down, but not how hurt they are."""
    return condition if knows or condition in _PLAIN_TO_SEE else None


def _result(context: EntryContext, kind: str) -> Mapping[str, Any]:
    """The result's facts, for itself or for its request. Empty while there is none."""
    found = context.entry if context.entry.kind == kind else context.answer
    return found.facts if found and found.kind == kind else {}


def _side(context: EntryContext, key: str, terms: Mapping[str, Any] | None, involved: bool) -> EntryView:
    terms = terms or {}
    return {
        "character": context.named(key),
        **allow(terms, context.viewer.can_see_sheet(key), *TERMS),
        **allow(terms, involved, *_OPEN),
        **allow({"luck": False, "on_paper": False, **terms}, bool(terms), "luck", "on_paper"),
    }


def _opposed(context: EntryContext) -> EntryView:
    result, tie_break = _result(context, "opposed"), context.sequel
    winner = tie_break.character_id if tie_break else result.get("winner")
    cast, choices = context.facts["cast"], result.get("choices", {})
    involved = any(map(context.viewer.can_see_sheet, cast))
    return {
        "one_phone": context.facts["one_phone"],
        "sides": [_side(context, key, choices.get(key), involved) for key in cast],
        "outcome": "won" if winner else "tie" if result else "pending",
        "winner": context.named(winner),
        **allow({"category": 0} if tie_break else result, involved, "category"),
        "tie_broken": tie_break is not None,
    }


def _in_fight(context: EntryContext) -> EntryView:
    return allow(context.facts, True, "fight", "turn")


def _blow(context: EntryContext) -> EntryView:
    result, attacker, target = _result(context, "blow"), str(context.entry.character_id), context.facts["target"]
    knows_target = context.viewer.can_see_sheet(target)
    involved = knows_target or context.viewer.can_see_sheet(attacker)
    return {
        **_in_fight(context),
        "target": context.named(target),
        "outcome": "pending" if not result else "failure" if result["category"] is None else "success",
        "attack": _side(context, attacker, result.get("attack"), involved),
        "defence": _side(context, target, result.get("defence"), involved),
        **allow(result, involved, "category", "damage"),
        **allow(result, knows_target, "hit_points"),
        "condition": visible_condition(result.get("condition"), knows_target),
    }


def _bids(context: EntryContext) -> EntryView:
    choices = _result(context, "bids").get("choices", {})
    bids = [{"character": context.named(key), "eat": choices.get(key, {}).get("eat")} for key in context.facts["cast"]]
    return {**_in_fight(context), "bids": bids}


def _fight(context: EntryContext) -> EntryView:
    facts = context.facts
    return {
        "fighters": [context.named(key) for key in facts["cast"]],
        "duel": facts["duel"],
        "surprise": bool(facts["surprise"]),
    }


def _step(context: EntryContext) -> EntryView:
    return {**_in_fight(context), "step": context.facts["step"], "target": context.named(context.facts.get("target"))}


KINDS = {
    "opposition": EntryKind(_opposed, request=True),
    "opposed": EntryKind(_opposed, annullable=True),
    "tie_break": EntryKind(),
    "fight": EntryKind(_fight),
    "fight_step": EntryKind(_step),
    "strike": EntryKind(_blow, request=True),
    "blow": EntryKind(_blow, annullable=True),
    "bidding": EntryKind(_bids, request=True),
    "bids": EntryKind(_bids, annullable=True),
}
