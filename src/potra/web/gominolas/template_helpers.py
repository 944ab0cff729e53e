"""The filters and globals of Gominolas's templates."""

from typing import Any

from django.utils.safestring import SafeString

from potra.gominolas import Allowance, half_bag
from potra.table.core.viewer import Viewer
from potra.table.gominolas import console, stakes, vitals
from potra.table.gominolas.fight_state import fight_of
from potra.table.models import Character
from potra.table.models.record import SWEETS
from potra.table.reads import stories, timeline
from potra.web.common import dice_html
from potra.web.gominolas import room_helpers
from potra.wording.combat import condition_name
from potra.wording.stories import readers_name


def state_of(viewer: Viewer, character_id: str) -> dict[str, Any]:
    """Return a character's bag, the most it may eat, its health, its luck sweets and the fight it is in."""
    viewer.must_see_sheet(character_id)
    character = viewer.get(Character, character_id)
    now, fight = vitals.of(character), fight_of(character)
    return {
        "bag": now.bag,
        "most": half_bag(stakes.spare(viewer, character, SWEETS, now.bag)),
        "health": now.health,
        "luck": now.luck,
        "fight": fight.entry.id if fight else None,
    }


def story_on_card(viewer: Viewer, character: Character) -> dict[str, bool]:
    """Return what a character's card leads to: its story, the epilogue that is asked for, and everyone's secrets."""
    release, told = stories.release_of(viewer.game), stories.told_of(viewer, character)
    return {
        "story": bool(told.epilogue or (release.released and told.story)),
        "epilogue": release.epilogues_asked and not told.epilogue and not viewer.viewing_as,
        "lifted": release.lifted,
    }


def owed_in_play(viewer: Viewer) -> int:
    """Return how many requests of live play wait for the viewer."""
    return sum(map(timeline.owed, console.pending(viewer)))


def sweets_row(obligatory: int, bonus: int, allowance: Allowance | None = None, bag: int = 0) -> SafeString:
    """Return the sweets eaten, the obligatory ones hollow. With an allowance, the rest of the bag follows."""
    counts = {"obligatory": obligatory, "eaten": bonus}
    if allowance:
        counts["spare"] = max(allowance.most - obligatory - bonus, 0)
        counts["beyond"] = max(bag - sum(counts.values()), 0)
    return dice_html.icon_row((f'<i class="sweet {css}"></i>', count) for css, count in counts.items())


FILTERS = {**room_helpers.FILTERS, "condition": condition_name, "readers_name": readers_name}
GLOBALS = {
    **room_helpers.GLOBALS,
    "state_of": state_of,
    "story_on_card": story_on_card,
    "owed_in_play": owed_in_play,
    "sweets_row": sweets_row,
}
