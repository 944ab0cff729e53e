"""The game as a book: one HTML file that needs nothing else, with what one viewer may see.

It is drawn with the pages' own templates, a stretch at a time, so that a long game never has to fit in memory.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Any

from django.http import FileResponse
from django.template.loader import render_to_string

from potra.table import characters, games, timeline
from potra.table.access import Viewer
from potra.table.imaging import MEDIA_TYPE
from potra.table.kinds import Seen
from potra.table.models import Character, Scene
from potra.table.models.pictures import Picture
from potra.table.sight import see_all
from potra.table.systems import system_of

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
STRETCH = 200


def as_file(viewer: Viewer, *, download: bool) -> FileResponse:
    file = SpooledTemporaryFile(4 << 20)  # noqa: SIM115 (the response closes it)
    for part in _parts(viewer):
        file.write(part.encode())
    file.seek(0)
    name = "-".join(re.findall(r"\w+", viewer.game.name))[:60] or "potra"
    return FileResponse(
        file,
        as_attachment=download,
        filename=f"{name}.html",
        content_type="text/html; charset=utf-8",
        headers={"Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'"},
    )


def _parts(viewer: Viewer) -> Iterator[str]:
    shared = {"viewer": viewer, "system": system_of(viewer.game), "bare": True, "book": True}

    def draw(name: str, **context: Any) -> str:
        return render_to_string(f"book/{name}.html", shared | context)

    scenes, people = list(viewer.scenes()), characters.profiles(viewer)
    portraits = dict(viewer.characters().exclude(portrait="").values_list("id", "portrait"))
    faces = set(portraits.values())
    yield draw("opening", scenes=scenes, people=[(who, portraits.get(who.id)) for who in people], policy=POLICY)
    for number, scene in enumerate(scenes, 1):
        yield draw("chapter", scene=scene, number=number, cast=games.cast_of(viewer, scene))
        for entries in _stretches(viewer, scene):
            faces |= {each["portrait"] for each in entries if each["portrait"]}
            embedded = _embed(picture["id"] for each in entries for picture in each["pictures"])
            yield draw("entries", scene=scene, entries=entries, embedded=embedded)
    for who in people:
        if who.sheet:
            yield draw("character", who=who, portrait=portraits.get(who.id), history=_history(viewer, who.id))
    yield draw("ending", portraits=_embed(faces))


def _stretches(viewer: Viewer, scene: Scene) -> Iterator[list[Seen]]:
    found, last = viewer.entries(scene).order_by("number"), 0
    while rows := list(found.filter(number__gt=last)[:STRETCH]):
        seen = see_all(rows, viewer)
        yield [each for each in seen if each["awaiting"] or timeline.told([each])]
        last = rows[-1].number


def _history(viewer: Viewer, character_id: str) -> list[timeline.Line]:
    character = viewer.get(Character, character_id)
    lines, older = timeline.history(viewer, character)
    while older:
        more, older = timeline.history(viewer, character, older)
        lines += more
    return lines[::-1]


def _embed(picture_ids: Iterable[str]) -> dict[str, str]:
    found = Picture.objects.filter(pk__in=list(picture_ids)).order_by("id").values_list("id", "data")
    return {picture: f"data:{MEDIA_TYPE};base64,{b64encode(data).decode()}" for picture, data in found}
