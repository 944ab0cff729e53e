"""Picking an effort from a sheet, with the cap and the sum in view."""

from copy import copy
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.gominolas import CHARACTERISTICS, Kind, Sheet
from potra.names import alphabetical
from potra.table import ledger
from potra.table.access import Viewer
from potra.table.gominolas import efforts
from potra.table.gominolas.kinds import SYSTEM
from potra.table.models import Character
from potra.table.models.record import SWEETS
from potra.web.forms import Chips, Form, ManyChips, Number, Values
from potra.wording import explain


def _labelled(sheet: Sheet, name: str) -> tuple[str, str]:
    return name, f"{name} {sheet.level(name)}{'*' if name in sheet.marked else ''}"


class CountForm(Form):
    """Asks how many sweets are left, filled in with the stored count. Call `fit` once the form is made."""

    left = Number(_("How many are left?"), least=0, help_text=_("Count the bag before eating, and correct this."))
    shown = Number(_("How many are left?"), least=0, widget=forms.HiddenInput)

    def fit(self, viewer: Viewer, character: Character) -> None:
        viewer.must_know(character.id)
        self.viewer, self.character = viewer, character
        self.stored = ledger.balance(character, SWEETS)
        self.initial.update(left=self.stored, shown=self.stored)

    def add_error(self, field: str | None, error: Any) -> None:
        """A refused form comes back knowing the present count, so that sending it again confirms what it says."""
        super().add_error(field, error)
        if field is None:
            untouched = self.values["left"] == self.values["shown"]
            self.data = data = copy(self.data)
            for name in ("left", "shown") if untouched else ("shown",):
                data[name] = self.values[name] = self.stored  # type: ignore[index]


class EffortForm(CountForm):
    characteristic = Chips(label=_("Characteristic"), required=False, initial="")
    skill = Chips(label=_("Skill"), required=False, initial="")
    modifiers = ManyChips(label=_("Modifiers"), required=False)
    extra = Number(_("Another modifier"), help_text=_("What the master has told you to add or take away."))
    obligatory = Number(_("Obligatory sweets"), least=0, help_text=_("Leave it empty for the usual cost. 0 waives it."))
    eat = Number(_("Sweets to eat"), least=0, blank=0, initial=0)

    def fit(self, viewer: Viewer, character: Character) -> None:
        super().fit(viewer, character)
        self.sheet = sheet = SYSTEM.sheet_of(character)
        skills = sorted((each.name for each in sheet.traits if not each.is_characteristic), key=alphabetical)
        self.offer("characteristic", [("", _("None")), *(_labelled(sheet, code) for code in CHARACTERISTICS)])
        self.offer("skill", [("", _("None")), *(_labelled(sheet, name) for name in skills)])
        self.offer("modifiers", [(each.name, f"{each.name} {each.value:+}") for each in sheet.modifiers])
        if not viewer.is_master:
            del self.fields["obligatory"]

    @property
    def kind(self) -> Kind:
        raise NotImplementedError

    @property
    def effort(self) -> efforts.Effort:
        values = self.values
        return efforts.Effort(
            values["characteristic"] or None,
            values["skill"] or None,
            (*(values["modifiers"] or ()), *filter(None, [values["extra"]])),
            (values.get("weapon") or None) if self.kind is Kind.ATTACK else None,
            values["eat"] or 0,
            values.get("obligatory"),
            values["left"],
            values["shown"],
        )

    @cached_property
    def preview(self) -> Values:
        found: Values = {}
        try:
            terms = efforts.prospect(self.viewer, self.character, self.kind, self.effort)
            found |= {"bag": terms.bag, "allowance": terms.allowance, "usual_attack": terms.attempt.usual_attack}
            action = terms.eat(self.effort.eat)
            found |= {"terms": terms.recorded(action), "warnings": [explain(each) for each in action.warnings()]}
        except PotraError as error:
            found["problem"] = explain(error)
        return found

    @property
    def special(self) -> bool:
        return any(self[name].value() for name in ("extra", "obligatory") if name in self.fields)


class DefenceForm(EffortForm):
    body = "gominolas/defence_form.html"
    kind = Kind.DEFEND

    def __init__(self, action: str, request: Any, viewer: Viewer, defender: Character) -> None:
        super().__init__(action, request)
        self.fit(viewer, defender)
        # The usual defence (G21).
        dodge = self.sheet.trait("Esquivar") or self.sheet.trait("Dodge")
        self.initial.update(characteristic="DES", skill=dodge.name if dodge else "")


class VerdictForm(Form):
    body = "gominolas/verdict_form.html"
    difficulty = Number(_("Difficulty"), required=True, widget=forms.TextInput({"inputmode": "numeric"}))
