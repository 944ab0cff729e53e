"""Addresses that forms lead back to."""

from django.urls import reverse

from potra.table.models import Entry


def to_entry(entry: Entry) -> str:
    """Its scene's newest page, or for an entry outside any scene, wherever that is shown."""
    if entry.scene_id is None:
        return reverse("live_entry", args=[entry.id])
    return reverse("scene", args=[entry.scene_id]) + "#end"
