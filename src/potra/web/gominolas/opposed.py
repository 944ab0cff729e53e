"""The pages for opposed actions: on two phones, or on one that is passed from hand to hand."""

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.gominolas import Kind
from potra.gominolas.actions import LEVELS
from potra.table.core.entry_kind import EntryView
from potra.table.core.turns import must_be
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, luck, opposed
from potra.table.gominolas.rosters import active_characters
from potra.table.models import Character, Entry
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Chips, Form, Number, Values, caller, reason_field, serve
from potra.web.common.registry import answer_forms_for
from potra.web.gominolas.forms import EffortForm, SweetsForm, living_choices
from potra.web.gominolas.redirects import own_character, to_card, to_live_entry
from potra.web.gominolas.sealed_choices import choice_links, serve_choice


class OpposeForm(Form):
    """Asks whom to challenge."""

    button = _("Challenge")

    rival = forms.ChoiceField(label=_("Against"))
    reason = reason_field(_("Arm wrestling, a chase, a lie…"))
    one_phone = forms.BooleanField(label=_("We will both choose on this phone"), required=False)


class ChoiceForm(EffortForm):
    """Asks for one side's effort, or a luck sweet."""

    body = "gominolas/choice_form.html"
    button = _("Seal the choice")
    kind = Kind.ACT

    luck = forms.BooleanField(required=False)

    @property
    def lucky(self) -> bool:
        """Whether to offer a luck sweet."""
        return luck.luck_of(self.viewer, self.character).usable


class PaperForm(SweetsForm):
    """Asks the rival for the numbers on their paper card, on the challenger's phone."""

    body = "gominolas/paper_form.html"
    button = _("Seal the choice")

    characteristic = Chips(label=_("Level of your characteristic"), choices=[(n, n) for n in LEVELS], initial=0)
    skill = Chips(label=_("Level of your skill"), choices=[(n, n) for n in LEVELS], initial=0)
    marks = Chips(label=_("How many of the two are marked *"), choices=[(n, n) for n in range(3)], initial=0)
    modifier = Number(_("Modifiers and wounds, added up"), blank=0)
    luck = forms.BooleanField(required=False)

    def __init__(self, request: Visit, rival: Character) -> None:
        super().__init__(request.path, request)
        self.character, self.stored = rival, None

    @property
    def on_paper(self) -> opposed.PaperEffort:
        """The effort that the form's values describe."""
        names = ("left", "characteristic", "skill", "marks", "modifier", "eat")
        return opposed.PaperEffort(**{name: int(self.values[name] or 0) for name in names})

    def prepare(self) -> action_totals.PreparedEffort:
        return self.on_paper.prepare(self.character)

    @cached_property
    def preview(self) -> Values:
        """Only a request to count the bag, until that is typed: this phone may not know it."""
        if self.values["left"] is None:
            return {"problem": _("Count your bag, and type how many are left.")}
        return super().preview


def oppose(request: Visit, id: str) -> HttpResponse:
    """Serve the form that challenges a rival."""
    viewer, character = own_character(request, id)
    form = OpposeForm(request.path, request)
    form.offer("rival", [("", "—"), *living_choices(form, active_characters(viewer), but=character)])
    if viewer.is_master:
        del form.fields["one_phone"]  # a master can always enter both

    def challenge(values: Values) -> str:
        made = opposed.oppose(caller(request), id, **values).value
        return reverse("choose_opposed", args=[made.id, id])

    context = {"viewer": viewer, "character": character, "back": to_card(viewer, character)}
    return serve(request, form, challenge, "gominolas/for_character.html", title=_("Opposed action"), **context)


def _opposition_context(request: Visit, id: str) -> tuple[Viewer, Entry, Values]:
    viewer, entry = find(request, Entry, id)
    must_be(entry, opposed.OPPOSITION.name)
    return viewer, entry, {"viewer": viewer, "title": _("Opposed action"), "reason": entry.content.text}


def choose(request: Visit, id: str, character: str) -> HttpResponse:
    """Serve the form that seals one side's choice."""
    viewer, entry, context = _opposition_context(request, id)
    form = ChoiceForm(request.path, request)
    form.fit(viewer, viewer.get(Character, character))
    for rival in Character.objects.filter(pk__in=opposed.OPPOSITION.facts(entry)["cast"]).exclude(pk=character)[:1]:
        context["title"] = _("Opposed action against %(name)s") % {"name": rival.name}

    def seal(values: Values) -> str:
        opposed.choose(caller(request), id, form.effort, character=character, luck=values["luck"])
        return to_live_entry(entry)

    return serve_choice(request, entry, form, seal, **context)


def choose_on_paper(request: Visit, id: str) -> HttpResponse:
    """Serve the form that seals the rival's choice on the challenger's phone."""
    _viewer, entry, context = _opposition_context(request, id)
    form = PaperForm(request, Character.objects.get(pk=opposed.OPPOSITION.facts(entry)["cast"][1]))

    def seal(values: Values) -> str:
        opposed.choose_on_paper(caller(request), id, form.on_paper, luck=values["luck"])
        return to_live_entry(entry)

    return serve_choice(request, entry, form, seal, **context)


@require_POST
def break_tie(request: Visit, id: str) -> HttpResponse:
    """Name the winner of a tie."""
    return redirect_after_form(
        request, to_live_entry(opposed.break_tie(caller(request), id, request.POST.get("winner", "")).value)
    )


@answer_forms_for(opposed.OPPOSITION)
def _answer_forms(viewer: Viewer, request: EntryView) -> Values:
    choices = choice_links(viewer, request, "choose_opposed")
    challenger, one_phone = request["character"], opposed.OPPOSITION.details(request)["one_phone"]
    lends = one_phone and not choices and challenger and viewer.can_see_sheet(challenger["id"])
    return {"choices": choices, "pass_to": request["awaiting"][0]["character"] if lends else None}


urlpatterns = [
    path("characters/<id>/oppose", oppose, name="oppose"),
    path("opposed/<id>/choice/<character>", choose, name="choose_opposed"),
    path("opposed/<id>/on-paper", choose_on_paper, name="choose_on_paper"),
    path("opposed/<id>/winner", break_tie, name="break_tie"),
]
