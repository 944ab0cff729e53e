"""Allowing real dice in a game, and entering their faces."""

import re

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import bad_input
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import game_settings, real_dice
from potra.table.models import Character, Entry, Game
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm
from potra.web.common.forms import Form, Line, Values, caller, serve
from potra.web.common.redirects import to_entry


class SettingsForm(EditingForm):
    """How the game throws its dice."""

    real_dice = forms.BooleanField(
        label=_("Allow real dice"),
        required=False,
        help_text=_(
            "For playing round a table. Anyone can enter the faces that they threw, and you can enter the potra that "
            "a player says aloud. Those rolls are marked, and everyone is told of this change."
        ),
    )
    exploding_damage = forms.BooleanField(
        label=_("On damage dice too, sixes go again and ones count nothing"),
        required=False,
        help_text=_("A house rule. Otherwise each face counts once."),
    )


class FacesForm(Form):
    """The pad for one throw that is awaited."""

    body = "fanhunter/faces_form.html"

    faces = Line(_("The faces"), required=False)

    def __init__(
        self,
        request_id: str,
        character: Character,
        key: str,
        throw: real_dice.Throw | None,
        request: Visit | None = None,
    ) -> None:
        """With no `throw`, it has been made since the form was drawn."""
        super().__init__(reverse("enter_faces", args=[request_id, character.id, key]), request)
        self.character, self.throw = character, throw
        aimed_at = character.game.characters.filter(pk=throw["target"]) if throw and throw["target"] else ()
        self.target = next((each.name for each in aimed_at), "")

    def clean_faces(self) -> str:
        """Return the faces as the rules read them. Spaces part the dice as commas do."""
        joined = "+".join(each.strip() for each in self.cleaned_data["faces"].split("+"))
        return ",".join(filter(None, re.split(r"[,;\s]", joined)))


def faces_forms(viewer: Viewer, request: EntryView) -> Values:
    """Return, for a request's card, a pad for each throw that the viewer may enter. With none it is empty."""
    due = real_dice.throws_due(viewer, request["id"]) if any(each["throwing"] for each in request["awaiting"]) else []
    return {"faces_forms": [FacesForm(request["id"], who, throw["key"], throw) for who, throw in due]} if due else {}


def enter_faces(request: Visit, id: str, character: str, key: str) -> HttpResponse:
    """Take the faces of a throw, or let the table make it."""
    viewer, entry = find(request, Entry, id)
    viewer.must_see_sheet(character)
    thrower = viewer.get(Character, character)
    due = (throw for who, throw in real_dice.throws_due(viewer, id) if who == thrower and throw["key"] == key)
    form = FacesForm(id, thrower, key, next(due, None), request)

    def act(values: Values) -> str:
        faces = None if "by_the_table" in request.POST else values["faces"]
        if faces == "":
            raise bad_input(gettext("Enter what each die shows."))
        return to_entry(real_dice.enter_faces(caller(request), id, faces, character=character, key=key).value)

    about = view_entry(entry, viewer)
    return serve(request, form, act, viewer=viewer, scene=entry.scene, title=_("Real dice"), about=about)


def settings(request: Visit, id: str) -> HttpResponse:
    """Change how the game throws its dice."""
    viewer, game = find(request, Game, id, masters=True)
    viewer.must_use_system("fanhunter")
    now = game_settings.settings_of(game)

    def act(values: Values) -> str:
        game_settings.change_settings(caller(request), id, **values)
        return reverse("game", args=[id])

    form = SettingsForm(request.path, request, initial={**now, "opened": now})
    return serve(request, form, act, viewer=viewer, title=_("The dice"), tab="master")


urlpatterns = [
    path("games/<id>/dice", settings, name="dice_settings"),
    path("entries/<id>/faces/<character>/<key>", enter_faces, name="enter_faces"),
]
