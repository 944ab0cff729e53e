"""Calling a contest, sealing potra for it, and the next round after a tie."""

from dataclasses import replace

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.errors import PotraError
from potra.fanhunter import Adjustments, odds
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.turns import must_be
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import attempts, contests
from potra.table.models import Character, Entry, Scene
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Number, Values, caller, serve
from potra.web.common.redirects import to_entry
from potra.web.common.registry import answer_forms_for
from potra.web.fanhunter.forms import LuckForm, RequestForm, trait_choices
from potra.web.fanhunter.real_dice import faces_forms
from potra.wording import explain

OWN_TERMS = ("trait", "modifier", "divide", "luck")


class ContestForm(RequestForm):
    """The master's call for a contest, with each side's own terms."""

    body = "fanhunter/contest_form.html"

    real_dice = forms.BooleanField(
        label=_("With real dice"), required=False, help_text=_("Each side enters its faces, once all have sealed.")
    )

    def __init__(self, request: Visit, viewer: Viewer, scene: Scene) -> None:
        super().__init__(request, viewer, scene)
        for each in self.present:
            own = [("", _("The same as the rest")), *trait_choices([self.sheets[each.id]])]
            self.fields[each.id] = forms.BooleanField(label=each.name, required=False)
            self.fields[f"{each.id}-trait"] = forms.ChoiceField(label=_("Trait"), choices=own, required=False)
            self.fields[f"{each.id}-modifier"] = Number(_("Dice to add or take away"))
            self.fields[f"{each.id}-divide"] = Number(_("Divide the trait by"), least=1)
            if each.npc:
                self.fields[f"{each.id}-luck"] = Number(_("Potra, sealed now"), least=0, blank=0, initial=0)

    @property
    def candidates(self) -> list[Values]:
        """The fields of each character who could take a side."""
        rows = []
        for each in self.present:
            own = [self[name] for term in OWN_TERMS if (name := f"{each.id}-{term}") in self.fields]
            rows.append({"joins": self[each.id], "own": own, "open": any(field.errors for field in own)})
        return rows

    def entrants(self) -> list[tuple[Character, contests.Entrant]]:
        """Return each character that is marked, with its terms."""
        found, shared = [], self.adjustments
        for each in self.present:
            if self.values[each.id]:
                trait, modifier, divide, luck = (self.values.get(f"{each.id}-{term}") for term in OWN_TERMS)
                own = replace(shared, modifier=shared.modifier + (modifier or 0), divide=divide or shared.divide)
                found.append((each, contests.Entrant(each.id, trait or self.chosen_trait, own, luck)))
        return found

    @cached_property
    def preview(self) -> Values:
        """Each side's dice, with the exact odds where they can be given."""
        try:
            rows: list[Values] = [
                {
                    "name": character.name,
                    "terms": attempts.roll_terms(self.viewer, character, entrant.trait, entrant.adjustments),
                    "luck": entrant.luck or 0,
                }
                for character, entrant in self.entrants()
                if entrant.trait
            ]
            # The exact odds of a contest are for two sides with ordinary dice.
            if len(rows) == 2 and not self.adjustments.plain and self.adjustments.divide_total == 1:
                dice = (row["terms"].dice and row["terms"].dice + row["luck"] for row in rows)
                rows[0]["chance"], tie, rows[1]["chance"] = odds.contest(*dice)
                return {"rows": rows, "tie": tie}
        except PotraError as error:
            return {"problem": explain(error), "rows": []}
        return {"rows": rows}

    def doomed(self) -> list[tuple[str, attempts.RollTerms]]:
        return [(row["name"], row["terms"]) for row in self.preview["rows"] if not row["terms"].dice]


def call(request: Visit, id: str) -> HttpResponse:
    """Call a contest."""
    viewer, scene = find(request, Scene, id, masters=True)
    form = ContestForm(request, viewer, scene)

    def act(values: Values) -> str:
        entrants = [entrant for _character, entrant in form.entrants()]
        if not all(each.trait for each in entrants):
            raise bad_input(gettext("Choose a trait."))
        form.must_have_warned()
        terms = {name: values[name] for name in ("reason", "recipients", "deadline_in", "real_dice")}
        return to_entry(contests.call_contest(caller(request), id, entrants, **terms).value)

    return serve(request, form, act, viewer=viewer, scene=scene, title=_("Call a contest"))


def _seal_form(viewer: Viewer, contest: EntryView, side: contests.SideView, request: Visit | None = None) -> LuckForm:
    viewer.must_see_sheet(side["character"]["id"])
    character = viewer.get(Character, side["character"]["id"])
    assert side["adjustments"] is not None
    terms = attempts.roll_terms(viewer, character, side["trait"], Adjustments(**side["adjustments"]))
    form = LuckForm(
        reverse("seal_luck", args=[contest["id"], character.id]),
        request,
        terms,
        standing_in=not viewer.controls(character),
    )
    form.button = _("Seal my choice") if viewer.controls(character) else _("Seal it for them")
    if viewer.game.real_dice and terms.dice and not contests.CONTEST.details(contest)["real_dice"]:
        form.real_button = _("Seal it, for real dice")
    return form


@answer_forms_for(contests.CONTEST)
def _answer_forms(viewer: Viewer, contest: EntryView) -> Values:
    yours = {each["character"]["id"]: each["yours"] for each in contest["awaiting"] if each["character"]}
    choices = [
        {"character": side["character"], "form": _seal_form(viewer, contest, side), "yours": yours[character_id]}
        for side in contests.CONTEST.details(contest)["sides"]
        if (character_id := side["character"]["id"]) in yours
        and not side["sealed"]
        and viewer.can_see_sheet(character_id)
    ]
    return {"choices": choices, **faces_forms(viewer, contest)}


def seal(request: Visit, id: str, character: str) -> HttpResponse:
    """Seal one side's potra."""
    viewer, contest = find(request, Entry, id)
    must_be(contest, contests.CONTEST.name)
    view = view_entry(contest, viewer)
    sides = contests.CONTEST.details(view)["sides"]
    side = next((each for each in sides if each["character"]["id"] == character), None)
    if side is None:
        raise NotFound
    form = _seal_form(viewer, view, side, request)

    def act(values: Values) -> str:
        done = contests.seal_luck(caller(request), id, form.chosen, character=character, real_dice=values["real_dice"])
        return to_entry(done.value)

    return serve(request, form, act, viewer=viewer, scene=contest.scene, title=_("Contest"), about=view)


@require_POST
def again(request: Visit, id: str) -> HttpResponse:
    """Call another round after a tie."""
    return redirect_after_form(request, to_entry(contests.another_round(caller(request), id).value))


urlpatterns = [
    path("scenes/<id>/contest", call, name="call_contest"),
    path("contests/<id>/seal/<character>", seal, name="seal_luck"),
    path("contests/<id>/again", again, name="another_round"),
]
