"""An open scene fetches itself at every change. It says which entries it holds, and those are not drawn again."""

import hashlib
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from potra import __version__
from potra.table.access import Viewer
from potra.table.kinds import Seen
from potra.table.models import Scene

HEADER = "Potra-Held"


class Drawing(NamedTuple):
    entry: Seen
    digest: str
    held: bool


def drawings(request: HttpRequest, viewer: Viewer, scene: Scene, entries: list[Seen]) -> list[Drawing]:
    # All that entries/entry.html reads, besides the entry.
    around = (__version__, get_language(), get_current_timezone_name(), viewer.is_master, viewer.borrowed, scene.closed)
    held = set(request.headers.get(HEADER, "").split())
    digests = (hashlib.blake2s(repr((around, each)).encode(), digest_size=6).hexdigest() for each in entries)
    return [Drawing(entry, digest, digest in held) for entry, digest in zip(entries, digests, strict=True)]
