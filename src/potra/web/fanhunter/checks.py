"""Asking for a check, and rolling it."""

from django import forms
from django.http import HttpResponse, QueryDict
from django.urls import path, reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.fanhunter import ATTRIBUTES, odds
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import bad_input
from potra.table.core.turns import must_be
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import attempts, check_odds, checks, pending_checks
from potra.table.models import Entry, Scene
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.forms import ManyChips, Text, Values, caller, character_choices, serve
from potra.web.common.redirects import to_entry
from potra.web.common.registry import answer_forms_for
from potra.web.fanhunter.forms import DifficultyForm, LuckForm, RequestForm
from potra.web.fanhunter.real_dice import faces_forms
from potra.web.fanhunter.suggestions import suggest
from potra.wording import explain

SENT_AS_TYPED = (
    "hide_difficulty",
    "helpers",
    "reason",
    "recipients",
    "success_text",
    "failure_text",
    "deadline_in",
    "unseen",
)


class CheckForm(RequestForm, DifficultyForm):
    """The master's request for a check, with the house suggestions."""

    body = "fanhunter/check_form.html"
    names_readers = True

    character = ManyChips(label=_("Who rolls"), error_messages={"required": _("Choose who rolls.")})
    helpers = ManyChips(
        label=_("Helpers, en peña"),
        required=False,
        help_text=_("Only the one who rolls can spend potra. Enter what the others add above, as dice."),
    )
    success_text = Text(_("If it succeeds"), rows=2, required=False)
    failure_text = Text(
        _("If it fails"),
        rows=2,
        required=False,
        help_text=_("The one that applies comes out with the roll. If you ask several, each reads only their own."),
    )
    unseen = forms.BooleanField(
        label=_("Roll it now, unseen"), required=False, help_text=_("No player learns of it, and no potra is spent.")
    )
    target = forms.ChoiceField(label=_("Melee, against"), required=False)
    innate = forms.ChoiceField(label=_("An innate skill, from"), required=False)

    suggested = suggestion_problem = ""

    def __init__(self, request: Visit, viewer: Viewer, scene: Scene) -> None:
        super().__init__(request, viewer, scene)
        self.offer("character", character_choices(self.present))
        self.offer("helpers", character_choices(self.present))
        self.offer("target", [("", _("Choose…")), *character_choices(self.present)])
        self.offer("innate", [("", _("Choose…")), *((name, name) for name in ATTRIBUTES)])
        self.party = [each.id for each in self.present if not each.npc]
        self.fields["character"].initial = self.party if len(self.party) == 1 else []
        if "suggest" in self.data:
            self._take_suggestion(request.POST.copy())

    def _take_suggestion(self, sent: QueryDict) -> None:
        self.previewing, self.data = True, sent
        target = self.sheets.get(sent.get("target", ""))
        try:
            filled, self.suggested = suggest(sent.get("suggest", ""), target, sent.get("innate", ""))
        except PotraError as error:
            self.suggestion_problem = explain(error)
        else:
            for name, value in filled.items():
                sent[name] = str(value)

    @cached_property
    def preview(self) -> Values:
        """Each character's dice and chance, for the players' characters and whoever is chosen."""
        rows = []
        try:
            for character in self.present if self.chosen_trait else ():
                chosen = character.id in (self.values["character"] or ())
                if chosen or not character.npc:
                    terms = attempts.roll_terms(self.viewer, character, self.chosen_trait, self.adjustments)
                    chance = odds.check(terms.level, self.chosen_difficulty, adjustments=terms.adjustments)
                    rows.append({"name": character.name, "terms": terms, "chance": chance, "chosen": chosen})
        except PotraError as error:
            return {"problem": explain(error), "rows": []}
        return {"rows": rows}

    def doomed(self) -> list[tuple[str, attempts.RollTerms]]:
        return [(row["name"], row["terms"]) for row in self.preview["rows"] if row["chosen"] and not row["terms"].dice]


def ask(request: Visit, id: str) -> HttpResponse:
    """Ask for a check."""
    viewer, scene = find(request, Scene, id, masters=True)
    form = CheckForm(request, viewer, scene)

    def act(values: Values) -> str:
        if not form.chosen_trait:
            raise bad_input(gettext("Choose a trait."))
        form.must_have_warned()
        done = checks.ask_check(
            caller(request),
            id,
            values["character"],
            form.chosen_trait,
            form.chosen_difficulty,
            adjustments=form.adjustments,
            **{name: values[name] for name in SENT_AS_TYPED},
        )
        return to_entry(done.value)

    return serve(request, form, act, viewer=viewer, scene=scene, title=_("Ask for a check"))


def _roll_form(viewer: Viewer, check: EntryView, request: Visit | None = None) -> LuckForm:
    found = check_odds.odds_for(viewer, check)
    standing_in = not viewer.controls(found.thrower)
    form = LuckForm(
        reverse("roll_check", args=[check["id"]]), request, found.terms, found.by_luck, standing_in=standing_in
    )
    form.button = _("Roll") if found.terms.dice else _("Take the failure")
    form.real_button = _("Throw real dice") if viewer.game.real_dice and found.terms.dice else ""
    return form


@answer_forms_for(checks.CHECK)
def _answer_forms(viewer: Viewer, check: EntryView) -> Values:
    theirs = check["character"] and viewer.can_see_sheet(check["character"]["id"])
    found = faces_forms(viewer, check) or ({"form": _roll_form(viewer, check)} if theirs else {})
    if checks.CHECK.details(check)["one_of_several"]:
        found["yet_to_roll"] = len(pending_checks.still_pending(viewer.get(Entry, check["id"])))
    return found


def roll(request: Visit, id: str) -> HttpResponse:
    """Roll a pending check, with the potra chosen."""
    viewer, check = find(request, Entry, id)
    must_be(check, checks.CHECK.name)
    view = view_entry(check, viewer)
    form = _roll_form(viewer, view, request)

    def act(values: Values) -> str:
        go_on = checks.fix_luck if values["real_dice"] else checks.roll_check
        return to_entry(go_on(caller(request), id, form.chosen).value)

    return serve(request, form, act, viewer=viewer, scene=check.scene, title=_("Check"), about=view)


urlpatterns = [
    path("scenes/<id>/check", ask, name="ask_check"),
    path("checks/<id>/roll", roll, name="roll_check"),
]
