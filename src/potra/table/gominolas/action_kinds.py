"""What each viewer may see of Gominolas entries.

A total's terms are for its own player and the masters. The character it was aimed at learns the total only after
answering, and bystanders only the outcome.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from potra import formats, gominolas
from potra.table.core.entry_kind import EntryContext, EntryKind, EntryView, System, allow
from potra.table.models.record import SWEETS

SYSTEM = System(
    key="gominolas",
    title="Sistema Gominolas",
    resource=SWEETS,
    purse="bag",
    stored=TypeAdapter(gominolas.Sheet),
    read=formats.read_gominolas_sheet,
    write=formats.write_gominolas_sheet,
)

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


def _shown(context: EntryContext, action: Mapping[str, Any], verdict: Mapping[str, Any] | None) -> EntryView:
    acts = context.viewer.can_see_sheet(context.entry.character_id)
    answers = context.viewer.can_see_sheet(action["target"])
    defence = verdict.get("defence") if verdict else None
    return {
        "move": action["move"],
        "target": context.named(action["target"]),
        "outcome": verdict["outcome"] if verdict else "pending",
        **allow(action, acts, *TERMS),
        **allow(action, acts or (answers and verdict is not None), "total"),
        **allow(verdict or {}, acts or answers, "difficulty", "category", "damage"),
        "defended": defence is not None,
        "defence": allow(defence, True, *TERMS, "total") if defence and answers else None,
    }


def _action(context: EntryContext) -> EntryView:
    answer = context.answer
    return _shown(context, context.facts, answer.facts if answer and answer.kind == "verdict" else None)


def _verdict(context: EntryContext) -> EntryView:
    return _shown(context, context.facts["action"], context.facts)


def _luck(context: EntryContext) -> EntryView:
    own = allow(context.facts, context.viewer.can_see_sheet(context.entry.character_id), "luck_left")
    return {"outcome": "success", "category": 0, **own}


KINDS = {
    "new_level": EntryKind(),
    "ruling": EntryKind(
        lambda context: allow(context.facts, True, "difficulty", "obligatory", "modifier"), request=True
    ),
    "ruling_used": EntryKind(),
    "luck": EntryKind(_luck, annullable=True),
    "action": EntryKind(_action, request=True, annullable=True),
    "verdict": EntryKind(_verdict, annullable=True),
}
