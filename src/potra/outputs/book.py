"""The game as a book: one HTML file that needs nothing else, with what one viewer may see.

It is drawn with the pages' own templates, a batch of entries at a time, so that a long game never has to fit in memory.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.template.loader import render_to_string

from potra.table.core.entry_kind import KINDS, EntryView
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Scene
from potra.table.models.pictures import Picture
from potra.table.play import scenes
from potra.table.play.image_encoding import MEDIA_TYPE
from potra.table.reads import lifted_secrets, material, profiles, stories, timeline
from potra.table.reads.entries import view_entries
from potra.table.systems.registry import system_of

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
STRETCH = 200

# A link to one of the server's pages would lead nowhere from a file.
_SITE_LINK = re.compile(r'(<a\b[^<>]*?) href="/[^"]*"')
_SPOILER_BOX = re.compile(r'(<label class="spoiler">)<input [^>]*>')


def as_file(viewer: Viewer, *, download: bool) -> FileResponse:
    """Return the book as a response, to be saved if `download`, or else shown."""
    file = SpooledTemporaryFile(4 << 20)  # noqa: SIM115 (the response closes it)
    for part in _parts(lifted_secrets.for_the_book(viewer)):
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
    """Yield the book's HTML, piece by piece."""
    shared = {"viewer": viewer, "system": system_of(viewer.game), "bare": True, "book": True}

    def draw(name: str, **context: Any) -> str:
        return _open_spoilers(_SITE_LINK.sub(r"\1", render_to_string(f"book/{name}.html", shared | context)))

    chapters, people = _chapters(viewer), profiles.profiles(viewer)
    portraits = dict(viewer.characters().exclude(portrait="").values_list("id", "portrait"))
    faces = set(portraits.values())
    yield draw(
        "opening",
        scenes=[scene for scene, _found in chapters],
        people=[(who, portraits.get(who.id)) for who in people],
        policy=POLICY,
        lifted=isinstance(viewer, lifted_secrets.LiftedViewer),
    )
    told, notes = stories.told(viewer), lifted_secrets.master_notes(viewer)
    has_story = stories.release_of(viewer.game).lifted or any(each.story for each in told)
    if has_story and (cast := [each for each in told if each.story or each.character.id in notes]):
        yield draw("stories", cast=cast, plots=stories.plots(cast), notes=notes)
    for number, (scene, found) in enumerate(chapters, 1):
        yield draw("chapter", scene=scene, number=number, cast=scene and scenes.cast_of(viewer, scene))
        for entries in _batches(viewer, found):
            faces |= {each["portrait"] for each in entries if each["portrait"]}
            embedded = _embed(picture["id"] for each in entries for picture in each["pictures"])
            yield draw("entries", scene=scene, entries=entries, embedded=embedded)
    if cast := [each for each in told if each.epilogue]:
        yield draw("epilogues", cast=cast)
    for place, (shown, entry) in enumerate(_material(viewer)):
        embedded = _embed(() if entry else (picture["id"] for picture in shown["pictures"]))
        yield draw("material", m=shown, entry=entry, first=not place, embedded=embedded)
    for who in people:
        if who.sheet:
            yield draw("character", who=who, portrait=portraits.get(who.id), history=_history(viewer, who.id))
    yield draw("ending", portraits=_embed(faces))


def _open_spoilers(markup: str) -> str:
    """Uncover every spoiler, wherever it is, since paper cannot be tapped."""
    opened = markup.replace('<details class="spoiler">', '<details class="spoiler" open>')
    return _SPOILER_BOX.sub(r"\1", opened)


def _chapters(viewer: Viewer) -> list[tuple[Scene | None, QuerySet[Entry]]]:
    """Return each scene with its entries, and then what was played outside any, as a live game is."""
    chapters: list[tuple[Scene | None, QuerySet[Entry]]] = [(each, viewer.entries(each)) for each in viewer.scenes()]
    # Bookkeeping shows in the characters' histories instead.
    bookkeeping = [name for name, kind in KINDS.items() if kind.bookkeeping]
    outside = viewer.entries().filter(scene=None).exclude(kind__in=bookkeeping)
    return [*chapters, (None, outside)] if outside.exists() else chapters


def _batches(viewer: Viewer, entries: QuerySet[Entry]) -> Iterator[list[EntryView]]:
    found, last = entries.order_by("number"), 0
    while rows := list(found.filter(number__gt=last)[:STRETCH]):
        views = view_entries(rows, viewer)
        yield [each for each in views if each["awaiting"] or timeline.for_display([each])]
        last = rows[-1].number


def _material(viewer: Viewer) -> Iterator[tuple[material.MaterialView, str | None]]:
    """Yield the viewer's material, each with the entry that has already shown it in a chapter, if one has."""
    shelf = material.shelf(viewer)
    reveals = viewer.reveals(material__game=viewer.game).order_by("-number")
    entries = dict(reveals.values_list("reveal__material", "id"))
    for each, summary in zip(shelf, material.summaries(viewer, shelf), strict=True):
        yield material.in_full(each, summary), entries.get(each.id)


def _history(viewer: Viewer, character_id: str) -> list[timeline.Line]:
    """Return all of a character's ledger, oldest first."""
    character = viewer.get(Character, character_id)
    lines, older = timeline.history(viewer, character)
    while older:
        more, older = timeline.history(viewer, character, older)
        lines += more
    return lines[::-1]


def _embed(picture_ids: Iterable[str]) -> dict[str, str]:
    """Return each picture as a `data:` URL, by its id."""
    found = Picture.objects.filter(pk__in=list(picture_ids)).order_by("id").values_list("id", "data")
    return {picture: f"data:{MEDIA_TYPE};base64,{b64encode(data).decode()}" for picture, data in found}
