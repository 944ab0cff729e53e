"""A reminder to paste into a chat app. Anyone may end up reading it, so it holds no secret."""

from django.urls import reverse
from django.utils.translation import gettext as _

from potra.table.core.viewer import Viewer
from potra.table.models import Scene
from potra.table.news import awaited
from potra.table.news.wait_wording import waited, what, who


def reminder(viewer: Viewer, scene: Scene, site: str) -> str:
    """Return a text that lists who is awaited in a scene, with a link into the server at `site`.

    Where nobody is openly awaited, or the scene is not everyone's, it names neither the scene nor anyone.
    """
    waits = [each for each in awaited.public_waits(viewer, scene) if not each.away]
    if not waits:
        nudge = _("🎲 %(game)s: have a look at what is new, in case it is your turn.")
        return f"{nudge % {'game': viewer.game.name}}\n{site}{reverse('news')}"
    heading = _("🎲 %(game)s, “%(scene)s”. We are waiting for:") % {"game": viewer.game.name, "scene": scene.title}
    lines = [f"• {who(each)}: {what(each)} ({waited(each.since, each.or_earlier)})" for each in waits]
    return "\n".join([heading, *lines, site + reverse("unread", args=[scene.id])])
