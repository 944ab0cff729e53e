"""Picking an effort from a sheet, with the cap and the sum in view."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.gominolas import CHARACTERISTICS, Kind, Sheet
from potra.limits import MAX_TRAITS
from potra.names import alphabetical
from potra.table.core import ledger
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, items, vitals
from potra.table.models import Character
from potra.table.models.record import SWEETS
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit
from potra.web.common.edit_forms import Opened
from potra.web.common.forms import Chips, Form, ManyChips, Number, Values, character_choices
from potra.wording import explain

QUICK_BUTTONS = 12


def _labelled(sheet: Sheet, name: str) -> tuple[str, str]:
    trait = sheet.trait(name)
    return name, f"{name} {trait.level if trait else 0}{'*' if trait and trait.marked else ''}"


class CountForm(Form):
    """Asks how many sweets are left, filled in with the stored count. Call `fit` once the form is made."""

    left = Number(_("How many are left?"), least=0, help_text=_("Count the bag before eating, and correct this."))
    shown = Number(_("How many are left?"), least=0, widget=forms.HiddenInput)

    def fit(self, viewer: Viewer, character: Character) -> None:
        """Set the form up for this character, as the viewer sees them."""
        viewer.must_see_sheet(character.id)
        self.viewer, self.character = viewer, character
        self.stored: int | None = ledger.balance(character, SWEETS)
        self.initial.update(left=self.stored, shown=self.stored)
        # The answer to "which count is right?", as the count and the stored one that it was asked about.
        if answer := self.data.get("confirmed_count"):
            left, _space, shown = answer.partition(" ")
            self.previewing = True
            self.replace_data("left", [left])
            self.replace_data("shown", [shown])

    def refuse(self, error: PotraError) -> None:
        """Show the error, and bring the stored count up to date, so that sending the form again confirms it."""
        super().refuse(error)
        untouched = self.values["left"] == self.values["shown"]
        if self.stored is not None and (untouched or isinstance(error, action_totals.BagChanged)):
            for name in ("left", "shown") if untouched else ("shown",):
                self.values[name] = self.stored
                self.replace_data(name, [str(self.stored)])


class SweetsForm(CountForm):
    """Asks how many to eat. A `quick` one, for the console, has a button for each amount that also sends it."""

    quick = False
    button = _("Eat and fix the total")

    eat = Number(_("Sweets to eat"), least=0, blank=0, initial=0)
    tapped = Number(_("Sweets to eat"), least=0)
    # The total that each button showed, by its sweets.
    totals = Opened(required=False)

    @property
    def effort(self) -> action_totals.Effort:
        """The effort that the form's values describe."""
        values = self.values
        eat = values["eat"] if values["tapped"] is None else values["tapped"]
        total = (values["totals"] or {}).get(str(values["tapped"]))
        total = total if isinstance(total, int) else None
        return action_totals.Effort(eat=eat or 0, left=values["left"], shown=values["shown"], total=total)

    def prepare(self) -> action_totals.PreparedEffort:
        """Work the effort out against the sheet and the bag, without writing."""
        raise NotImplementedError

    @cached_property
    def preview(self) -> Values:
        """What the template shows of the allowance and the sum, or the problem that prevents them."""
        found: Values = {}
        try:
            prepared = self.prepare()
            allowed = prepared.allowance
            found |= {"bag": prepared.bag, "allowance": allowed, "usual_attack": prepared.attempt.usual_attack}
            found["set_aside"] = prepared.left - prepared.bag
            found["ruling"] = view_entry(prepared.ruling, self.viewer) if prepared.ruling else None
            amounts = range(allowed.least, allowed.most + 1)[:QUICK_BUTTONS] if self.quick else ()
            found["amounts"] = [prepared.eat(each) for each in amounts]
            found["totals"] = json.dumps({each.eaten: each.total for each in found["amounts"]})
            action = prepared.eat(allowed.least if self.quick else self.effort.eat)
            found |= {"terms": prepared.recorded(action), "warnings": [explain(each) for each in action.warnings()]}
        except action_totals.BagChanged as error:
            found |= {"problem": explain(error), "counts": sorted({error.adjusted, error.left})}
        except PotraError as error:
            found["problem"] = explain(error)
        return found


class EffortForm(SweetsForm):
    """Asks for the traits, modifiers and weapon on the sheet, as well as the sweets."""

    characteristic = Chips(label=_("Characteristic"), required=False, initial="")
    skill = Chips(label=_("Skill"), required=False, initial="")
    modifiers = ManyChips(label=_("Modifiers"), required=False)
    weapon = Chips(label=_("Weapon"), required=False, initial="")
    extra = Number(_("Another modifier"), help_text=_("What the master has told you to add or take away."))
    obligatory = Number(_("Obligatory sweets"), least=0, help_text=_("Leave it empty for the usual cost. 0 waives it."))

    def fit(self, viewer: Viewer, character: Character) -> None:
        """Also offer what is on the character's sheet, and the items that it holds."""
        super().fit(viewer, character)
        self.sheet = sheet = items.sheet_with_items(viewer, character)
        # A sheet stored before there was a limit may be far longer.
        skills = sorted(
            (each.name for each in sheet.traits[:MAX_TRAITS] if not each.is_characteristic), key=alphabetical
        )
        self.offer("characteristic", [("", _("None")), *(_labelled(sheet, code) for code in CHARACTERISTICS)])
        self.offer("skill", [("", _("None")), *(_labelled(sheet, name) for name in skills)])
        self.offer("modifiers", [(each.name, f"{each.name} {each.value:+}") for each in sheet.modifiers[:MAX_TRAITS]])
        unarmed = sheet.unarmed
        arms = [each for each in sheet.weapons[:MAX_TRAITS] if each != unarmed]
        labelled = ((each.name, f"{each.name} {each.modifier:+}/×{each.multiplier}") for each in arms)
        self.offer("weapon", [("", _("Unarmed")), *labelled])
        if not viewer.is_master:
            del self.fields["obligatory"]

    def start_with_usual_traits(self) -> None:
        """Preselect the usual traits for attacking or defending."""
        characteristic, skill = action_totals.usual_traits(self.sheet, self.kind)
        self.initial.update(characteristic=characteristic, skill=skill or "")

    def start_from(self, terms: Mapping[str, object]) -> None:
        """Preselect the traits and the weapon of an earlier effort, so that doing it again takes one tap."""
        for name in ("characteristic", "skill", "weapon"):
            offered = dict(cast(Any, self.fields[name]).choices)
            self.initial[name] = terms.get(name) if terms.get(name) in offered else ""

    @property
    def kind(self) -> Kind:
        """Whether it is an action, an attack or a defence."""
        raise NotImplementedError

    @property
    def effort(self) -> action_totals.Effort:
        values = self.values
        return replace(
            super().effort,
            characteristic=values["characteristic"] or None,
            skill=values["skill"] or None,
            modifiers=(*(values["modifiers"] or ()), *filter(None, [values["extra"]])),
            weapon=(values["weapon"] or None) if self.kind is Kind.ATTACK else None,
            obligatory=values.get("obligatory"),
        )

    def prepare(self) -> action_totals.PreparedEffort:
        return action_totals.prepare(self.viewer, self.character, self.kind, self.effort)

    @property
    def special(self) -> bool:
        """Whether an extra modifier or a cost has been typed, so that those fields start open."""
        return any(self[name].value() for name in ("extra", "obligatory") if name in self.fields)


class DefenceForm(EffortForm):
    """Asks for a defence."""

    body = "gominolas/defence_form.html"
    button = _("Eat and defend")
    kind = Kind.DEFEND

    def __init__(self, action: str, request: Visit | None, viewer: Viewer, defender: Character) -> None:
        super().__init__(action, request)
        self.fit(viewer, defender)
        self.start_with_usual_traits()


class VerdictForm(Form):
    """Asks for a difficulty, typed or tapped."""

    body = "gominolas/verdict_form.html"
    usual = range(1, QUICK_BUTTONS + 1)

    difficulty = Number(_("Difficulty"), widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}))
    tapped = Number(_("Difficulty"))

    def clean(self) -> Values:
        """Take a tapped difficulty over a typed one, and require one of the two."""
        values = self.cleaned_data
        if values.get("tapped") is not None:
            values["difficulty"] = values["tapped"]
        elif values.get("difficulty", 0) is None:
            self.add_error("difficulty", _("Type the difficulty, or tap one of the numbers."))
        return values


def living_choices(
    form: Form, characters: Iterable[Character], *, but: Character | None = None
) -> list[tuple[str, str]]:
    """Return the living characters as a field's choices, sorted by name.

    A dead one that the form was sent with stays, so that the table can refuse it by name, or recognise a repeat.
    """
    others = sorted((each for each in characters if each != but), key=lambda each: alphabetical(each.name))
    sent = {value for _name, values in cast(QueryDict, form.data).lists() for value in values}
    left_out = vitals.dead_among(others) - sent
    return character_choices(each for each in others if each.id not in left_out)
