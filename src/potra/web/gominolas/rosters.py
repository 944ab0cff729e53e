"""The roster: a file or pasted cells, a preview, and only then the saving. Also the template and the exports."""

import hashlib
from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from potra.errors import PotraError
from potra.formats import roster
from potra.formats.roster import Grid, Role, Roster
from potra.table.access import Viewer
from potra.table.gominolas import rosters
from potra.table.problems import NotFound, bad_input, status_of
from potra.web.forms import Form, Line, Text, Values, caller
from potra.web.gominolas.organising import FillingForm, download, organiser, typed
from potra.web.problems import go
from potra.web.visits import Visit
from potra.wording import explain
from potra.wording.rosters import role_name

MOST_SHOWN = 200


class SourceForm(Form):
    file = forms.FileField(
        label=_("The spreadsheet"),
        required=False,
        allow_empty_file=True,
        help_text=_("Excel, LibreOffice or CSV, with a row for each character."),
    )
    cells = Text(_("Or paste its cells, with the headers"), required=False)
    tab = Line(_("Name of the tab"), required=False, help_text=_("By default, the one that looks most like a roster."))

    def grid(self) -> Grid:
        values = self.cleaned_data
        if values["file"] is not None:
            return roster.read_grid(values["file"].read(roster.MAX_BYTES + 1), sheet=values["tab"] or None)
        if not values["cells"].strip():
            raise bad_input(gettext("Choose a file, or paste the cells."))
        return roster.read_grid(values["cells"])


@never_cache  # a preview carries the skipped columns, so that they can still be chosen
def roster_page(request: Visit, id: str) -> HttpResponse:
    viewer = organiser(request, id)
    form, status = SourceForm(request.path, request), 200
    try:
        if "mend" in request.POST:
            form = SourceForm(request.path, initial={"cells": request.POST.get("cells")})
        elif "grid" in request.POST:
            return _preview(request, viewer, Grid.from_text(request.POST["grid"]), FillingForm(request.path, request))
        if form.is_valid():
            filling = FillingForm(request.path, initial=typed(rosters.filling_of(viewer.game)))
            return _preview(request, viewer, form.grid(), filling)
        status = 422 if form.is_bound else 200
    except PotraError as error:
        form.add_error(None, explain(error))
        status = status_of(error)
    cast = Roster(tuple(line for _character, line in rosters.listed(viewer)))
    context = {"viewer": viewer, "title": _("Roster"), "form": form, "cast": cast}
    return render(request, "gominolas/rosters/roster.html", context, status=status)


def _preview(request: Visit, viewer: Viewer, grid: Grid, form: FillingForm) -> HttpResponse:
    filling = form.filling or rosters.filling_of(viewer.game)
    # Only a choice that differs from the guess takes a job from another column.
    chosen = {
        column.index: role
        for column in (roster.guess_columns(grid) if form.is_bound else ())
        if (role := request.POST.get(f"column{column.index}", column.guess)) != column.guess
    }
    read = roster.preview_roster(grid, ratio=filling.ratio, base=filling.base, columns=chosen)
    shown = hashlib.sha256(repr(([each.role for each in read.columns], filling)).encode()).hexdigest()
    context: Values = {"sound": not read.errors and not form.errors}
    if context["sound"]:
        cast = rosters.cast_from(read, filling)
        # What is saved is what was seen: after a change, the preview comes once more.
        if "save" in request.POST and request.POST.get("shown") == shown:
            rosters.import_roster(caller(request), viewer.game.id, cast)
            messages.success(request, gettext("The roster is in. Next, print the kit."))
            return go(request, reverse("game", args=[viewer.game.id]))
        arrivals = rosters.plan(viewer, cast)
        context |= {
            "tally": rosters.tally(arrivals),
            "arrivals": sorted(arrivals, key=lambda each: each.status == "unchanged")[:MOST_SHOWN],
            "more": max(0, len(arrivals) - MOST_SHOWN),
            "look_again": "save" in request.POST,
        }
    context |= {
        "viewer": viewer,
        "back": request.path,
        "title": _("Check the roster"),
        "form": form,
        "grid": grid.as_text(),
        "cells": request.POST.get("cells", "") if read.errors else "",  # to be mended where they were pasted
        "shown": shown,
        "columns": read.columns,
        "roles": [(role.value, role_name(role)) for role in Role],
        "remapping": bool(chosen) or any(each.facts["row"] in (None, grid.header_row) for each in read.errors),
        "errors": [explain(each) for each in read.errors],
        "warnings": [explain(each) for each in read.roster.warnings],
        "skipped": read.roster.skipped_columns,
    }
    return render(request, "gominolas/rosters/preview.html", context, status=200 if context["sound"] else 422)


def _file(characters: Sequence[roster.Character], name: str, ending: str) -> HttpResponse:
    if ending not in rosters.FILES:
        raise NotFound
    write, media_type = rosters.FILES[ending]
    return download(write(characters), media_type, name, ending)


def template(request: Visit, id: str, ending: str) -> HttpResponse:
    organiser(request, id)
    return _file(roster.template_characters(), gettext("Roster"), ending)


def export(request: Visit, id: str, ending: str) -> HttpResponse:
    viewer = organiser(request, id)
    lines = [line for _character, line in rosters.listed(viewer)]
    return _file(lines, f"{gettext('Roster')} {viewer.game.name}", ending)


urlpatterns = [
    path("games/<id>/roster", roster_page, name="roster"),
    path("games/<id>/roster.<ending>", export, name="roster_export"),
    path("games/<id>/roster/template.<ending>", template, name="roster_template"),
]
