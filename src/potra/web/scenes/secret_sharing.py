"""Widening a secret, and looking at a game as one of its players."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.names import alphabetical
from potra.table.core.viewer import find_visible
from potra.table.models import Entry, Game
from potra.table.play import secret_sharing
from potra.table.reads.entries import view_entry
from potra.web.common.auth import VIEW_AS_COOKIE, Visit, account_of, find
from potra.web.common.errors import go
from potra.web.common.forms import Form, ManyChips, Values, caller, named, serve

EVERYONE = "everyone"


class WidenForm(Form):
    button = _("Show it to them")
    recipients = ManyChips(
        label=_("Who else may see it"),
        help_text=_("This cannot be undone. A roll is shown together with its request."),
        error_messages={"required": _("Mark who else may see it.")},
    )


def widen(request: Visit, id: str) -> HttpResponse:
    viewer, entry = find(request, Entry, id)
    secret_sharing.must_be_widenable(viewer, entry)
    assert entry.scene is not None
    seen = view_entry(entry, viewer)
    already = {each["id"] for each in seen["recipients"] or ()}
    rest = [each for each in viewer.present(entry.scene) if not each.npc and each.id not in already]
    form = WidenForm(request.path, request)
    form.offer("recipients", [(EVERYONE, _("Everyone in the scene")), *named(rest)])

    def act(values: Values) -> str:
        secret_sharing.widen(caller(request), id, None if EVERYONE in values["recipients"] else values["recipients"])
        return reverse("entry", args=[id])

    return serve(request, form, act, viewer=viewer, scene=entry.scene, title=_("Show it to more"), about=seen)


def view_as(request: Visit, id: str) -> HttpResponse:
    viewer, _game = find_visible(account_of(request), Game, id)  # as themselves, to go from one player to another
    viewer.must_be_master()
    if request.method != "POST":
        players = sorted(viewer.characters().filter(npc=False, retired=False), key=lambda each: alphabetical(each.name))
        context = {"viewer": viewer, "players": players, "title": _("View as a player")}
        return render(request, "scenes/view_as.html", context)
    character_id = request.POST.get("character", "")
    viewer.as_player_of(character_id)
    response = go(request, reverse("game", args=[id]))
    response.set_cookie(VIEW_AS_COOKIE, character_id, httponly=True, samesite="Lax", secure=request.is_secure())
    return response


@require_POST
def view_as_myself(request: Visit) -> HttpResponse:
    was = request.viewing_as
    response = go(request, reverse("game", args=[was.game.id]) if was else reverse("home"))
    response.delete_cookie(VIEW_AS_COOKIE)
    return response


urlpatterns = [
    path("entries/<id>/widen", widen, name="widen"),
    path("games/<id>/view-as", view_as, name="view_as"),
    path("view-as/stop", view_as_myself, name="view_as_myself"),
]
