"""The form for a Fanhunter sheet."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.fanhunter import ATTRIBUTES, Sheet, Trait, TraitKind, Weapon
from potra.fanhunter.weapons import parse_damage
from potra.names import fold
from potra.table.systems.registry import System
from potra.web.common.auth import Visit
from potra.web.common.forms import Line, Number
from potra.web.common.sheet_forms import SheetForm
from potra.web.fanhunter.weapons import kind_choices
from potra.wording import explain

LISTS = (TraitKind.SKILL, TraitKind.POWER)
ARMOUR = "Armadura"


class Damage(Line):
    """A weapon's damage, such as `1d6+2`."""

    def validate(self, value: str) -> None:
        try:
            parse_damage(value)
        except PotraError as error:
            raise forms.ValidationError(explain(error)) from None


def weapon_fields() -> dict[str, forms.Field]:
    """Return the fields of one weapon."""
    return {
        "name": Line(_("Name"), required=False),
        "damage": Damage(_("Damage"), example="1d6+2", required=False, attrs={"autocapitalize": "none"}),
        "kind": forms.ChoiceField(label=_("Kind"), choices=[("", _("Ask me later")), *kind_choices()], required=False),
    }


class FanhunterSheetForm(SheetForm):
    """A Fanhunter sheet, field by field."""

    body = "fanhunter/sheet_form.html"

    pool = Number(_("Potra"), least=0, blank=0)
    full_pupas = Number(_("Total pupas"), least=1)
    armour = Number(ARMOUR, least=0)

    def __init__(self, request: Visit, system: System[Any], old: Any = None, **options: Any) -> None:
        super().__init__(request, system, old, **options)
        before: Sheet = self.old or Sheet()
        self.fields["pool"].initial = before.pool or None
        if not self.opening:
            del self.fields["pool"]
        armour = before.trait(ARMOUR)
        self.fields["full_pupas"].initial, self.fields["armour"].initial = before.full_pupas, armour and armour.level
        self.add_rows("weapon", [asdict(each) for each in before.weapons], weapon_fields)
        for index, name in enumerate(ATTRIBUTES):
            self.fields[f"attribute-{index}"] = Number(name, least=0, initial=before.levels.get(name))
        for kind in LISTS:
            known = [asdict(each) for each in before.traits if each.kind is kind and not self.has_own_field(each)]
            self.add_rows(
                kind, known, lambda: {"name": Line(_("Name"), required=False), "level": Number(_("Level"), least=0)}
            )

    def has_own_field(self, trait: Trait) -> bool:
        """Return whether a skill or a power is asked for by its name, and so is in no row."""
        return fold(trait.name) == fold(ARMOUR)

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
        if values["armour"] is not None:
            traits.append(replace(before.trait(ARMOUR) or Trait(ARMOUR, 0), level=values["armour"]))
        # A first sheet whose total is changed before it is approved starts unhurt.
        restarts = self.opening and values["full_pupas"] != before.full_pupas
        return replace(
            before,
            name=values["name"],
            traits=tuple(traits),
            pool=values.get("pool", before.pool),
            counters=tuple(each for each in before.counters if not (restarts and each[0] == before.pupas_counter)),
            weapons=tuple(Weapon(row["name"], row["damage"], row["kind"] or None) for row in self.filled("weapon")),
            full_pupas=values["full_pupas"],
        )
