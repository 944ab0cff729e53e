"""Volunteering a roll with a post."""

from django import forms
from django.http import HttpResponse
from django.urls import path
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.fanhunter import DIFFICULTIES, odds
from potra.fanhunter.attempts import UNADJUSTED, luck_cost
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import attempts, volunteering
from potra.table.models import Entry, Scene
from potra.table.play import posts
from potra.table.systems.registry import FANHUNTER
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Number, Values, caller, reason_field, serve
from potra.web.common.redirects import to_entry
from potra.web.common.registry import answer_forms_for
from potra.web.fanhunter.forms import trait_choices
from potra.web.fanhunter.real_dice import faces_forms
from potra.web.scenes.post_forms import PostForm
from potra.wording import explain


class VolunteerForm(PostForm):
    """A post with a roll. It takes the place of the scene's own form, with what was typed there."""

    rolls = True
    body = "fanhunter/volunteer_form.html"

    trait = forms.ChoiceField(label=_("Trait"), error_messages={"required": _("Choose a trait.")})
    luck = Number(_("Potra"), least=0, blank=0, initial=0)
    reason = reason_field(_("What is at stake?"))
    real_dice = forms.BooleanField(required=False)

    def __init__(self, viewer: Viewer, scene: Scene, request: Visit, replying: Entry | None) -> None:
        viewer.must_use_system("fanhunter")
        posts.speaker_in(viewer, scene, None)  # refuses a spectator
        super().__init__(viewer, scene, request, replying=replying)
        if "adding" in self.data:
            self.previewing = True
            self.replace_data("luck", ["0"])
        own = [FANHUNTER.sheet_of(each) for each in self.present if viewer.controls(each)]
        self.offer("trait", [("", _("Choose…")), *trait_choices(own)])

    @cached_property
    def preview(self) -> Values:
        """The dice that would be thrown, and their chance against each named difficulty."""
        try:
            thrower = posts.speaker_in(self.viewer, self.scene, self.values["character"])
            if thrower is None or not self.values["trait"]:
                return {}
            terms = attempts.roll_terms(self.viewer, thrower, self.values["trait"], UNADJUSTED)
            dice = terms.dice + luck_cost(terms.level, self.values["luck"] or 0, terms.pool, UNADJUSTED)
            chances = [(each, odds.at_least(dice, each)) for each in DIFFICULTIES.values()]
        except PotraError as error:
            return {"problem": explain(error)}
        return {"terms": terms, "dice": dice, "chances": chances}


def volunteer(request: Visit, id: str) -> HttpResponse:
    """Roll unasked, with or without a post."""
    viewer, scene = find(request, Scene, id)
    replying = viewer.get(Entry, request.GET["reply"]) if "reply" in request.GET else None
    form = VolunteerForm(viewer, scene, request, replying)
    form.take_uploads(request, viewer)

    def act(values: Values) -> str:
        sent = {name: values[name] for name in (*PostForm.base_fields, "luck", "reason", "real_dice")}
        return to_entry(volunteering.volunteer_roll(caller(request), id, values["trait"], **sent).value)

    return serve(request, form, act, viewer=viewer, scene=scene, title=_("Post with a roll"))


answer_forms_for(volunteering.ANNOUNCED_ROLL)(faces_forms)

urlpatterns = [
    path("scenes/<id>/volunteer", volunteer, name="volunteer_roll"),
]
