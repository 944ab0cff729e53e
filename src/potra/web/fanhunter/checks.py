"""Asking for a check, and rolling it."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.fanhunter import DIFFICULTIES, odds
from potra.table.access import Viewer
from potra.table.fanhunter import attempts, chances, checks
from potra.table.kinds import Seen
from potra.table.models import Entry, Scene
from potra.table.problems import bad_input
from potra.table.sight import see
from potra.table.turns import must_be
from potra.web.fanhunter.forms import LuckForm, RequestForm
from potra.web.forms import Chips, ManyChips, Number, Values, caller, named, serve
from potra.web.places import to_entry
from potra.web.visits import Visit, find
from potra.wording import difficulty_label, explain


class CheckForm(RequestForm):
    body = "fanhunter/check_form.html"

    character = Chips(label=_("Who rolls"), error_messages={"required": _("Choose who rolls.")})
    difficulty = forms.TypedChoiceField(
        label=_("Difficulty"), coerce=int, widget=forms.RadioSelect, initial=DIFFICULTIES["Normal"]
    )
    exact = Number(_("Or an exact difficulty"), least=1)
    hide_difficulty = forms.BooleanField(label=_("Hide the difficulty from the players"), required=False)
    helpers = ManyChips(
        label=_("Helpers"),
        required=False,
        help_text=_("Only the one who rolls can spend potra. Put what the others add under Adjustments, as dice."),
    )

    def __init__(self, request: Visit, viewer: Viewer, scene: Scene) -> None:
        super().__init__(request, viewer, scene)
        self.offer("character", named(self.present))
        self.offer("helpers", named(self.present))
        self.offer("difficulty", [(each, difficulty_label(each)) for each in DIFFICULTIES.values()])
        players = [each for each in self.present if not each.npc]
        self.fields["character"].initial = players[0].id if len(players) == 1 else None

    @property
    def chosen_difficulty(self) -> int:
        return int(self.values["exact"] or self.values["difficulty"] or DIFFICULTIES["Normal"])

    @cached_property
    def preview(self) -> Values:
        """Each character's dice and chance, for the players' characters and whoever is chosen."""
        rows = []
        try:
            for character in self.present if self.chosen_trait else ():
                chosen = character.id == self.values["character"]
                if chosen or not character.npc:
                    terms = attempts.prospect(self.viewer, character, self.chosen_trait, self.adjustments)
                    chance = odds.check(terms.level, self.chosen_difficulty, adjustments=terms.adjustments)
                    rows.append({"name": character.name, "terms": terms, "chance": chance, "chosen": chosen})
        except PotraError as error:
            return {"problem": explain(error), "rows": []}
        return {"rows": rows}

    def doomed(self) -> list[tuple[str, attempts.Prospect]]:
        return [(row["name"], row["terms"]) for row in self.preview["rows"] if row["chosen"] and not row["terms"].dice]


def ask(request: Visit, id: str) -> HttpResponse:
    viewer, scene = find(request, Scene, id, masters=True)
    form = CheckForm(request, viewer, scene)

    def act(values: Values) -> str:
        if not form.chosen_trait:
            raise bad_input(gettext("Choose a trait."))
        if form.unwarned():
            raise bad_input(gettext("Not sent yet: read the warning below, and send it again if you mean it."))
        done = checks.ask_check(
            caller(request),
            id,
            values["character"],
            form.chosen_trait,
            form.chosen_difficulty,
            adjustments=form.adjustments,
            **{name: values[name] for name in ("hide_difficulty", "helpers", "reason", "recipients")},
        )
        return to_entry(done.value)

    return serve(request, form, act, viewer=viewer, scene=scene, title=_("Ask for a check"))


def _roll_form(viewer: Viewer, check: Seen, request: Visit | None = None) -> LuckForm:
    found = chances.outlook(viewer, check)
    form = LuckForm(reverse("roll_check", args=[check["id"]]), request, found.prospect, found.by_luck)
    form.button = _("Roll") if found.prospect.dice else _("Take the failure")
    return form


def answers(viewer: Viewer, check: Seen) -> dict[str, Any]:
    return {"form": _roll_form(viewer, check)} if viewer.knows(check["character"]["id"]) else {}


def roll(request: Visit, id: str) -> HttpResponse:
    viewer, check = find(request, Entry, id)
    must_be(check, "check")
    seen = see(check, viewer)
    form = _roll_form(viewer, seen, request)

    def act(values: Values) -> str:
        return to_entry(checks.roll_check(caller(request), id, form.chosen).value)

    return serve(request, form, act, viewer=viewer, scene=check.scene, title=_("Check"), about=seen)


ANSWERS = {"check": answers}

urlpatterns = [
    path("scenes/<id>/check", ask, name="ask_check"),
    path("checks/<id>/roll", roll, name="roll_check"),
]
