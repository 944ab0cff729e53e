"""What a Fanhunter character fights with."""

from typing import Any, Literal

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.characters import Id
from potra.api.common.calls import Body, Call, caller, find
from potra.fanhunter import Weapon, WeaponKind
from potra.table.fanhunter import weapons
from potra.table.models import Character
from potra.table.reads import profiles

router = Router(tags=["characters"])


class Equipment(BaseModel):
    weapons: list[Weapon] = Field(description="A weapon's `kind` is null until someone says which it is.")
    armour: int
    pupas: int = Field(description="Those left. With no total they count down from 0.")
    full_pupas: int | None


class KindIn(Body):
    weapon: str
    kind: Literal["ranged", "short", "long", "huge"]


@router.get("/characters/{id}/weapons", response=Equipment)
def list_weapons(request: Call, id: str) -> Any:
    """A character's weapons, armour and pupas, for its player and the masters."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system("fanhunter")
    viewer.must_see_sheet(id)
    sheet = profiles.profile(viewer, character).sheet
    return {name: getattr(sheet, name) for name in Equipment.model_fields}


@router.post("/characters/{id}/weapon-kind", response=Id)
def set_weapon_kind(request: Call, id: str, body: KindIn) -> Any:
    """Give a weapon the kind that it lacks. Its player may, once, with no approval."""
    return weapons.set_weapon_kind(caller(request), id, body.weapon, WeaponKind(body.kind)).value
