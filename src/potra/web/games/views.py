"""One's games, and a game's front page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from potra.table.models import Game
from potra.table.news import digest
from potra.table.play import games
from potra.table.reads import current_scene, profiles, timeline
from potra.table.systems.registry import SYSTEMS, system_of
from potra.table.systems.sheet_changes import SHEET_REQUEST
from potra.web.common.auth import Visit, account_of, find
from potra.web.common.edit_forms import EditingForm
from potra.web.common.forms import Chips, Form, Line, Values, caller, serve
from potra.web.common.registry import DEFAULT_SYSTEM

MOST_CHARACTERS_LISTED = 12


class GameNameForm(Form):
    """A game's name."""

    name = Line(_("Name of the game"))


class RenameGameForm(GameNameForm, EditingForm):
    """A new name for a game."""


class NewGameForm(GameNameForm):
    """A new game's name and system."""

    button = _("Create the game")
    system = Chips(
        label=_("System"),
        choices=[(key, system.title) for key, system in SYSTEMS.items()],
        initial=DEFAULT_SYSTEM,
        help_text=_("Fanhunter is played by web, with dice and potra. Gominolas is played live, with sweets."),
    )


def home(request: Visit) -> HttpResponse:
    """List the visitor's games."""
    me = account_of(request)
    rows = [{"seat": seat, "system": system_of(seat.game)} for seat in games.seats_of(me)]
    return render(request, "games/home.html", {"me": me, "rows": rows})


def new_game(request: Visit) -> HttpResponse:
    """Create a game."""
    account_of(request)

    def act(values: Values) -> str:
        done = games.create_game(caller(request), **values, first_scene=gettext("First scene"))
        return reverse("game", args=[done.value.id])

    return serve(request, NewGameForm(request.path, request), act, title=_("New game"), back=reverse("home"))


def game(request: Visit, id: str) -> HttpResponse:
    """Show a game's cover, what is happening in it now, and its scenes and characters."""
    viewer, found = find(request, Game, id)
    pending, listing = timeline.pending(viewer), profiles.listing(viewer, size=MOST_CHARACTERS_LISTED)
    news = digest.of_game(viewer)
    owed = (each.scene for each in news if each.owed and each.scene)
    now = next(owed, None) or current_scene.current_scene(viewer)
    context = {
        "viewer": viewer,
        "news": news,
        "now": now,
        "last_post": now and current_scene.last_post(viewer, now),
        "system": system_of(found),
        "scenes": viewer.scenes(),
        "listing": listing,
        "profiles": listing.profiles,
        "any_retired": viewer.characters().filter(retired=True).exists(),
        "sheet_requests": [each for each in pending if each["kind"] == SHEET_REQUEST.name and timeline.owed(each)],
    }
    return render(request, "games/game.html", context)


def master(request: Visit, id: str) -> HttpResponse:
    """Show the master's tab."""
    viewer, _game = find(request, Game, id, masters=True)
    return render(request, "games/master.html", {"viewer": viewer})


def rename(request: Visit, id: str) -> HttpResponse:
    """Rename a game."""
    viewer, found = find(request, Game, id, masters=True)

    def act(values: Values) -> str:
        games.rename_game(caller(request), id, **values)
        return reverse("game", args=[id])

    form = RenameGameForm(request.path, request, initial={"name": found.name, "opened": {"name": found.name}})
    return serve(request, form, act, viewer=viewer, title=_("Rename the game"))


urlpatterns = [
    path("", home, name="home"),
    path("games/new", new_game, name="new_game"),
    path("games/<id>", game, name="game"),
    path("games/<id>/master", master, name="master"),
    path("games/<id>/rename", rename, name="rename_game"),
]
