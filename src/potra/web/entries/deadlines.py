"""Choosing a deadline, and moving one."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.table import expiry
from potra.table.models import Entry
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Form, Values, caller, serve
from potra.web.common.redirects import to_entry

MINUTE, HOUR, DAY = 60, 3600, 86400
DEADLINES = [
    ("", _("No deadline")),
    (2 * MINUTE, _("2 minutes")),
    (15 * MINUTE, _("15 minutes")),
    (HOUR, _("1 hour")),
    (6 * HOUR, _("6 hours")),
    (12 * HOUR, _("12 hours")),
    (DAY, _("1 day")),
    (2 * DAY, _("2 days")),
    (3 * DAY, _("3 days")),
    (7 * DAY, _("1 week")),
]


def deadline_field(**options: Any) -> forms.TypedChoiceField:
    """Return a field for a deadline. Its value is seconds, or None."""
    return forms.TypedChoiceField(
        label=_("Deadline"), choices=DEADLINES, coerce=int, empty_value=None, required=False, **options
    )


class DeadlineForm(Form):
    """A new deadline for a pending request."""

    deadline_in = deadline_field(
        initial=DAY, help_text=_("Counted from now. If it passes with no answer, the game goes on by itself.")
    )

    def __init__(self, entry_id: str, request: Visit | None = None) -> None:
        super().__init__(reverse("deadline", args=[entry_id]), request)


def deadline(request: Visit, id: str) -> HttpResponse:
    """Set, move or remove a request's deadline."""
    viewer, entry = find(request, Entry, id, masters=True)

    def act(values: Values) -> str:
        return to_entry(expiry.set_deadline(caller(request), id, values["deadline_in"]).value)

    form = DeadlineForm(id, request)
    return serve(
        request, form, act, viewer=viewer, scene=entry.scene, title=_("Deadline"), about=view_entry(entry, viewer)
    )


urlpatterns = [path("entries/<id>/deadline", deadline, name="deadline")]
