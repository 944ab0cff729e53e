"""The roster's pages: upload or paste, preview and save, and download the template or an export."""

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
from potra.formats.roster import ON_A_SERVER, Grid, Role, Roster
from potra.table.core.conflicts import version_of
from potra.table.core.errors import NotFound, bad_input, status_of
from potra.table.core.viewer import Viewer
from potra.table.gominolas import bag_filling, roster_columns, roster_import, roster_plan, rosters
from potra.web.common.auth import Visit
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Line, Text, Values, caller
from potra.web.gominolas.organising import FillingForm, download, organiser, ratio_text
from potra.wording import explain
from potra.wording.rosters import role_name

MOST_SHOWN = 200
MOST_TRAITS_SHOWN = 5_000


class SourceForm(Form):
    """A roster as a file or as pasted cells."""

    file = forms.FileField(
        label=_("The spreadsheet"),
        required=False,
        allow_empty_file=True,
        help_text=_("Excel, LibreOffice or CSV, with a row for each character."),
    )
    cells = Text(_("Or paste its cells, with the headers"), required=False)
    tab = Line(_("Name of the tab"), required=False, help_text=_("By default, the one that looks most like a roster."))

    def grid(self) -> Grid:
        """Read the cells of the file, or else the pasted ones."""
        values = self.cleaned_data
        if values["file"] is not None:
            content = values["file"].read(roster.MAX_BYTES + 1)
            return roster.read_grid(content, sheet=values["tab"] or None, budget=ON_A_SERVER)
        if not values["cells"].strip():
            raise bad_input(gettext("Choose a file, or paste the cells."))
        return roster.read_grid(values["cells"], budget=ON_A_SERVER)


@never_cache  # a preview carries the skipped columns, so that they can still be chosen
def roster_page(request: Visit, id: str) -> HttpResponse:
    """Show the game's roster and the form for a new one, or the preview of one that was sent."""
    viewer = organiser(request, id)
    form, status = SourceForm(request.path, request), 200
    try:
        if "mend" in request.POST:
            form = SourceForm(request.path, initial={"cells": request.POST.get("cells")})
        elif "grid" in request.POST:
            grid = Grid.from_text(request.POST["grid"], ON_A_SERVER)
            return _preview(request, viewer, grid, FillingForm(request.path, request))
        if form.is_valid():
            filling = bag_filling.filling_of(viewer.game)
            initial = {"ratio": ratio_text(filling), "base": filling.base}
            return _preview(request, viewer, form.grid(), FillingForm(request.path, initial=initial))
        status = 422 if form.is_bound else 200
    except PotraError as error:
        form.add_error(None, explain(error))
        status = status_of(error)
    cast = Roster(tuple(line for _character, line in rosters.roster_lines(viewer)))
    context = {"viewer": viewer, "title": _("Roster"), "form": form, "cast": cast}
    return render(request, "gominolas/rosters/roster.html", context, status=status)


def _choices(request: Visit, viewer: Viewer, grid: Grid, *, sent: bool) -> dict[int, Role | str]:
    """Return the columns' roles that the form `sent`, or at first those that the game remembers."""
    guessed = roster.guess_columns(grid)
    if not sent:
        return roster_columns.recall(viewer.game, guessed, {})
    # Only a choice that differs from the guess takes a role from another column.
    roles = {each: request.POST.get(f"column{each.index}", each.guess) for each in guessed}
    return {each.index: role for each, role in roles.items() if role != each.guess}


def _outcome(viewer: Viewer, cast: roster_plan.Cast, ticked: dict[str, str]) -> Values:
    """Return what importing would do, with those of the `ticked` renames that are still on offer."""
    changes = roster_plan.plan(viewer, cast)
    absent = roster_plan.absent(viewer, changes)
    renames = {
        each.character.id: each.near for each in absent if each.near and ticked.get(each.character.id) == each.near
    }
    if renames:
        changes = roster_plan.plan(viewer, cast, renames)
    widest = max(len(each.character.sheet["traits"]) for each in changes)
    most = min(MOST_SHOWN, MOST_TRAITS_SHOWN // (widest + 1))
    return {
        "tally": roster_plan.tally(changes),
        "arrivals": sorted(changes, key=lambda each: each.status == "unchanged")[:most],
        "more": max(0, len(changes) - most),
        "offers": [each for each in absent if each.near],
        "renames": renames,
        "overwritten": [each for each in changes if each.overwritten],
        "replacing": " ".join(
            str(version_of(each.character.id, header)) for each in changes for header in each.overwritten
        ),
        "absent": [each.character.name for each in absent if each.character.id not in renames],
    }


def _preview(request: Visit, viewer: Viewer, grid: Grid, form: FillingForm) -> HttpResponse:
    """Show what importing the grid would do, or import it if Save was pressed on that same preview."""
    filling = form.filling or bag_filling.filling_of(viewer.game)
    chosen = _choices(request, viewer, grid, sent=form.is_bound)
    read = roster.preview_roster(grid, ratio=filling.ratio, base=filling.base, columns=chosen, budget=ON_A_SERVER)
    digest = hashlib.sha256(repr(([each.role for each in read.columns], filling)).encode()).hexdigest()
    context: Values = {"sound": not read.errors and not form.errors, "overwritten": (), "replacing": ""}
    if context["sound"]:
        cast = roster_plan.cast_from(read, filling, chosen)
        ticked = dict(each.partition(" ")[::2] for each in request.POST.getlist("rename"))
        # Only what was previewed is saved: after a change, the preview comes once more.
        context |= _outcome(viewer, cast, ticked) | {"look_again": "save" in request.POST}
        warned = set(context["replacing"].split()) <= set(request.POST.get("replacing", "").split())
        if "save" in request.POST and request.POST.get("shown") == digest and warned:
            renames = {"renames": ticked} if ticked else {}
            roster_import.import_roster(caller(request), viewer.game.id, cast, **renames)
            messages.success(request, gettext("The roster is in. Next, print the kit."))
            return redirect_after_form(request, reverse("game", args=[viewer.game.id]))
    context |= {
        "viewer": viewer,
        "back": request.path,
        "title": _("Check the roster"),
        "form": form,
        "grid": grid.as_text(),
        "cells": request.POST.get("cells", "") if read.errors else "",  # to be mended where they were pasted
        "shown": digest,
        "columns": read.columns,
        "roles": [(role.value, role_name(role)) for role in Role],
        "remapping": (form.is_bound and bool(chosen))
        or any(each.facts["row"] in (None, grid.header_row) for each in read.errors),
        "recalled": bool(chosen) and not form.is_bound,
        "errors": [explain(each) for each in read.errors],
        "warnings": [explain(each) for each in read.roster.warnings],
        "story_columns": read.roster.story_columns,
        "skipped": read.roster.skipped_columns,
    }
    return render(request, "gominolas/rosters/preview.html", context, status=200 if context["sound"] else 422)


def _file(characters: Sequence[roster.Character], name: str, ending: str) -> HttpResponse:
    if ending not in rosters.FILES:
        raise NotFound
    write, media_type = rosters.FILES[ending]
    return download(write(characters), media_type, name, ending)


def template(request: Visit, id: str, ending: str) -> HttpResponse:
    """Download a roster to fill in."""
    organiser(request, id)
    return _file(roster.template_characters(), gettext("Roster"), ending)


def export(request: Visit, id: str, ending: str) -> HttpResponse:
    """Download the game's characters as a roster."""
    viewer = organiser(request, id)
    lines = [line for _character, line in rosters.roster_lines(viewer)]
    return _file(lines, f"{gettext('Roster')} {viewer.game.name}", ending)


urlpatterns = [
    path("games/<id>/roster", roster_page, name="roster"),
    path("games/<id>/roster.<ending>", export, name="roster_export"),
    path("games/<id>/roster/template.<ending>", template, name="roster_template"),
]
