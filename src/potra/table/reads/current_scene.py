"""Where a game is being played just now, as far as one viewer may know."""

from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.models import Scene
from potra.table.reads.entries import view_entry
from potra.table.systems.shared_kinds import POST


def current_scene(viewer: Viewer) -> Scene | None:
    """Return the open scene with the latest entry that the viewer may see, or else their first open scene."""
    scenes = {each.id: each for each in viewer.scenes().filter(closed=False)}
    latest = viewer.entries().filter(scene__closed=False).order_by("-number").values_list("scene", flat=True).first()
    return scenes.get(latest or "") or next(iter(scenes.values()), None)


def last_post(viewer: Viewer, scene: Scene) -> EntryView | None:
    """Return the scene's latest post with any story in it, of those that the viewer may see."""
    post = viewer.entries(scene).filter(kind=POST.name).exclude(content__text="").order_by("-number").first()
    return view_entry(post, viewer) if post else None
