"""Making a narizón on one page, within the master's points."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.fanhunter import ATTRIBUTES, Sheet, Trait, TraitKind, house, odds
from potra.fanhunter.creation import Budget
from potra.fanhunter.sheet import STARTING_LEVELS
from potra.names import fold
from potra.table.fanhunter.budgets import budget_of
from potra.table.models import Character
from potra.table.play import sheets
from potra.table.systems.registry import FANHUNTER
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Number, Values, caller, serve
from potra.web.common.sheet_ways import ways_to_edit
from potra.web.fanhunter.sheet import FanhunterSheetForm

ORDINARY_LEVEL = 2

USES = {
    "Combate": _("Hitting things, with a weapon or without."),
    "Disparo": _("Anything with a trigger."),
    "Músculos": _("Lifting and breaking. Half of it adds to your blows."),
    "Reflejos": _("Acting first, and being hard to hit."),
    "Neuronas": _("Knowing, remembering and working things out."),
    "Agallas": _("Standing firm against fear and pain."),
    "Carisma": _("Convincing, leading and lying."),
    "Empatía": _("Reading people. Each point gives 3 potra."),
    "Defensa": _("To dodge."),
    "Maestría": _("A second blow."),
    "Precisión": _("A second shot."),
}


class BuilderForm(FanhunterSheetForm):
    """A first sheet: a tap for each attribute, the master's skills, and the potra worked out."""

    body = "fanhunter/builder_form.html"
    difficulties = (8, 12, 18)

    def __init__(self, request: Visit, budget: Budget, old: Sheet | None, **options: Any) -> None:
        self.budget = budget
        # The list as the page was drawn, so that no level lands on another skill if the master changes it meanwhile.
        sent = request.POST.getlist("listed") if request.method == "POST" else budget.suggested_skills
        self.listed = tuple({fold(name): name for name in sent[:100] if fold(name)}.values())
        super().__init__(request, FANHUNTER, old, opening=True, **options)
        before: Sheet = self.old or Sheet(full_pupas=budget.pupas)
        del self.fields["pool"]
        self.fields["name"].required = not self.previewing
        self.fields["full_pupas"].initial = before.full_pupas
        for index, name in enumerate(ATTRIBUTES):
            level = before.levels.get(name, ORDINARY_LEVEL)
            self.fields[f"attribute-{index}"] = forms.TypedChoiceField(
                label=name,
                choices=[(each, each) for each in sorted({*STARTING_LEVELS, level})],
                coerce=int,
                initial=level,
                help_text=USES[name],
                widget=forms.RadioSelect,
            )
        for index, name in enumerate(self.listed):
            level = before.level(name[:200])
            self.fields[f"listed-{index}"] = Number(name, least=0, blank=0, initial=level, help_text=USES.get(name, ""))

    def has_own_field(self, trait: Trait) -> bool:
        return super().has_own_field(trait) or fold(trait.name) in map(fold, self.listed)

    @property
    def skills(self) -> list[forms.BoundField]:
        """The fields of the skills that are suggested."""
        return [self[f"listed-{index}"] for index in range(len(self.listed))]

    def described(self) -> Sheet:
        sheet = super().described()
        chosen = [
            Trait(name, self.cleaned_data[each.name]) for name, each in zip(self.listed, self.skills, strict=True)
        ]
        sheet = replace(sheet, traits=(*sheet.traits, *(each for each in chosen if each.level)))
        return replace(sheet, pool=house.starting_pool(sheet))

    @cached_property
    def so_far(self) -> Sheet:
        """A sheet with the levels entered so far, whatever else is still missing or wrong."""
        values = self.values
        traits = [Trait(name, values[each.name] or 0) for name, each in zip(ATTRIBUTES, self.attributes, strict=True)]
        levels = [values[each.name] for each in self.skills]
        rows = (row for kind in (TraitKind.SKILL, TraitKind.POWER) for row in self.rows[kind])
        levels += [values[level.name] for name, level in rows if values[name.name]]
        try:
            return Sheet(traits=(*traits, Trait("Habilidades", sum(filter(None, levels)))))
        except PotraError:
            return Sheet(traits=tuple(traits))

    @property
    def chances(self) -> dict[int, list[Fraction]]:
        """For each level that a new character can have, its chances against `difficulties`."""
        return {level: [odds.at_least(level, each) for each in self.difficulties] for level in STARTING_LEVELS}


def build(request: Visit, id: str) -> HttpResponse:
    """Make an empty seat's first sheet."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system(FANHUNTER.key)
    viewer.must_see_sheet(id)
    if not character.blank and request.method != "POST":
        return redirect_after_form(request, reverse("edit_character_form", args=[id]))
    old = sheets.sheet_to_edit(viewer, character, FANHUNTER.sheet_of(character))
    form = BuilderForm(
        request, budget_of(viewer.game), old, initial={"opened": sheets.parts_to_edit(viewer, character, old)}
    )
    del form.fields["role"]
    form.send_as_first_sheet(viewer)

    def act(values: Values) -> str:
        sheets.edit_sheet(caller(request), id, form.sheet_once_warned(), opened=values["opened"])
        return reverse("character", args=[id])

    context = {"character": character, "way": "build", "ways": ways_to_edit(viewer, character)}
    return serve(request, form, act, "fanhunter/builder.html", viewer=viewer, **context)


urlpatterns = [path("characters/<id>/build", build, name="edit_character_build")]
