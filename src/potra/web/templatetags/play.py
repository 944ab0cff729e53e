"""What the pieces of live Gominolas need on pages that are not their own."""

from typing import Any

from django import template

from potra.gominolas import half_bag
from potra.table.core.viewer import Viewer
from potra.table.gominolas import console, stakes, vitals
from potra.table.gominolas.fight_state import fight_of
from potra.table.models import Character
from potra.table.models.record import SWEETS
from potra.table.reads import timeline
from potra.wording.combat import condition_name

register = template.Library()

register.filter("condition", condition_name)


@register.simple_tag
def state_of(viewer: Viewer, character_id: str) -> dict[str, Any]:
    viewer.must_see_sheet(character_id)
    character = viewer.get(Character, character_id)
    now, standing = vitals.of(character), fight_of(character)
    return {
        "bag": now.bag,
        "most": half_bag(stakes.spare(viewer, character, SWEETS, now.bag)),
        "health": now.health,
        "luck": now.luck,
        "fight": standing.entry.id if standing else None,
    }


@register.simple_tag
def owed_in_play(viewer: Viewer) -> int:
    return sum(map(timeline.owed, console.pending(viewer)))
