"""What each viewer may see of an import, a closed day and a try at an obstacle."""

from dataclasses import asdict
from typing import Any

from potra.table.core.entry_kind import EntryContext, allow, no_details
from potra.table.gominolas.action_kinds import TERMS
from potra.table.gominolas.day_summary import Reckoning, shown, summary


def _imported(context: EntryContext[Any]) -> dict[str, Any]:
    tally = ("new", "updated", "unchanged", "bags_in_play", "shopping_total", "luck_sweets")
    return allow(context.facts, context.viewer.is_master, *tally)


def _closed(context: EntryContext[Any]) -> dict[str, Any]:
    viewer, facts = context.viewer, context.facts
    lines = [Reckoning(**each) for each in facts["bags"] if viewer.can_see_sheet(each["character"])]
    cast = viewer.characters() if viewer.is_master else viewer.characters().filter(pk__in=viewer.plays)
    return {
        **allow(facts, True, "day"),
        **allow(facts, viewer.is_master, "ratio", "base", "healed"),
        "bags": shown(lines, dict(cast.values_list("id", "name"))),
        "summary": asdict(summary(lines, facts["base"])) if viewer.is_master else None,
    }


def _try(context: EntryContext[Any]) -> dict[str, Any]:
    facts, own = context.facts, context.viewer.can_see_sheet(context.entry.character_id)
    return {
        **allow(facts, True, "outcome"),
        **allow(facts, own, "obstacle", "lucky", "rise", "reveals", "total", *TERMS),
        # With the total, the category would give the difficulty away.
        **allow(facts, context.viewer.is_master or (own and facts["known"]), "difficulty", "category"),
    }


KINDS: dict[str, dict[str, Any]] = {
    "roster": {"view": _imported},
    "day_recount": {"view": lambda context: allow(context.facts, True, "day")},
    "day_reopened": {"view": lambda context: allow(context.facts, True, "day")},
    "day_closed": {"view": _closed},
    "obstacle_try": {"view": _try, "annullable": True},
    "obstacle_reveal": {"view": no_details},
}
