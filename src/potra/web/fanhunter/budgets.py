"""The master's page for new characters: their points, their skills and the ready-made ones."""

import re

from django.contrib import messages
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.fanhunter.creation import USUAL_SKILLS
from potra.table.core.conflicts import Clash
from potra.table.fanhunter import budgets, ready_made
from potra.table.models import Game
from potra.table.play.free_characters import free_characters
from potra.table.systems.registry import FANHUNTER
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm, Versions
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Number, Text, Values, caller, serve

_BETWEEN_SKILLS = re.compile(r"[\n;]|,(?![^(),\n]*\))")


class BudgetForm(EditingForm):
    """What a new character is given."""

    attribute_points = Number(_("Points for attributes"), least=0, required=True)
    skill_points = Number(
        _("Points for skills and powers"), least=0, required=True, help_text=_("Tables give 6 to 16.")
    )
    pupas = Number(_("Total pupas"), least=1, help_text=_("Optional. With none, each sheet says."))
    skills = Text(
        _("Skills to choose from"),
        required=False,
        help_text=_("With commas between them. Left as it is, the list only suggests, and any skill will do."),
    )

    def clean_skills(self) -> list[str]:
        """Return the skills as a list, which is empty if they are still the usual ones."""
        names = [each.strip() for each in _BETWEEN_SKILLS.split(self.cleaned_data["skills"]) if each.strip()]
        return [] if tuple(names) == USUAL_SKILLS else names

    def versions(self, clash: Clash) -> Versions:
        if clash.part != "skills":
            return super().versions(clash)
        return Versions(str(self.fields["skills"].label), ", ".join(clash.theirs or ()), ", ".join(clash.mine or ()))


def new_characters(request: Visit, id: str) -> HttpResponse:
    """Set the budget of new characters, and show those that are free."""
    viewer, game = find(request, Game, id, masters=True)
    viewer.must_use_system(FANHUNTER.key)
    budget = budgets.budget_of(game)
    opened = budgets.budget_parts(budget)
    form = BudgetForm(
        request.path, request, initial=opened | {"skills": ", ".join(budget.suggested_skills), "opened": opened}
    )

    def act(values: Values) -> str:
        budgets.set_budget(caller(request), id, **values)
        messages.success(request, _("Saved. It applies to the sheets sent from now on."))
        return request.path

    context = {"free": free_characters(game), "ready_made": ready_made.not_in(game)}
    return serve(request, form, act, "fanhunter/new_characters.html", viewer=viewer, **context)


@require_POST
def add_ready_made(request: Visit, id: str) -> HttpResponse:
    """Offer one of the ready-made characters, or all."""
    names = request.POST.getlist("name") or [each.sheet.name for each in ready_made.catalogue()]
    ready_made.add_ready_made(caller(request), id, names)
    return redirect_after_form(request, reverse("new_characters", args=[id]))


urlpatterns = [
    path("games/<id>/new-characters", new_characters, name="new_characters"),
    path("games/<id>/ready-made", add_ready_made, name="add_ready_made"),
]
