"""A group of alike non-player characters, and duplicating one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.table.models import Character, Group
from potra.table.play import duplicating, groups
from potra.table.reads import profiles
from potra.table.systems.registry import system_of
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Number, Values, caller, serve


def count_field() -> Number:
    """Return the field that makes a new non-player character a group."""
    help_text = _("Several make a group, such as “Macute × 5”: one line in the lists, with a sheet for each.")
    return Number(_("How many"), least=1, blank=1, initial=1, help_text=help_text)


def group_initial(request: Visit) -> Values:
    """Return what a form that adds a character starts with, when it was opened to add a group."""
    return {"role": "npc", "count": 5} if "group" in request.GET else {}


class DuplicateForm(Form):
    """How many copies, and whether they are one group with the original."""

    button = _("Duplicate it")
    count = Number(
        _("How many copies"),
        least=1,
        blank=1,
        initial=1,
        help_text=_("They get its sheet, portrait and notes, but not what it has spent or suffered."),
    )
    grouped = forms.BooleanField(label=_("In one group with the original"), required=False)


def _to_group(group_id: str | None) -> str:
    return reverse("group", args=[group_id])


def add_group(request: Visit, game_id: str, sheet: Any, count: int, hidden: bool) -> str:
    """Add a group from any form that describes a sheet, and return its address."""
    return _to_group(groups.add_group(caller(request), game_id, sheet, count, hidden=hidden).value.id)


def group(request: Visit, id: str) -> HttpResponse:
    """Show a group's members, and to a master what can be done with them all."""
    viewer, found = find(request, Group, id)
    listing = profiles.group_listing(viewer, found)
    context = {"viewer": viewer, "system": system_of(viewer.game), "group": found, "listing": listing}
    return render(request, "characters/group.html", context)


@require_POST
def change(request: Visit, id: str) -> HttpResponse:
    """Hide, show, retire or bring back a whole group."""
    flags = {name: request.POST[name] == "1" for name in ("hidden", "retired") if name in request.POST}
    groups.change_group(caller(request), id, **flags)
    return redirect_after_form(request, _to_group(id))


@require_POST
def remove(request: Visit, id: str) -> HttpResponse:
    """Delete a group."""
    game = groups.remove_group(caller(request), id).value
    messages.success(request, _("The group has been deleted."))
    return redirect_after_form(request, reverse("characters", args=[game.id]))


@require_POST
def make_alike(request: Visit, id: str) -> HttpResponse:
    """Give a member's sheet to the rest of its group."""
    changed = groups.make_alike(caller(request), id).value
    messages.success(request, _("They are all alike now."))
    return redirect_after_form(request, _to_group(changed.id))


def duplicate(request: Visit, id: str) -> HttpResponse:
    """Copy a non-player character."""
    viewer, original = find(request, Character, id, masters=True)
    form = DuplicateForm(request.path, request, initial={"grouped": bool(original.group_id)})

    def act(values: Values) -> str:
        first = duplicating.duplicate(caller(request), id, **values).value
        if first.group_id:
            return _to_group(first.group_id)
        if values["count"] > 1:
            return reverse("characters", args=[first.game_id])
        return reverse("character", args=[first.id])

    return serve(request, form, act, viewer=viewer, title=original.name, back=reverse("character", args=[id]))


urlpatterns = [
    path("groups/<id>", group, name="group"),
    path("groups/<id>/change", change, name="change_group"),
    path("groups/<id>/delete", remove, name="remove_group"),
    path("characters/<id>/make-alike", make_alike, name="make_alike"),
    path("characters/<id>/duplicate", duplicate, name="duplicate"),
]
