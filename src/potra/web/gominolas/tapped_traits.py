"""What a tap on a trait offers: the action, or to a master the difficulty to announce for it."""

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.gominolas import rulings
from potra.table.models import Character, Scene, Turn
from potra.table.reads.entries import view_entries
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Form, Values, caller, serve
from potra.web.common.redirects import to_scene
from potra.web.gominolas.actions import ActionForm
from potra.web.gominolas.forms import VerdictForm


class AskForTraitForm(VerdictForm):
    """A difficulty to announce, with the trait as its reason."""

    body = "gominolas/ask_for_trait_form.html"

    trait = forms.CharField(widget=forms.HiddenInput, required=False)


def trait_form(viewer: Viewer, scene: Scene, character: Character, trait: str) -> Form:
    """Return the form for a tapped trait. A master acts for a character that nobody plays on a phone."""
    if not viewer.controls(character):
        return AskForTraitForm(reverse("ask_for_trait", args=[scene.id, character.id]), initial={"trait": trait})
    form = ActionForm(None, viewer, scene, character)
    form.start_with_trait(trait)
    form.body = "gominolas/use_trait_form.html"
    return form


def asked(viewer: Viewer) -> list[EntryView]:
    """Return the rulings with a difficulty that wait, of those that the viewer may see."""
    waiting = Turn.objects.filter(game=viewer.game, request__kind=rulings.RULING.name)
    found = sorted(viewer.among(list(waiting.values_list("request", flat=True))), key=lambda each: each.number)
    return view_entries([each for each in found if rulings.RULING.facts(each)["difficulty"] is not None], viewer)


def ask(request: Visit, id: str, character: str) -> HttpResponse:
    """Announce the difficulty of a character's next action, and go back to the scene."""
    viewer, scene = find(request, Scene, id, masters=True)
    viewer.must_use_system("gominolas")
    asked = viewer.get(Character, character)

    def announce(values: Values) -> str:
        rulings.announce(caller(request), asked.id, difficulty=values["difficulty"], reason=values["trait"])
        return to_scene(id)

    form = AskForTraitForm(request.path, request)
    return serve(request, form, announce, viewer=viewer, scene=scene, title=_("Give the difficulty"))


urlpatterns = [path("scenes/<id>/ask/<character>", ask, name="ask_for_trait")]
