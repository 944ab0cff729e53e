"""The faces of real dice, for any request that waits for them."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, EntryOut, Named, caller, find, view_as_written
from potra.table.fanhunter import real_dice
from potra.table.models import Entry

router = Router(tags=["fanhunter"])


class WithFaces(Body):
    faces: str | list[int | list[int]] | None = Field(
        None,
        description='What real dice showed, potra dice last: `"6+6+3,1,4"` or `[[6, 6, 3], 1, 4]`. '
        "409 `real_dice_off` unless the game allows them, and 422 `bad_faces` if they cannot be that throw.",
    )


class FacesIn(WithFaces):
    character: str | None = Field(None, description="Needed only if it waits for several of yours.")
    key: str | None = Field(None, description="The throw's: 409 `already_resolved` if another is awaited by now.")


class ThrowDue(BaseModel):
    character: Named
    key: str
    purpose: str = Field(description="`roll`, `attack`, `dodge` or `damage`.")
    dice: int
    sides: int
    exploding: bool = Field(description="A 6 is thrown again.")
    target: str | None


class ThrowsDue(BaseModel):
    throws: list[ThrowDue]


@router.get("/entries/{id}/faces", response=ThrowsDue)
def list_throws_due(request: Call, id: str) -> Any:
    """The throws of real dice that a request waits for, of those characters whose sheets you may see."""
    viewer, entry = find(request, Entry, id)
    due = real_dice.throws_due(viewer, entry.id)
    return {"throws": [{"character": {"id": who.id, "name": who.name}, **throw} for who, throw in due]}


@router.post("/entries/{id}/faces", response=EntryOut)
def enter_faces(request: Call, id: str, body: FacesIn) -> Any:
    """Make a throw that is awaited. With no `faces`, Potra throws it. Answers with the request."""
    done = real_dice.enter_faces(caller(request), id, body.faces, character=body.character, key=body.key)
    return view_as_written(done)
