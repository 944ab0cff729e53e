"""Who a writer is talking to in a scene, so that a secret conversation stays secret by default."""

from collections.abc import Collection

from potra.table.core.viewer import Viewer
from potra.table.models import Entry, Scene


def ongoing_secret(viewer: Viewer, scene: Scene, kinds: Collection[str] = ()) -> Entry | None:
    """Return the secret entry whose audience the viewer's next one should start with, if there is one.

    That is the viewer's own last post, or entry of those `kinds`, unless the scene's newest post is a later secret.
    Only the writer ends a secret conversation: others' open posts do not.
    """
    newest_first = viewer.entries(scene).order_by("-number")
    own = newest_first.filter(seat=viewer.seat, kind__in=["post", "volunteered_roll", *kinds]).first()
    newest = newest_first.filter(kind="post").first()
    if newest and newest.content.secret and (own is None or newest.number > own.number):
        return newest
    return own if own and own.content.secret else None
