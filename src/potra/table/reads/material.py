"""What each viewer may see of a game's material. Which of it exists for them is `Viewer.material`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypedDict

from django.db.models import Prefetch, Q

from potra.names import alphabetical, fold
from potra.table.core.conflicts import version_of
from potra.table.core.entry_kind import Empty, EntryContext, EntryKind, Named, PictureView, only_if
from potra.table.core.viewer import Viewer
from potra.table.models import Scene
from potra.table.models.material import Material
from potra.table.models.pictures import Picture
from potra.table.reads.current_scene import current_scene

MOST_PINNED = 8
MOST_AT_HAND = 6

_PICTURES = Picture.objects.only("width", "height").order_by("position")


class SceneTitle(TypedDict):
    """A scene, as material names it."""

    id: str
    title: str


class MaterialSummary(TypedDict):
    """Material as a list shows it. `for_all` and `readers` are None except for the masters."""

    id: str
    title: str
    pictures: list[PictureView]
    pinned: bool
    # Someone in the game cannot see it.
    secret: bool
    for_all: bool | None
    readers: list[Named] | None
    revealed_in: list[SceneTitle]


class MaterialView(MaterialSummary):
    """Material in full."""

    text: str
    version: int


class AtHand(NamedTuple):
    """The pinned material with its pictures, and for a master the first of what has yet to be revealed."""

    pinned: list[tuple[Material, list[PictureView]]]
    unrevealed: list[Material]


class RevealDetails(TypedDict):
    """What a reveal shows: the material as it is now, or nothing once it has been taken back."""

    material: str | None
    title: str | None
    text: str
    pictures: list[PictureView]


def _view_reveal(context: EntryContext[Empty]) -> RevealDetails:
    if not hasattr(context.entry, "reveal"):
        return {"material": None, "title": None, "text": "", "pictures": []}
    shown = context.entry.reveal.material
    return {"material": shown.id, "title": shown.title, "text": shown.text, "pictures": _views(shown.pictures.all())}


REVEAL = EntryKind("reveal", Empty, _view_reveal, prefetch=[Prefetch("reveal__material__pictures", _PICTURES)])


def shelf(viewer: Viewer, search: str = "") -> list[Material]:
    """Return the material whose title has `search` in it, without its text: the pinned first, then by title."""
    wanted = fold(search)
    return in_order(each for each in viewer.material().defer("text") if wanted in fold(each.title))


def in_order(material: Iterable[Material]) -> list[Material]:
    """Return material with the pinned first, and then by title."""
    return sorted(material, key=lambda each: (not each.pinned, alphabetical(each.title), each.id))


def summaries(viewer: Viewer, material: Sequence[Material]) -> list[MaterialSummary]:
    """Return what the viewer may see of each, in the same few queries however many there are."""
    ids = [each.id for each in material]
    pictures = pictures_of(ids)
    readers: dict[str, list[Named]] = defaultdict(list)
    if viewer.is_master:
        for key, character, name in viewer.characters().filter(material__in=ids).values_list("material", "id", "name"):
            readers[key].append({"id": character, "name": name})
    scenes: dict[str, dict[str, SceneTitle]] = defaultdict(dict)
    openly = set()
    reveals = viewer.reveals(material__in=ids).order_by("number")
    columns = ("reveal__material", "scene", "scene__title", "scene__limited", "content__secret")
    for key, scene, title, limited, secret in reveals.values_list(*columns):
        scenes[key][scene] = {"id": scene, "title": title}
        if not (limited or secret):
            openly.add(key)
    return [
        {
            "id": each.id,
            "title": each.title,
            "pictures": pictures[each.id],
            "pinned": each.pinned,
            "secret": not (each.for_all or each.id in openly),
            "for_all": only_if(viewer.is_master, each.for_all),
            "readers": only_if(viewer.is_master, sorted(readers[each.id], key=lambda who: alphabetical(who["name"]))),
            "revealed_in": list(scenes[each.id].values()),
        }
        for each in material
    ]


def view_material(viewer: Viewer, material: Material) -> MaterialView:
    """Return material in full, as the viewer may see it."""
    return in_full(material, summaries(viewer, [material])[0])


def in_full(material: Material, summary: MaterialSummary) -> MaterialView:
    """Return a summary with its text, and with a version that covers only what the summary shows."""
    parts: list[Any] = [summary[each] for each in ("title", "pictures", "for_all", "readers")]
    return {**summary, "text": material.text, "version": version_of(material.text, *parts)}


def pictures_of(material_ids: Sequence[str]) -> dict[str, list[PictureView]]:
    """Return the pictures of each material, in order, by its id."""
    found: dict[str, list[PictureView]] = defaultdict(list)
    rows = _PICTURES.filter(material__in=material_ids).values_list("material", "id", "width", "height")
    for key, picture, width, height in rows:
        found[key].append({"id": picture, "width": width, "height": height})
    return found


def beside(viewer: Viewer) -> AtHand:
    """Return the material that a viewer has beside a scene. Every scene asks at every change, so it reads little."""
    wanted = Q(pinned=True) | Q(for_all=False, reveals=None) if viewer.is_master else Q(pinned=True)
    found = Material.objects.filter(wanted, game=viewer.game).only("title", "pinned", "for_all").distinct()
    listed = in_order(viewer.material_among(found.order_by("-pinned", "title")[: MOST_PINNED + MOST_AT_HAND]))
    pins = [each for each in listed if each.pinned]
    pictures = pictures_of([each.id for each in pins]) if pins else {}
    return AtHand([(each, pictures[each.id]) for each in pins], listed[len(pins) :][:MOST_AT_HAND])


def open_scenes(viewer: Viewer) -> list[Scene]:
    """Return the scenes that material can be revealed in, starting with the one that was played last."""
    current = current_scene(viewer)
    return sorted(viewer.scenes().filter(closed=False), key=lambda each: each != current)


def _views(pictures: Iterable[Picture]) -> list[PictureView]:
    return [{"id": each.id, "width": each.width, "height": each.height} for each in pictures]
