"""Editing the outcome texts of a check that waits, and cancelling one for everyone who was asked."""

from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.table.core.turns import must_be
from potra.table.fanhunter import checks, pending_checks
from potra.table.models import Entry
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Text, Values, caller, serve
from potra.web.common.redirects import to_entry


class OutcomeTextsForm(EditingForm):
    """What comes out with a roll."""

    body = "fanhunter/outcome_texts_form.html"

    success_text = Text(_("If it succeeds"), required=False)
    failure_text = Text(
        _("If it fails"),
        required=False,
        help_text=_("If you asked several, it changes for all who have yet to roll. No player can tell."),
    )


def edit_texts(request: Visit, id: str) -> HttpResponse:
    """Edit a check's outcome texts."""
    viewer, check = find(request, Entry, id, masters=True)
    must_be(check, checks.CHECK.name)
    now = checks.texts_of(check)

    def act(values: Values) -> str:
        return to_entry(pending_checks.edit_outcome_texts(caller(request), id, **values).value)

    form = OutcomeTextsForm(request.path, request, initial={**now, "opened": now})
    context: Values = {"title": _("What you wrote for each outcome"), "about": view_entry(check, viewer)}
    return serve(request, form, act, viewer=viewer, scene=check.scene, **context)


@require_POST
def cancel_for_all(request: Visit, id: str) -> HttpResponse:
    """Cancel a check that was asked of several."""
    return redirect_after_form(request, to_entry(pending_checks.cancel_for_all(caller(request), id).value))


urlpatterns = [
    path("checks/<id>/texts", edit_texts, name="edit_outcome_texts"),
    path("checks/<id>/cancel-all", cancel_for_all, name="cancel_check_for_all"),
]
