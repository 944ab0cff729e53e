"""Searching a game."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _

from potra.errors import BadInput
from potra.table.core.errors import status_of
from potra.table.models import Game
from potra.table.reads.search import search_characters, search_entries, search_items, search_material
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Values
from potra.wording import explain


def search(request: Visit, id: str) -> HttpResponse:
    """Search a game's entries and characters."""
    viewer, _game = find(request, Game, id)
    query = request.GET.get("q", "").strip()
    context: Values = {"viewer": viewer, "query": query, "title": _("Search")}
    status = 200
    if query:
        try:
            hits, context["older"] = search_entries(viewer, query, request.GET.get("before"))
        except BadInput as error:
            context["problem"], status = explain(error), status_of(error)
        else:
            titles = dict(viewer.scenes().values_list("id", "title"))
            context["hits"] = [(hit.entry, hit.pieces, titles.get(hit.entry["scene"] or "")) for hit in hits]
            if not request.GET.get("before"):
                context["characters"] = search_characters(viewer, query)
                context["items"] = search_items(viewer, query)
                context["material"] = search_material(viewer, query)
    return render(request, "scenes/search.html", context, status=status)


urlpatterns = [path("games/<id>/search", search, name="search")]
