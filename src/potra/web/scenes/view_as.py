"""A master looks at the game as one of its players."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.names import alphabetical
from potra.table.core.viewer import find_visible
from potra.table.models import Game
from potra.web.common.auth import VIEW_AS_COOKIE, Visit, account_of
from potra.web.common.errors import redirect_after_form


def view_as(request: Visit, id: str) -> HttpResponse:
    """List the players' characters, and start viewing as the one chosen."""
    viewer, _game = find_visible(account_of(request), Game, id)  # as themselves, to go from one player to another
    viewer.must_be_master()
    if request.method != "POST":
        players = sorted(viewer.characters().filter(npc=False, retired=False), key=lambda each: alphabetical(each.name))
        context = {"viewer": viewer, "players": players, "title": _("View as a player")}
        return render(request, "scenes/view_as.html", context)
    character_id = request.POST.get("character", "")
    viewer.as_player_of(character_id)
    response = redirect_after_form(request, reverse("game", args=[id]))
    response.set_cookie(VIEW_AS_COOKIE, character_id, httponly=True, samesite="Lax", secure=request.is_secure())
    return response


@require_POST
def view_as_myself(request: Visit) -> HttpResponse:
    """Stop viewing as a player."""
    was = request.viewing_as
    response = redirect_after_form(request, reverse("game", args=[was.game.id]) if was else reverse("home"))
    response.delete_cookie(VIEW_AS_COOKIE)
    return response


urlpatterns = [
    path("games/<id>/view-as", view_as, name="view_as"),
    path("view-as/stop", view_as_myself, name="view_as_myself"),
]
