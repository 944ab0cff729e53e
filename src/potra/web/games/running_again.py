"""Running a game's adventure for another group."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.limits import MAX_NAME
from potra.table.archive import running_again
from potra.table.models import Game
from potra.web.common.auth import Visit, account_of, find
from potra.web.common.forms import Values, caller, serve
from potra.web.games.views import GameNameForm


class RunAgainForm(GameNameForm):
    """The name of the new game, and whether its scenes start hidden."""

    button = _("Create the game")
    hide_scenes = forms.BooleanField(
        label=_("Hide every scene but the first"),
        required=False,
        initial=True,
        help_text=_("So that their titles spoil nothing. You open each in its settings."),
    )


def run_again(request: Visit, id: str) -> HttpResponse:
    """Copy what was prepared for a game into a new one."""
    viewer, game = find(request, Game, id, masters=True)

    def act(values: Values) -> str:
        made = running_again.run_again(caller(request), id, **values).value
        messages.success(request, _("Ready. Now invite the new group."))
        return reverse("game", args=[made.id])

    name = _("%(name)s (another group)") % {"name": game.name}
    form = RunAgainForm(request.path, request, initial={"name": name[:MAX_NAME]})
    context = {"viewer": viewer, "me": account_of(request), "back": reverse("master", args=[id])}
    return serve(request, form, act, "games/run_again.html", title=_("Run it for another group"), **context)


urlpatterns = [path("games/<id>/run-again", run_again, name="run_again")]
