"""One invitation for the whole group, and choosing among the free characters."""

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.table.models import Game
from potra.table.play import free_characters, invitations
from potra.web.common import receipts
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Number, Values, caller, serve
from potra.web.common.sheet_ways import ways_to_edit


class GroupForm(Form):
    """How many people an invitation is for."""

    button = _("Make the invitation")
    uses = Number(
        _("How many people"),
        least=1,
        required=True,
        initial=4,
        help_text=_("One link for your group's chat. Each person takes a free character, or makes their own."),
    )


class TakingForm(Form):
    """A free character. The table checks that it still is."""

    body = "people/taking_form.html"
    button = _("Take this one")
    character = forms.CharField(error_messages={"required": _("Choose a character.")})

    def __init__(self, request: Visit, game: Game) -> None:
        super().__init__(request.path, request)
        self.free = free_characters.free_characters(game)


def invite_group(request: Visit, id: str) -> HttpResponse:
    """Make an invitation that several players can use."""
    viewer, _game = find(request, Game, id, masters=True)

    def act(values: Values) -> str:
        return reverse("game_invitation", args=[invitations.invite_group(caller(request), id, values["uses"]).value.id])

    context: Values = {"title": _("Invite the whole group"), "back": reverse("people", args=[id])}
    return serve(request, GroupForm(request.path, request), act, viewer=viewer, **context)


def take_free(request: Visit, id: str) -> HttpResponse:
    """Take a free character in place of an empty seat."""
    viewer, game = find(request, Game, id)
    if receipts.is_repeat(request):
        return redirect_after_form(request, reverse("play", args=[id]))
    character = free_characters.empty_seat_of(viewer)

    def act(values: Values) -> str:
        return reverse(
            "character", args=[free_characters.take_instead(caller(request), id, values["character"]).value.id]
        )

    context: Values = {"character": character, "way": "free", "ways": ways_to_edit(viewer, character)}
    return serve(request, TakingForm(request, game), act, "characters/sheet_page.html", viewer=viewer, **context)


urlpatterns = [
    path("games/<id>/invite-group", invite_group, name="invite_group"),
    path("games/<id>/free-characters", take_free, name="take_free"),
]
