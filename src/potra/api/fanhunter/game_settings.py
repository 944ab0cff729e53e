"""How a game throws its dice."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, caller, find
from potra.table.fanhunter import game_settings
from potra.table.models import Game

router = Router(tags=["fanhunter"])


class SettingsIn(Body):
    real_dice: bool | None = Field(None, description="Whether rolls may take `faces` thrown on a real table.")
    exploding_damage: bool | None = Field(None, description="Whether damage dice follow F1 and F2 (F29).")


class SettingsOut(BaseModel):
    real_dice: bool
    exploding_damage: bool


@router.get("/games/{id}/settings", response=SettingsOut)
def get_settings(request: Call, id: str) -> Any:
    viewer, game = find(request, Game, id)
    viewer.must_use_system("fanhunter")
    return game_settings.settings_of(game)


@router.post("/games/{id}/settings", response=SettingsOut)
def change_settings(request: Call, id: str, body: SettingsIn) -> Any:
    """What is absent stays as it is. A change is an entry of kind `settings` in each open scene."""
    return game_settings.settings_after(game_settings.change_settings(caller(request), id, **body.model_dump()))
