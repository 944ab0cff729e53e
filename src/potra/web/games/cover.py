"""The master gives a game its cover and synopsis."""

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.table.models import Game
from potra.table.play import covers, image_encoding
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm
from potra.web.common.forms import Chips, Text, Values, caller, serve
from potra.web.games.template_helpers import drawing_of

DRAWINGS = {
    Game.Drawing.CITY: _("Rooftops"),
    Game.Drawing.MANOR: _("The manor"),
    Game.Drawing.TUNNEL: _("The sewers"),
    Game.Drawing.SPACE: _("Outer space"),
}


class CoverForm(EditingForm):
    """A synopsis, and one of Potra's drawings or a picture."""

    body = "games/cover_form.html"

    synopsis = Text(_("Synopsis"), required=False, help_text=_("A few lines that everyone in the game can read."))
    drawing = Chips(label=_("Cover"), choices=DRAWINGS.items(), required=False)
    picture = forms.FileField(
        label=_("Or a picture of your own"),
        required=False,
        widget=forms.FileInput({"accept": "image/*,.heic,.heif"}),
        help_text=_("Up to 25 MB. A wide one looks best."),
    )


def cover(request: Visit, id: str) -> HttpResponse:
    """Change the cover and the synopsis."""
    viewer, game = find(request, Game, id, masters=True)
    # With a picture, no drawing is marked, and marking one removes the picture.
    initial = {"synopsis": game.synopsis, "drawing": "" if game.cover else drawing_of(game)}
    form = CoverForm(request.path, request, initial=initial | {"opened": initial})

    def act(values: Values) -> str:
        opened, file = values["opened"] or initial, values["picture"]
        chosen = values["drawing"] if values["drawing"] != opened.get("drawing") else None
        covers.change_cover(
            caller(request),
            id,
            synopsis=values["synopsis"],
            drawing=chosen or None,
            picture=image_encoding.encode(file.read(image_encoding.MAX_BYTES + 1)) if file else None,
            remove_picture=bool(chosen),
            opened={"synopsis": opened.get("synopsis")},
        )
        return reverse("game", args=[id])

    return serve(request, form, act, viewer=viewer, title=_("Cover and synopsis"))


urlpatterns = [path("games/<id>/cover", cover, name="cover")]
