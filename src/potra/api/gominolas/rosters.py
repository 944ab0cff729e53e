"""Previewing, importing and exporting a roster."""

import base64
from dataclasses import asdict
from fractions import Fraction
from typing import Any, Literal

from django.http import HttpResponse
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, caller, view_as_written
from potra.api.gominolas.organising import file_response, organiser
from potra.formats import roster
from potra.formats.story import Readers
from potra.table.core.errors import bad_input
from potra.table.gominolas import bag_filling, roster_columns, roster_import, roster_plan, rosters
from potra.table.gominolas.bag_filling import Filling
from potra.table.models import Game
from potra.wording import explain

router = Router(tags=["gominolas: organising"])


class FillingIn(Body):
    ratio: str | float | None = Field(None, description="Sweets per pequi: 1.5, `1,5` or `3/2`. By default the game's.")
    base: int | None = Field(None, description="Sweets in each bag before its pequis. By default the game's.")

    def filling(self, game: Game) -> Filling:
        """Return the game's filling with any ratio or base given here, or refuse one that is out of range."""
        kept = bag_filling.filling_of(game)
        ratio = kept.ratio if self.ratio is None else roster.read_ratio(str(self.ratio))
        filling = Filling(Fraction(ratio), kept.base if self.base is None else self.base)
        filling.bag(0)  # refuses a base that is out of range
        return filling


class ColumnIn(Body):
    index: int = Field(description="From 0.")
    role: str = Field(description=f"One of: {', '.join(roster.Role)}.")


class RenameIn(Body):
    character: str = Field(description="The id of a character that the roster lacks.")
    name: str = Field(description="Its new name, which is in the roster.")


class RosterIn(FillingIn):
    cells: str | None = Field(None, description="CSV or TSV text. Give this or `file`.")
    file: str | None = Field(None, description="A CSV, TSV, .xlsx or .ods file, in base64.")
    tab: str | None = None
    columns: list[ColumnIn] = Field(
        [],
        max_length=roster.MAX_COLUMNS,
        description="What columns hold, in place of the guesses. The game remembers them by header for later imports.",
    )
    renames: list[RenameIn] = Field([], max_length=roster.ON_A_SERVER.rows)

    @property
    def new_names(self) -> dict[str, str]:
        """The new names, by character id."""
        names = {each.character: each.name for each in self.renames}
        if len(names) < len(self.renames):
            raise bad_input(_("A character is in “renames” twice."))
        return names

    def read(self, game: Game, filling: Filling) -> tuple[roster.Preview, roster_columns.Choices]:
        """Return the roster's preview, and the choices of columns that it was read with."""
        if (self.cells is None) == (self.file is None):
            raise bad_input(_("Give either “cells” or “file”."))
        try:
            source = base64.b64decode("".join(self.file.split()), validate=True) if self.file else self.cells or ""
        except ValueError:
            raise bad_input(_("“file” must be in base64.")) from None
        budget = roster.ON_A_SERVER
        grid = roster.read_grid(source, sheet=self.tab, budget=budget)
        chosen = roster_columns.recall(game, roster.guess_columns(grid), {x.index: x.role for x in self.columns})
        preview = roster.preview_roster(grid, ratio=filling.ratio, base=filling.base, columns=chosen, budget=budget)
        return preview, chosen


class TallyOut(BaseModel):
    new: int
    updated: int
    unchanged: int
    bags_in_play: int = Field(description="They stay as they are, and are left out of the two totals.")
    shopping_total: int
    luck_sweets: int


class ImportedOut(TallyOut):
    skipped_columns: list[str]
    story_columns: dict[str, list[str]] = Field(description="The headers that `public`, `player` and `masters` read.")
    warnings: list[str]


class ColumnOut(BaseModel):
    index: int
    header: str
    role: str


class ErrorOut(BaseModel):
    row: int | None
    column: int | None
    message: str


class ArrivalOut(BaseModel):
    name: str
    player: str
    bag: int
    status: str = Field(description="`new`, `updated` or `unchanged`.")
    overwritten: list[str] = Field(description="Headers of story texts written on the site, which it would replace.")


class AbsentOut(BaseModel):
    id: str
    name: str
    near: str | None = Field(description="A new name in the roster that may be this character's. See `renames`.")


class PreviewOut(ImportedOut):
    columns: list[ColumnOut]
    errors: list[ErrorOut] = Field(description="While there are any, there are no `characters`.")
    characters: list[ArrivalOut]
    absent: list[AbsentOut] = Field(description="In the game but not in the roster. They stay as they are.")


def _remarks(read: roster.Preview) -> dict[str, Any]:
    found = read.roster
    return {
        "skipped_columns": found.skipped_columns,
        "story_columns": {who.value: [x.header for x in found.story_columns if x.readers is who] for who in Readers},
        "warnings": [explain(each) for each in found.warnings],
    }


@router.post("/games/{id}/roster/preview", response=PreviewOut)
def preview_roster(request: Call, id: str, body: RosterIn) -> Any:
    """What importing would do, with every error. Nothing is saved."""
    viewer = organiser(request, id)
    filling = body.filling(viewer.game)
    read, _chosen = body.read(viewer.game, filling)
    changes = [] if read.errors else roster_plan.plan(viewer, roster_plan.cast_from(read, filling), body.new_names)
    absent = [] if read.errors else roster_plan.absent(viewer, changes)
    return {
        **roster_plan.tally(changes),
        **_remarks(read),
        "columns": [asdict(each) for each in read.columns],
        "errors": [{"row": x.facts["row"], "column": x.facts["column"], "message": explain(x)} for x in read.errors],
        "characters": [
            {
                "name": each.character.name,
                "player": each.casting.player,
                "bag": each.bag,
                "status": each.status,
                "overwritten": each.overwritten,
            }
            for each in changes
        ],
        "absent": [{"id": each.character.id, "name": each.character.name, "near": each.near} for each in absent],
    }


@router.post("/games/{id}/roster", response=ImportedOut)
def import_roster(request: Call, id: str, body: RosterIn) -> Any:
    """All or nothing. It updates by name, removes nobody, and resets no bag in play."""
    game = organiser(request, id).game
    filling = body.filling(game)
    read, chosen = body.read(game, filling)
    cast = roster_plan.cast_from(read, filling, chosen)
    renames = {"renames": body.new_names} if body.renames else {}
    return {**view_as_written(roster_import.import_roster(caller(request), id, cast, **renames)), **_remarks(read)}


@router.get("/games/{id}/roster", openapi_extra=file_response(*(media for _write, media in rosters.FILES.values())))
def export_roster(request: Call, id: str, format: Literal["csv", "xlsx"] = "csv", template: bool = False) -> Any:
    """The characters with their bags as they stand, or a `template` to fill in."""
    viewer = organiser(request, id)
    write, media_type = rosters.FILES[format]
    lines = roster.template_characters() if template else [line for _character, line in rosters.roster_lines(viewer)]
    return HttpResponse(write(lines), media_type)
