"""Running a game's adventure for another group."""

from typing import Any

from ninja import Router
from pydantic import Field

from potra.api.common.calls import Body, Call, Named, caller
from potra.table.archive import running_again

router = Router(tags=["games"])


class AnotherGroup(Body):
    name: str
    hide_scenes: bool = Field(True, description="Every scene but the first starts limited to nobody.")


@router.post("/games/{id}/run-again", response=Named)
def run_again(request: Call, id: str, body: AnotherGroup) -> Any:
    """For masters who can create games: a new game with its scenes, NPCs, material and notes, and no party or play."""
    game = running_again.run_again(caller(request), id, **body.model_dump()).value
    return {"id": game.id, "name": game.name}
