"""Making and reading announcements, and the banners on every page of a live game."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.names import alphabetical
from potra.table.core.viewer import Viewer
from potra.table.gominolas import announcements, factions
from potra.table.gominolas.rosters import active_characters
from potra.table.models import Game
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Text, Values, caller, serve
from potra.web.gominolas.redirects import back_after_tap, to_card


class AnnouncementForm(Form):
    """Asks what to announce, and to whom. `to` is `everyone`, `faction:NAME` or `character:ID`."""

    button = _("Announce it")

    to = forms.ChoiceField(label=_("To whom"))
    text = Text(_("What to announce"), rows=2, example=_("Everyone to the drawing room!"))

    def __init__(self, request: Visit, viewer: Viewer) -> None:
        super().__init__(request.get_full_path(), request, initial={"to": request.GET.get("to")})
        cast = active_characters(viewer).exclude(npc=True, seat=None).values_list("id", "name")
        groups: dict[Any, list[tuple[str, str]]] = {
            _("A faction"): [(f"faction:{each.name}", each.name) for each in factions.all_of(viewer)],
            _("One character"): sorted(
                ((f"character:{key}", name) for key, name in cast), key=lambda each: alphabetical(each[1])
            ),
        }
        choices = [("everyone", _("Everyone")), *((title, group) for title, group in groups.items() if group)]
        # Drawn again without its reader, a secret would be one press away from everyone.
        wanted = self["to"].value()
        if wanted and wanted != "everyone" and not any(wanted in dict(group) for group in groups.values()):
            choices.insert(0, ("", "—"))
        self.offer("to", choices)


def announcement_list(request: Visit, id: str) -> HttpResponse:
    """List the announcements. A master also gets who has seen each, and the form for another."""
    viewer, _game = find(request, Game, id)
    page = announcements.page(viewer, request.GET.get("before"))
    context: Values = {"viewer": viewer, "title": _("Announcements"), "page": page}
    context["back"] = to_card(viewer) if viewer.is_master or viewer.plays else None
    if request.method == "GET" and not viewer.is_master:
        return render(request, "gominolas/room/announcements.html", context)
    viewer.must_be_master()

    def announce(values: Values) -> str:
        kind, _colon, who = values["to"].partition(":")
        announcements.announce(caller(request), id, values["text"], **({kind: who} if who else {}))
        messages.success(request, _("Announced."))
        # The next one starts with the same readers, so that a secret's second line is not for everyone.
        return f"{request.path}?{urlencode({'to': values['to']})}"

    context["reach"] = announcements.reach(viewer, page.entries)
    return serve(request, AnnouncementForm(request, viewer), announce, "gominolas/room/announcements.html", **context)


def banners(request: Visit, id: str) -> HttpResponse:
    """Draw the banners alone, for a page that does not refresh itself."""
    viewer, _game = find(request, Game, id)
    viewer.must_use_system("gominolas")
    return render(request, "gominolas/room/banners.html", {"viewer": viewer})


@require_POST
def mark_seen(request: Visit, id: str) -> HttpResponse:
    """Put a banner away."""
    announcements.mark_seen(caller(request), id)
    return back_after_tap(request)


@require_POST
def take_down(request: Visit, id: str) -> HttpResponse:
    """Put everyone's banner away."""
    done = announcements.take_down(caller(request), id)
    return redirect_after_form(request, reverse("announcements", args=[done.value.game_id]))


urlpatterns = [
    path("games/<id>/announcements", announcement_list, name="announcements"),
    path("games/<id>/banners", banners, name="banners"),
    path("announcements/<id>/seen", mark_seen, name="announcement_seen"),
    path("announcements/<id>/take-down", take_down, name="take_down"),
]
