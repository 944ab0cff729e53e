"""Addresses that forms lead back to."""

from django.urls import reverse

from potra.table.models import Entry


def to_entry(entry: Entry) -> str:
    """Return the address of the end of an entry's scene, or of its own page if it has no scene."""
    if entry.scene_id is None:
        return reverse("live_entry", args=[entry.id])
    return to_scene(entry.scene_id)


def to_scene(scene_id: str) -> str:
    """Return the address of the end of a scene."""
    return reverse("scene", args=[scene_id]) + "#end"
