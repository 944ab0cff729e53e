"""The ways to enter a character's sheet, which its pages offer as tabs."""

from django.urls import reverse

from potra.table.core.viewer import Viewer
from potra.table.models import Character
from potra.table.play.free_characters import free_characters
from potra.web.common.registry import SYSTEM_PAGES


def first_sheet_page(system: str, character_id: str) -> str:
    """Return the address where an empty seat's player starts."""
    return reverse(f"edit_character_{SYSTEM_PAGES[system].first_sheet_ways[0]}", args=[character_id])


def ways_to_edit(viewer: Viewer, character: Character) -> dict[str, str]:
    """Return the address of each way, by its name. An empty seat's player may also take a free character."""
    names = SYSTEM_PAGES[viewer.game.system].first_sheet_ways if character.blank else ("paste", "form")
    ways = {each: reverse(f"edit_character_{each}", args=[character.id]) for each in names}
    if character.blank and character.id in viewer.plays and free_characters(viewer.game).exists():
        ways["free"] = reverse("take_free", args=[viewer.game.id])
    return ways
