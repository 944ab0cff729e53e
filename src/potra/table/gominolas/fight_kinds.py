"""What each viewer may see of opposed actions and fights.

A sealed choice shows to nobody, not even a master. Once revealed, those it was set against see its total and its
sweets, and only its own player and the masters see the rest.
"""

from collections.abc import Mapping
from typing import Any

from potra.gominolas import Condition
from potra.table.core.entry_kind import Glance, Kind, Seen, allow
from potra.table.gominolas.action_kinds import TERMS

_OPEN = ("total", "eat")
_PLAIN_TO_SEE = (Condition.UNCONSCIOUS, Condition.DEAD)


def visible_condition(condition: str | None, knows: bool) -> str | None:
    """Anyone can tell that someone is down, but not how hurt they are."""
    return condition if knows or condition in _PLAIN_TO_SEE else None


def _result(glance: Glance, kind: str) -> Mapping[str, Any]:
    """The result's facts, for itself or for its request. Empty while there is none."""
    found = glance.entry if glance.entry.kind == kind else glance.answer
    return found.facts if found and found.kind == kind else {}


def _side(glance: Glance, key: str, terms: Mapping[str, Any] | None, involved: bool) -> Seen:
    terms = terms or {}
    return {
        "character": glance.named(key),
        **allow(terms, glance.viewer.knows(key), *TERMS),
        **allow(terms, involved, *_OPEN),
        **allow({"luck": False, "on_paper": False, **terms}, bool(terms), "luck", "on_paper"),
    }


def _opposed(glance: Glance) -> Seen:
    result, tie_break = _result(glance, "opposed"), glance.sequel
    winner = tie_break.character_id if tie_break else result.get("winner")
    cast, choices = glance.facts["cast"], result.get("choices", {})
    involved = any(map(glance.viewer.knows, cast))
    return {
        "one_phone": glance.facts["one_phone"],
        "sides": [_side(glance, key, choices.get(key), involved) for key in cast],
        "outcome": "won" if winner else "tie" if result else "pending",
        "winner": glance.named(winner),
        **allow({"category": 0} if tie_break else result, involved, "category"),
        "tie_broken": tie_break is not None,
    }


def _in_fight(glance: Glance) -> Seen:
    return allow(glance.facts, True, "fight", "turn")


def _blow(glance: Glance) -> Seen:
    result, attacker, target = _result(glance, "blow"), str(glance.entry.character_id), glance.facts["target"]
    knows_target = glance.viewer.knows(target)
    involved = knows_target or glance.viewer.knows(attacker)
    return {
        **_in_fight(glance),
        "target": glance.named(target),
        "outcome": "pending" if not result else "failure" if result["category"] is None else "success",
        "attack": _side(glance, attacker, result.get("attack"), involved),
        "defence": _side(glance, target, result.get("defence"), involved),
        **allow(result, involved, "category", "damage"),
        **allow(result, knows_target, "hit_points"),
        "condition": visible_condition(result.get("condition"), knows_target),
    }


def _bids(glance: Glance) -> Seen:
    choices = _result(glance, "bids").get("choices", {})
    bids = [{"character": glance.named(key), "eat": choices.get(key, {}).get("eat")} for key in glance.facts["cast"]]
    return {**_in_fight(glance), "bids": bids}


def _fight(glance: Glance) -> Seen:
    facts = glance.facts
    return {
        "fighters": [glance.named(key) for key in facts["cast"]],
        "duel": facts["duel"],
        "surprise": bool(facts["surprise"]),
    }


def _step(glance: Glance) -> Seen:
    return {**_in_fight(glance), "step": glance.facts["step"], "target": glance.named(glance.facts.get("target"))}


KINDS = {
    "opposition": Kind(_opposed, request=True),
    "opposed": Kind(_opposed, annullable=True),
    "tie_break": Kind(),
    "fight": Kind(_fight),
    "fight_step": Kind(_step),
    "strike": Kind(_blow, request=True),
    "blow": Kind(_blow, annullable=True),
    "bidding": Kind(_bids, request=True),
    "bids": Kind(_bids, annullable=True),
}
