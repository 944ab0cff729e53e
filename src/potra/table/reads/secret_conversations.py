"""Who a writer is talking to in a scene, so that a secret conversation stays secret by default."""

from collections.abc import Collection

from potra.table.core.recorder import Audience, audience_of
from potra.table.core.viewer import Viewer
from potra.table.models import Scene
from potra.table.reads.recent_entries import RecentEntries


def current_audience(viewer: Viewer, scene: Scene, recent: RecentEntries, kinds: Collection[str] = ()) -> Audience:
    """Return the audience that the viewer's next entry in a scene should start with.

    It is that of their own last post, or entry of those `kinds`, unless a secret post has reached them since.
    Only the writer ends a secret conversation: others' open posts change nothing.
    """
    own_kinds = {"post", "volunteered_roll", *kinds}
    for entry in reversed(recent.entries):
        if (entry.seat == viewer.seat.id and entry.kind in own_kinds) or (entry.kind == "post" and entry.secret):
            return frozenset(recent.audiences[entry.id]) if entry.secret else None
    if recent.whole:
        return None
    older = viewer.entries(scene).filter(seat=viewer.seat, kind__in=own_kinds).order_by("-number").first()
    return audience_of(older) if older else None
