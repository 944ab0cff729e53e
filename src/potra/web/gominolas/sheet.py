"""The form for a Gominolas sheet."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from potra.gominolas import CHARACTERISTICS, Modifier, Sheet, Trait, Weapon
from potra.table.systems.registry import System
from potra.web.common.auth import Visit
from potra.web.common.forms import Line, Number
from potra.web.common.sheet_forms import SheetForm


def _name() -> Line:
    return Line(_("Name"), required=False)


def _mark(initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=_("Tiring"), required=False, initial=initial)


class GominolasSheetForm(SheetForm):
    """A Gominolas sheet, field by field. The bag is asked only for a new one."""

    body = "gominolas/sheet_form.html"

    bag = Number(_("Sweets in the bag"), least=0, blank=0)

    def __init__(self, request: Visit, system: System[Any], old: Any = None, **options: Any) -> None:
        super().__init__(request, system, old, **options)
        before: Sheet = self.old or Sheet()
        self.fields["bag"].initial = before.bag or None
        if not self.opening:
            del self.fields["bag"]
        for code, name in CHARACTERISTICS.items():
            self.fields[code] = Number(f"{code} · {name}", least=0, blank=0, initial=before.level(code))
            self.fields[f"{code}-marked"] = _mark(code in before.marked)
        self.add_rows(
            "skill",
            [asdict(each) for each in before.traits if not each.is_characteristic],
            lambda: {"name": _name(), "level": Number(_("Level"), least=0), "marked": _mark()},
        )
        self.add_rows(
            "modifier",
            [asdict(each) for each in before.modifiers],
            lambda: {"name": _name(), "value": Number(_("Modifier"))},
        )
        self.add_rows(
            "weapon",
            [asdict(each) for each in before.weapons],
            lambda: {
                "name": _name(),
                "modifier": Number(_("Modifier"), blank=0),
                "multiplier": Number(_("Damage ×"), least=1, blank=1),
            },
        )

    @property
    def characteristics(self) -> list[list[forms.BoundField]]:
        """Each characteristic's two fields: its level, and whether it is marked."""
        return [[self[code], self[f"{code}-marked"]] for code in CHARACTERISTICS]

    def described(self) -> Sheet:
        """Return the sheet that the form holds."""
        values = self.cleaned_data
        before: Sheet = self.old or Sheet()
        innate = [Trait(code, values[code], values[f"{code}-marked"]) for code in CHARACTERISTICS]
        # One that the sheet lacks counts 0 already, and showing it in the form is no change.
        innate = [each for each in innate if self.opening or each.level or each.marked or before.trait(each.name)]
        return replace(
            before,
            bag=values.get("bag", before.bag),
            name=values["name"],
            traits=(*innate, *(Trait(**row) for row in self.filled("skill"))),
            modifiers=tuple(Modifier(**row) for row in self.filled("modifier")),
            weapons=tuple(Weapon(**row) for row in self.filled("weapon")),
        )
