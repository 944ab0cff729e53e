"""Adding material to a game's shelf, changing it, and revealing it in a scene."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from potra.formats import posts
from potra.table.core import authorship, conflicts
from potra.table.core.command import command
from potra.table.core.errors import bad_input, too_large
from potra.table.core.recorder import Audience, Recorder
from potra.table.core.text import clean_name, clean_prose
from potra.table.models import Entry, Game, Scene
from potra.table.models.material import Material, Reveal
from potra.table.models.pictures import Picture
from potra.table.play import pictures as uploads
from potra.table.reads.material import MOST_PINNED, REVEAL, view_material

MOST_MATERIAL = 500

EVERYONE = "everyone"
Readers = Sequence[str] | str
"""The ids of the characters who have it on their shelf, or `EVERYONE`. With none, it is the masters' alone."""


@command(Game, masters=True)
def add_material(
    recorder: Recorder,
    game: Game,
    title: str,
    text: str = "",
    *,
    pictures: Sequence[str] = (),
    readers: Readers = (),
    pinned: bool = False,
) -> Material:
    """Add a page, pictures that the caller has uploaded, or both. It is private unless it has `readers`."""
    if game.material.count() >= MOST_MATERIAL:
        raise too_large(_("A game can have up to %(limit)d pieces of material.") % {"limit": MOST_MATERIAL})
    material = Material.objects.create(game=game)
    _store(recorder, material, _cleaned({"title": title, "text": text, "pictures": pictures, "readers": readers}))
    _pin(recorder, material, pinned)
    return material


@command(Material, masters=True)
def edit_material(
    recorder: Recorder,
    material: Material,
    *,
    title: str | None = None,
    text: str | None = None,
    pictures: Sequence[str] | None = None,
    readers: Readers | None = None,
    version: int | None = None,
    opened: Mapping[str, Any] | None = None,
) -> Material:
    """Change material, here and wherever it has been revealed. What is None stays as it is.

    With `version`, any edit made since is an EditConflict. With `opened`, which is what `editable_parts` gave when the
    edit began, only the parts changed from it are saved.
    """
    conflicts.must_be_current(version, view_material(recorder.viewer, material)["version"])
    current = editable_parts(material)
    start = current if opened is None else {part: opened.get(part) for part in current}
    typed = {"title": title, "text": text, "pictures": pictures, "readers": readers}
    mine = _cleaned({part: value for part, value in typed.items() if value is not None})
    _store(recorder, material, conflicts.merge(start, start | mine, current))
    return material


def editable_parts(material: Material) -> dict[str, Any]:
    """Return material's title, text, picture ids and readers."""
    return {
        "title": material.title,
        "text": material.text,
        "pictures": list(material.pictures.order_by("position").values_list("id", flat=True)),
        "readers": EVERYONE if material.for_all else sorted(material.readers.values_list("id", flat=True)),
    }


@command(Material, masters=True)
def pin_material(recorder: Recorder, material: Material, pinned: bool) -> Material:
    """Keep material beside every scene, for those who may see it, or stop doing so."""
    _pin(recorder, material, pinned)
    return material


@command(Scene, masters=True)
def reveal_material(recorder: Recorder, scene: Scene, material: str, recipients: Sequence[str] | None = None) -> Entry:
    """Show material in a scene. Whoever can read the entry, now or later, has it on their shelf."""
    shown = recorder.viewer.get(Material, material)
    entry = recorder.append(REVEAL, scene=scene, audience=recorder.address(scene, recipients, ()))
    Reveal.objects.create(entry=entry, material=shown)
    return entry


@command(Material, masters=True)
def take_back(recorder: Recorder, material: Material, scene: str | None = None) -> Material:
    """Undo material's reveals in one scene, or in all. Their entries stay, and say only that it was taken back."""
    reveals = material.reveals.filter(entry__scene=recorder.viewer.get(Scene, scene)) if scene else material.reveals
    for each in reveals.select_related("entry__scene", "entry__content"):
        recorder.notify_entry(each.entry)
    reveals.all().delete()
    return material


@command(Material, masters=True)
def delete_material(recorder: Recorder, material: Material) -> Game:
    """Delete material and its pictures for good, which also takes back its reveals."""
    _notify_all_who_see(recorder, material)
    Picture.objects.filter(material=material).only("id").delete()
    material.delete()
    return recorder.game


def _cleaned(typed: dict[str, Any]) -> dict[str, Any]:
    cleaners: dict[str, Any] = {
        "title": clean_name,
        "text": _clean_page,
        "pictures": lambda ids: list(dict.fromkeys(ids)),
        "readers": lambda ids: EVERYONE if ids == EVERYONE else sorted(set(ids)),
    }
    return {part: cleaners[part](value) for part, value in typed.items()}


def _clean_page(text: str) -> str:
    text = clean_prose(text)
    if posts.has_too_much_markup(text, page=True):
        raise too_large(
            _("That page has more than %(limit)d lines, cells and formatting marks. Split it in two.")
            % {"limit": posts.MAX_MARKUP}
        )
    return text


def _store(recorder: Recorder, material: Material, parts: dict[str, Any]) -> None:
    if not (parts["text"] or parts["pictures"]):
        raise bad_input(_("It is empty: write something, or add a picture."))
    before, had_it = editable_parts(material), _readers_of(material)
    if any(parts[each] != before[each] for each in ("title", "text", "pictures")):
        _notify_all_who_see(recorder, material)
    authorship.record(recorder.viewer.seat, material, text=parts["text"])
    material.title, material.text, material.for_all = parts["title"], parts["text"], parts["readers"] == EVERYONE
    material.save()
    material.readers.set([] if material.for_all else recorder.viewer.cast(parts["readers"]))
    uploads.put_in_order(recorder, parts["pictures"], Picture.objects.filter(material=material))
    material.pictures.set(parts["pictures"])
    has_it = _readers_of(material)
    if has_it != had_it:
        # Those who had it and keep it must not notice that someone else has gained or lost it.
        recorder.notify(audience=None if has_it is None or had_it is None else has_it ^ had_it)


def _pin(recorder: Recorder, material: Material, pinned: bool) -> None:
    if pinned == material.pinned:
        return
    if pinned and recorder.game.material.filter(pinned=True).count() >= MOST_PINNED:
        raise too_large(
            _("Up to %(limit)d pieces of material can be pinned. Unpin one first.") % {"limit": MOST_PINNED}
        )
    material.pinned = pinned
    material.save(update_fields=["pinned"])
    _notify_all_who_see(recorder, material)


def _readers_of(material: Material) -> Audience:
    return None if material.for_all else frozenset(material.readers.values_list("id", flat=True))


def _notify_all_who_see(recorder: Recorder, material: Material) -> None:
    recorder.notify(audience=_readers_of(material))
    for each in material.reveals.select_related("entry__scene", "entry__content"):
        recorder.notify_entry(each.entry)
