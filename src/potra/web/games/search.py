"""Searching a game, and its book."""

from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _

from potra.errors import BadInput
from potra.table.core.errors import status_of
from potra.table.models import Game
from potra.table.reads import book
from potra.table.reads.search import search_characters, search_entries
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Values
from potra.wording import explain


def search(request: Visit, id: str) -> HttpResponse:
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
            context["hits"] = [(hit.entry, hit.pieces, titles.get(hit.entry["scene"])) for hit in hits]
            if not request.GET.get("before"):
                context["characters"] = search_characters(viewer, query)
    return render(request, "scenes/search.html", context, status=status)


def read_book(request: Visit, id: str) -> FileResponse:
    return book.as_file(find(request, Game, id)[0], download="download" in request.GET)


urlpatterns = [
    path("games/<id>/search", search, name="search"),
    path("games/<id>/book", read_book, name="book"),
]
