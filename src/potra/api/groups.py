"""Groups of alike non-player characters, and copies of one."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.characters import Id
from potra.api.common.calls import NOTHING, Body, Call, Named, Nothing, caller, find
from potra.table.models import Game, Group
from potra.table.play import duplicating, groups
from potra.table.systems.registry import system_of
from potra.wording import explain

router = Router(tags=["characters"])


class GroupIn(Body):
    sheet: str = Field(description="The sheet that they all have, as people type it.")
    count: int = Field(description=f"From 1 to {duplicating.MOST_ALIKE}.")
    hidden: bool = Field(False, description="Left out of the players' lists.")


class GroupOut(Named):
    characters: list[str] = Field(description="The ids of its members, in order.")


class GroupAdded(GroupOut):
    warnings: list[str]


class GroupChange(Body):
    hidden: bool | None = None
    retired: bool | None = None


class CopiesIn(Body):
    count: int = 1
    grouped: bool | None = Field(None, description="One group with the original. By default, only if it is in one.")


class Copies(BaseModel):
    characters: list[str]


ONE_COPY = CopiesIn.model_validate({})


@router.post("/games/{id}/groups", response=GroupAdded)
def add_group(request: Call, id: str, body: GroupIn) -> Any:
    """Alike non-player characters, numbered after the sheet's name. Each has its own balances."""
    viewer, game = find(request, Game, id)
    viewer.must_be_master()
    reading = system_of(game).read(body.sheet)
    done = groups.add_group(caller(request), id, reading.sheet, body.count, hidden=body.hidden)
    return {
        "id": done.value.id,
        "name": done.value.name,
        "characters": groups.members_at(done.value, done.upto),
        "warnings": list(map(explain, reading.warnings)),
    }


@router.get("/groups/{id}", response=GroupOut)
def get_group(request: Call, id: str) -> Any:
    """With those of its members that are in play."""
    viewer, group = find(request, Group, id)
    return {"id": group.id, "name": group.name, "characters": [each.id for each in groups.members(viewer, group)]}


@router.post("/groups/{id}/settings", response=Id)
def change_group(request: Call, id: str, body: GroupChange) -> Any:
    """Hide, show, retire or bring back all its members."""
    return groups.change_group(caller(request), id, **body.model_dump()).value


@router.post("/groups/{id}/delete", response=Id)
def delete_group(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """With its members, if none has taken part in the story."""
    groups.remove_group(caller(request), id)
    return {"id": id}


@router.post("/characters/{id}/copies", response=Copies)
def duplicate_character(request: Call, id: str, body: CopiesIn = ONE_COPY) -> Any:
    """Copies of a non-player character, with its balances as they were last stated outright."""
    done = duplicating.duplicate(caller(request), id, body.count, grouped=body.grouped)
    return {"characters": [each.id for each in duplicating.copies_made(done)]}


@router.post("/characters/{id}/make-alike", response=Id)
def make_group_alike(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """Give the rest of its group this one's sheet, description and portrait. Answers with the group's id."""
    return groups.make_alike(caller(request), id).value
