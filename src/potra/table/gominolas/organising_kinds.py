"""What each viewer may see of an import, a closed day and a try at an obstacle."""

from dataclasses import asdict

from potra.table.core.entry_kind import Glance, Kind, Seen, allow
from potra.table.gominolas.action_kinds import TERMS
from potra.table.gominolas.day_summary import Reckoning, shown, summary


def _imported(glance: Glance) -> Seen:
    tally = ("new", "updated", "unchanged", "bags_in_play", "shopping_total", "luck_sweets")
    return allow(glance.facts, glance.viewer.is_master, *tally)


def _closed(glance: Glance) -> Seen:
    viewer, facts = glance.viewer, glance.facts
    lines = [Reckoning(**each) for each in facts["bags"] if viewer.knows(each["character"])]
    cast = viewer.characters() if viewer.is_master else viewer.characters().filter(pk__in=viewer.plays)
    return {
        **allow(facts, True, "day"),
        **allow(facts, viewer.is_master, "ratio", "base", "healed"),
        "bags": shown(lines, dict(cast.values_list("id", "name"))),
        "summary": asdict(summary(lines, facts["base"])) if viewer.is_master else None,
    }


def _try(glance: Glance) -> Seen:
    facts, own = glance.facts, glance.viewer.knows(glance.entry.character_id)
    return {
        **allow(facts, True, "outcome"),
        **allow(facts, own, "obstacle", "lucky", "rise", "reveals", "total", *TERMS),
        # With the total, the category would give the difficulty away.
        **allow(facts, glance.viewer.is_master or (own and facts["known"]), "difficulty", "category"),
    }


KINDS = {
    "roster": Kind(_imported),
    "day_recount": Kind(lambda glance: allow(glance.facts, True, "day")),
    "day_reopened": Kind(lambda glance: allow(glance.facts, True, "day")),
    "day_closed": Kind(_closed),
    "obstacle_try": Kind(_try, annullable=True),
    "obstacle_reveal": Kind(),
}
