"""The globals of the templates that show a game."""

from django.urls import reverse

from potra.table.models import Game
from potra.web.common.assets import asset
from potra.web.common.registry import SYSTEM_PAGES


def drawing_of(game: Game) -> str:
    """Return the name of the drawing that the master chose, or else of its system's usual one."""
    return game.drawing or SYSTEM_PAGES[game.system].usual_drawing


def cover_of(game: Game, *, public: bool = False) -> str:
    """Return the address of a game's cover. A `public` one, for someone with no seat yet, is never its picture."""
    if game.cover and not public:
        return reverse("picture", args=[game.cover])
    return asset(f"potra/covers/{drawing_of(game)}.svg")


FILTERS: dict[str, object] = {}
GLOBALS = {"cover_of": cover_of, "system_pages": lambda game: SYSTEM_PAGES[game.system]}
