"""Opposed actions: on two phones, or on one that is passed from hand to hand."""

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
from potra.table.gominolas.rosters import in_the_cast
from potra.table.models import Character, Entry
from potra.web.common.auth import Visit, find
from potra.web.common.errors import go
from potra.web.common.forms import Chips, Form, Number, Values, caller, reason_field, serve
from potra.web.gominolas.forms import EffortForm, SweetsForm, playable
from potra.web.gominolas.redirects import own_character, to_card, to_live_entry


class OpposeForm(Form):
    button = _("Challenge")

    rival = forms.ChoiceField(label=_("Against"))
    reason = reason_field(_("Arm wrestling, a chase, a lie…"))
    one_phone = forms.BooleanField(label=_("We will both choose on this phone"), required=False)


class ChoiceForm(EffortForm):
    body = "gominolas/choice_form.html"
    button = _("Seal the choice")
    kind = Kind.ACT

    luck = forms.BooleanField(required=False)

    @property
    def lucky(self) -> bool:
        return luck.luck_of(self.viewer, self.character).usable


class PaperForm(SweetsForm):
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
        names = ("left", "characteristic", "skill", "marks", "modifier", "eat")
        return opposed.PaperEffort(**{name: int(self.values[name] or 0) for name in names})

    def prospect(self) -> action_totals.Prospect:
        return self.on_paper.prospect(self.character)

    @cached_property
    def preview(self) -> Values:
        if self.values["left"] is None:
            return {"problem": _("Count your bag, and type how many are left.")}
        return super().preview


def oppose(request: Visit, id: str) -> HttpResponse:
    viewer, character = own_character(request, id)
    form = OpposeForm(request.path, request)
    form.offer("rival", [("", "—"), *playable(in_the_cast(viewer), but=character)])
    if viewer.is_master:
        del form.fields["one_phone"]  # a master can always enter both

    def challenge(values: Values) -> str:
        made = opposed.oppose(caller(request), id, **values).value
        return reverse("choose_opposed", args=[made.id, id])

    context = {"viewer": viewer, "character": character, "back": to_card(viewer, character)}
    return serve(request, form, challenge, "gominolas/for_character.html", title=_("Opposed action"), **context)


def _opposition(request: Visit, id: str) -> tuple[Viewer, Entry, Values]:
    viewer, entry = find(request, Entry, id)
    must_be(entry, "opposition")
    context = {"template": "gominolas/sealing.html", "viewer": viewer, "back": to_live_entry(entry)}
    return viewer, entry, {**context, "title": _("Opposed action"), "reason": entry.content.text}


def choose(request: Visit, id: str, character: str) -> HttpResponse:
    viewer, entry, context = _opposition(request, id)
    form = ChoiceForm(request.path, request)
    form.fit(viewer, viewer.get(Character, character))
    for rival in Character.objects.filter(pk__in=entry.facts["cast"]).exclude(pk=character)[:1]:
        context["title"] = _("Opposed action against %(name)s") % {"name": rival.name}

    def seal(values: Values) -> str:
        opposed.choose(caller(request), id, form.effort, character=character, luck=values["luck"])
        return to_live_entry(entry)

    return serve(request, form, seal, **context)


def choose_on_paper(request: Visit, id: str) -> HttpResponse:
    _viewer, entry, context = _opposition(request, id)
    form = PaperForm(request, Character.objects.get(pk=entry.facts["cast"][1]))

    def seal(values: Values) -> str:
        opposed.choose_on_paper(caller(request), id, form.on_paper, luck=values["luck"])
        return to_live_entry(entry)

    return serve(request, form, seal, **context)


@require_POST
def break_tie(request: Visit, id: str) -> HttpResponse:
    return go(request, to_live_entry(opposed.break_tie(caller(request), id, request.POST.get("winner", "")).value))


def choices_open(viewer: Viewer, request: EntryView, route: str) -> list[Values]:
    """A link for each missing choice that the viewer may enter."""
    return [
        {**each, "url": reverse(route, args=[request["id"], each["character"]["id"]])}
        for each in request["awaiting"]
        if viewer.can_see_sheet(each["character"]["id"])
    ]


def answers(viewer: Viewer, request: EntryView) -> Values:
    choices = choices_open(viewer, request, "choose_opposed")
    lends = request["one_phone"] and not choices and viewer.can_see_sheet(request["character"]["id"])
    return {"choices": choices, "pass_to": request["awaiting"][0]["character"] if lends else None}


ANSWERS = {"opposition": answers, "ruling": lambda viewer, request: {}}

urlpatterns = [
    path("characters/<id>/oppose", oppose, name="oppose"),
    path("opposed/<id>/choice/<character>", choose, name="choose_opposed"),
    path("opposed/<id>/on-paper", choose_on_paper, name="choose_on_paper"),
    path("opposed/<id>/winner", break_tie, name="break_tie"),
]
