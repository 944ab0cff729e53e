"""The masters' view of the room, and arrivals."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, EntryOut, Named, caller
from potra.api.gominolas.organising import organiser
from potra.table.core.viewer import Viewer
from potra.table.gominolas import console, room

router = Router(tags=["gominolas: the room"])


class ArrivalIn(Body):
    arrived: bool = True


class TickedOffOut(Named):
    arrived: bool | None = Field(description="Ticked off, or joined. Null for an NPC that nobody plays.")


class PersonOut(TickedOffOut):
    player: str
    factions: list[str]
    bag: int
    low_on_sweets: bool = Field(description="At most 2 are left, or a quarter of what the day began with.")
    hit_points: int
    condition: str = Field(description="`well`, `wounded`, `badly_wounded`, `unconscious` or `dead`.")


class RoomOut(BaseModel):
    factions: list[str] = Field(description="All of the game's, whatever the filter.")
    characters: list[PersonOut]
    pending: list[EntryOut] = Field(description="What waits for someone, oldest first.")


HERE = ArrivalIn.model_validate({})


def _room(viewer: Viewer, faction: str | None = None) -> dict[str, Any]:
    found = room.view_room(viewer, faction)
    people = [
        {
            "id": each.character.id,
            "name": each.character.name,
            "arrived": each.arrived,
            "player": each.player,
            "factions": [own.name for own in found.factions if each.character.id in own.members],
            "bag": each.vitals.bag,
            "low_on_sweets": each.low_on_sweets,
            "hit_points": each.vitals.health.points,
            "condition": each.vitals.health.condition,
        }
        for each in found.people
    ]
    pending = found.concerning(console.pending(viewer))
    return {"factions": [each.name for each in found.factions], "characters": people, "pending": pending}


@router.get("/games/{id}/room", response=RoomOut)
def get_room(request: Call, id: str, faction: str | None = None) -> Any:
    """For masters: everyone in play, or one faction."""
    return _room(organiser(request, id), faction)


@router.post("/characters/{id}/arrival", response=TickedOffOut)
def mark_arrival(request: Call, id: str, body: ArrivalIn = HERE) -> Any:
    """For masters: tick a character off, or untick it."""
    character = room.mark_arrival(caller(request), id, body.arrived).value
    return {"id": character.id, "name": character.name, "arrived": room.has_arrived(character)}


@router.post("/games/{id}/arrivals/clear", response=RoomOut)
def clear_arrivals(request: Call, id: str) -> Any:
    """For masters: untick everyone, including those who have joined."""
    return _room(room.clear_arrivals(caller(request), id).viewer)
