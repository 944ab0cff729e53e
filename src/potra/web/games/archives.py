"""Exporting and importing a game, to take it to another server."""

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.outputs import archive_file
from potra.table.archive import importing
from potra.table.models import Game
from potra.web.common.auth import Visit, account_of, find
from potra.web.common.forms import Form, Values, caller, serve


class ImportForm(Form):
    """An archive to import, and who will play it."""

    button = _("Import the game")
    archive = forms.FileField(
        label=_("The game's archive"),
        help_text=_("The .potra.zip file that a master exported, of up to 500 MB. It becomes a new game of yours."),
    )
    same_person = forms.BooleanField(
        label=_("I exported it myself, under another name"),
        required=False,
        help_text=_(
            "If one of its masters has your name, you take their seat. If not, you join as a new master, and what "
            "they wrote keeps their names."
        ),
    )
    new_players = forms.BooleanField(
        label=_("Other people will play it"),
        required=False,
        help_text=_("If not, each character's invitation gives its player their own seat and posts back."),
    )


def about_export(request: Visit, id: str) -> HttpResponse:
    """Explain exporting, and offer the download."""
    viewer, _game = find(request, Game, id, masters=True)
    return render(request, "archives/export.html", {"viewer": viewer, "title": _("Export the game")})


def export(request: Visit, id: str) -> FileResponse:
    """Download a game's archive."""
    return archive_file.download(find(request, Game, id)[0])


def import_game(request: Visit) -> HttpResponse:
    """Import an archive as a new game."""
    account_of(request)

    def act(values: Values) -> str:
        game = importing.import_game(caller(request), values.pop("archive"), **values).value
        messages.success(request, _("Imported. Now send each player their new invitation."))
        return reverse("game", args=[game.id])

    return serve(request, ImportForm(request.path, request), act, title=_("Import a game"), back=reverse("home"))


urlpatterns = [
    path("games/<id>/export", about_export, name="about_export"),
    path("games/<id>/archive", export, name="export_game"),
    path("archives", import_game, name="import_game"),
]
