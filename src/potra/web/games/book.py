"""The book: a game's whole story as one HTML file."""

from django.http import FileResponse
from django.urls import path

from potra.outputs import book
from potra.table.models import Game
from potra.web.common.auth import Visit, find


def read_book(request: Visit, id: str) -> FileResponse:
    """Serve the viewer's book, to read or to download."""
    return book.as_file(find(request, Game, id)[0], download="download" in request.GET)


urlpatterns = [path("games/<id>/book", read_book, name="book")]
