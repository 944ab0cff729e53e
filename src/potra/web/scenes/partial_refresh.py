"""An open scene fetches itself at every change. It says which parts it holds, and those are not drawn again."""

import hashlib
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from potra import __version__
from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.models import Scene
from potra.web.common.frames import BACKGROUND
from potra.web.scenes.post_forms import PostForm

HELD = "Potra-Held"


class Part(NamedTuple):
    """An entry or the post form, with its digest. `held` says that the page has it already."""

    subject: EntryView | PostForm
    digest: str
    held: bool


class PartialRefresh:
    """Tells which parts of a scene the requesting page already holds."""

    def __init__(self, request: HttpRequest, viewer: Viewer, scene: Scene) -> None:
        self.in_background = bool(request.headers.get(BACKGROUND))
        self._held = set(request.headers.get(HELD, "").split())
        # All that the parts' templates read, besides their own subject.
        setting = (__version__, get_language(), get_current_timezone_name())
        self._page_state = repr((setting, viewer.is_master, viewer.viewing_as, scene.id, scene.closed))

    def entries(self, entries: list[EntryView]) -> list[Part]:
        """Return a part for each entry."""
        digests = map(self._digest, entries)
        return [Part(entry, digest, digest in self._held) for entry, digest in zip(entries, digests, strict=True)]

    def composer(self, form: PostForm) -> Part:
        """Return the post form's part. A reader who has just sent it needs a blank one, with a new key."""
        digest = self._digest(form.fingerprint())
        return Part(form, digest, self.in_background and digest in self._held)

    def _digest(self, subject: object) -> str:
        return hashlib.blake2s(f"{self._page_state}{subject!r}".encode(), digest_size=6).hexdigest()
