"""The paper for a live game of Gominolas, as A4 PDFs in the current language. See docs/kit.md."""

from potra.formats.kit.builder import kit_notices, make_kit
from potra.formats.kit.contents import KitCharacter, KitItem, KitObstacle, KitReminder, Part, Printout
from potra.formats.kit.obstacle_lists import read_obstacles
from potra.formats.kit.poster import make_poster

__all__ = [
    "KitCharacter",
    "KitItem",
    "KitObstacle",
    "KitReminder",
    "Part",
    "Printout",
    "kit_notices",
    "make_kit",
    "make_poster",
    "read_obstacles",
]
