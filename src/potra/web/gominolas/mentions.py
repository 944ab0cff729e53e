"""What the console's search finds besides names: story, sheets, items and the masters' notes."""

from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _

from potra.errors import BadInput
from potra.names import fold
from potra.table.core.viewer import Viewer
from potra.table.gominolas.masters_log import LOG_NOTE
from potra.table.reads import search
from potra.web.common.auth import Visit
from potra.web.gominolas.organising import organiser

FEWEST_LETTERS = 3
MOST_OF_EACH = 6


class Mention(NamedTuple):
    """Something that has the words. Every second one of its `pieces` is one of them."""

    title: str
    url: str
    pieces: list[str]


def mentions(viewer: Viewer, typed: str) -> list[Mention]:
    """Return the first few items, characters and notes in the log that have all the words."""
    if len(fold(typed)) < FEWEST_LETTERS:
        return []
    try:
        items = search.search_items(viewer, typed)
    except BadInput:  # nobody sent it, so there is nobody to refuse
        return []
    # Those with the letters in their name are listed above already.
    people = [each for each in search.search_characters(viewer, typed) if fold(typed) not in fold(each.profile.name)]
    notes, _older = search.search_entries(viewer, typed, kind=LOG_NOTE.name)
    groups = (
        [Mention(each.item.name, reverse("item", args=[each.item.id]), each.pieces) for each in items],
        [Mention(each.profile.name, reverse("character_acts", args=[each.profile.id]), each.pieces) for each in people],
        [Mention(_("Masters' log"), reverse("live_entry", args=[each.entry["id"]]), each.pieces) for each in notes],
    )
    return [each for group in groups for each in group[:MOST_OF_EACH]]


def mention_list(request: Visit, id: str) -> HttpResponse:
    """Draw the mentions alone, for the console to show as one types."""
    viewer, typed = organiser(request, id), request.GET.get("q", "").strip()[:200]
    context = {"viewer": viewer, "typed": typed, "mentions": mentions(viewer, typed)}
    return render(request, "gominolas/room/mentions_alone.html", context)


urlpatterns = [path("games/<id>/mentions", mention_list, name="mentions")]
