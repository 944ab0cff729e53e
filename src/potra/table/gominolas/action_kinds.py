"""What each viewer may see of Gominolas entries.

A total's terms are for its own player and the masters. The character it was aimed at learns the total only after
answering, and bystanders only the outcome.
"""

from collections.abc import Mapping
from typing import Any

from potra.table.core.entry_kind import EntryContext, allow, no_details

TERMS = (
    "characteristic",
    "characteristic_level",
    "characteristic_counts",
    "skill",
    "skill_level",
    "modifiers",
    "weapon",
    "multiplier",
    "cost_set",
    "eat",
    "obligatory",
    "bonus",
    "bag_left",
    "by_master",
    "by_deadline",
    "hint",
    "unconscious",
)


def _shown(context: EntryContext[Any], action: Mapping[str, Any], verdict: Mapping[str, Any] | None) -> dict[str, Any]:
    acts = context.viewer.can_see_sheet(context.entry.character_id)
    answers = context.viewer.can_see_sheet(action["target"])
    defence = verdict.get("defence") if verdict else None
    return {
        "move": action["move"],
        "target": action["target"] and context.named(action["target"]),
        "outcome": verdict["outcome"] if verdict else "pending",
        **allow(action, acts, *TERMS),
        **allow(action, acts or (answers and verdict is not None), "total"),
        **allow(verdict or {}, acts or answers, "difficulty", "category", "damage"),
        "defended": defence is not None,
        "defence": allow(defence, True, *TERMS, "total") if defence and answers else None,
    }


def _action(context: EntryContext[Any]) -> dict[str, Any]:
    answer = context.answer
    return _shown(context, context.facts, answer.facts if answer and answer.kind == "verdict" else None)


def _verdict(context: EntryContext[Any]) -> dict[str, Any]:
    return _shown(context, context.facts["action"], context.facts)


def _luck(context: EntryContext[Any]) -> dict[str, Any]:
    own = allow(context.facts, context.viewer.can_see_sheet(context.entry.character_id), "luck_left")
    return {"outcome": "success", "category": 0, **own}


KINDS: dict[str, dict[str, Any]] = {
    "new_level": {"view": no_details},
    "ruling": {
        "view": lambda context: allow(context.facts, True, "difficulty", "obligatory", "modifier"),
        "request": True,
    },
    "ruling_used": {"view": no_details},
    "luck": {"view": _luck, "annullable": True},
    "action": {"view": _action, "request": True, "annullable": True},
    "verdict": {"view": _verdict, "annullable": True},
}
