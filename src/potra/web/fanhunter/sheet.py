"""The form for a Fanhunter sheet."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from potra.fanhunter import ATTRIBUTES, Sheet, Trait, TraitKind
from potra.table.systems.registry import System
from potra.web.common.auth import Visit
from potra.web.common.forms import Line, Number
from potra.web.common.sheet_forms import SheetForm

LISTS = (TraitKind.SKILL, TraitKind.POWER)


class FanhunterSheetForm(SheetForm):
    """A Fanhunter sheet, field by field."""

    body = "fanhunter/sheet_form.html"

    pool = Number(_("Potra"), least=0, blank=0)

    def __init__(self, request: Visit, system: System[Any], old: Any = None, **options: Any) -> None:
        super().__init__(request, system, old, **options)
        before: Sheet = self.old or Sheet()
        self.fields["pool"].initial = before.pool or None
        if not self.opening:
            del self.fields["pool"]
        for index, name in enumerate(ATTRIBUTES):
            self.fields[f"attribute-{index}"] = Number(name, least=0, initial=before.levels.get(name))
        for kind in LISTS:
            known = [{"name": each.name, "level": each.level} for each in before.traits if each.kind is kind]
            self.add_rows(
                kind, known, lambda: {"name": Line(_("Name"), required=False), "level": Number(_("Level"), least=0)}
            )

    @property
    def attributes(self) -> list[forms.BoundField]:
        """The attributes' fields, in the sheet's order."""
        return [self[f"attribute-{index}"] for index in range(len(ATTRIBUTES))]

    def described(self) -> Sheet:
        values = self.cleaned_data
        before: Sheet = self.old or Sheet()
        levels = {name: values[field.name] for name, field in zip(ATTRIBUTES, self.attributes, strict=True)}
        traits = [Trait(name, level) for name, level in levels.items() if level is not None]
        traits += [Trait(row["name"], row["level"], kind) for kind in LISTS for row in self.filled(kind)]
        return replace(before, name=values["name"], traits=tuple(traits), pool=values.get("pool", before.pool))
