"""Which of a game's tabs a page belongs to."""

from django.http import HttpRequest

from potra.table.core.viewer import Viewer
from potra.table.models import Scene
from potra.web.common.registry import SYSTEM_PAGES

# By the folder of a page's view, for the folders that are one tab's.
_BY_FOLDER = {"characters": "characters", "material": "material", "scenes": "scenes", "news": "scenes"}
_BY_ROUTE = {"game": "scenes", "search": "scenes", "view_as": "master"}


def tab_of(request: HttpRequest, viewer: Viewer, scene: Scene | None) -> str:
    """Return the tab of a page whose template does not set `tab`. What fits no other is the last."""
    match = request.resolver_match
    if scene or match is None:
        return "scenes"
    folder = match.func.__module__.split(".")[2]
    found = _BY_ROUTE.get(match.view_name) or _BY_FOLDER.get(folder)
    if found is None and match.route.startswith("characters/"):
        return "characters"
    if found or viewer.is_master:
        return found or "master"
    own = SYSTEM_PAGES[viewer.game.system].players_tab
    return own.icon if own and viewer.plays and folder == viewer.game.system else "scenes"


GLOBALS = {"tab_of": tab_of}
