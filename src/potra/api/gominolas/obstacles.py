"""Gominolas obstacles."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, Named, Written, caller, find, view_as_written
from potra.api.gominolas.actions import EffortIn
from potra.table.core.viewer import Viewer
from potra.table.gominolas import obstacle_tries, obstacles
from potra.table.models import Game
from potra.table.models.organising import Obstacle

router = Router(tags=["gominolas: obstacles"])


class ObstacleIn(Body):
    name: str
    difficulty: int
    description: str = ""


class ObstacleChanges(Body):
    name: str | None = None
    difficulty: int | None = None
    description: str | None = None
    withdrawn: bool | None = None


class RevealIn(Body):
    character: str | None = Field(None, description="Absent means everyone.")


class TryIn(EffortIn):
    character: str


class LuckyTryIn(Body):
    character: str


class ObstacleOut(Named):
    description: str
    code: str
    revealed: bool = Field(description="To everyone.")
    withdrawn: bool
    difficulty: int | None = Field(description="Before any character's rises.")


class StandingOut(BaseModel):
    character: Named
    difficulty: int | None = Field(description="For this character's next try.")
    revealed: bool
    failures: int
    overcome: bool


class OpenedOut(ObstacleOut):
    standings: list[StandingOut] = Field(description="Your characters that have tried it, or been told about it.")


class ObstaclesOut(BaseModel):
    obstacles: list[ObstacleOut]


class TryOut(Written):
    outcome: str
    lucky: bool
    total: int | None
    obligatory: int | None
    bonus: int | None
    bag_left: int | None
    rise: int = Field(description="What the miss added to the difficulty, for this character.")
    difficulty: int | None = Field(description="Null for a player until it is revealed, and so is `category`.")
    category: int | None
    hint: str | None


EVERYONE = RevealIn.model_validate({})


def _opened(viewer: Viewer, obstacle: Obstacle) -> dict[str, object]:
    progress = obstacle_tries.view_all_progress(viewer, obstacle)
    return {**obstacles.view_obstacle(viewer, obstacle), "standings": progress}


@router.get("/games/{id}/obstacles", response=ObstaclesOut)
def list_obstacles(request: Call, id: str) -> Any:
    """For masters. A player needs the code."""
    viewer, _game = find(request, Game, id)
    return {"obstacles": [obstacles.view_obstacle(viewer, each) for each in obstacles.all_of(viewer)]}


@router.post("/games/{id}/obstacles", response=ObstacleOut)
def add_obstacle(request: Call, id: str, body: ObstacleIn) -> Any:
    """Its card goes in the kit, with its `code`."""
    done = obstacles.add_obstacle(caller(request), id, **body.model_dump())
    return obstacles.view_obstacle(done.viewer, done.value)


@router.get("/games/{id}/obstacles/{code}", response=OpenedOut)
def open_obstacle(request: Call, id: str, code: str) -> Any:
    """By the code on its card."""
    viewer, _game = find(request, Game, id)
    return _opened(viewer, obstacles.from_code(viewer, code))


@router.get("/obstacles/{id}", response=OpenedOut)
def get_obstacle(request: Call, id: str) -> Any:
    """With how it stands for the characters that you know."""
    return _opened(*find(request, Obstacle, id))


@router.post("/obstacles/{id}", response=OpenedOut)
def edit_obstacle(request: Call, id: str, body: ObstacleChanges) -> Any:
    """Change it, or withdraw it. Its code and each character's rises stay."""
    done = obstacles.edit_obstacle(caller(request), id, **body.model_dump())
    return _opened(done.viewer, done.value)


@router.post("/obstacles/{id}/reveal", response=OpenedOut)
def reveal_obstacle(request: Call, id: str, body: RevealIn = EVERYONE) -> Any:
    """Tell its difficulty."""
    done = obstacle_tries.reveal(caller(request), id, body.character)
    return _opened(done.viewer, done.value)


@router.post("/obstacles/{id}/tries", response=TryOut)
def try_obstacle(request: Call, id: str, body: TryIn) -> Any:
    """Settled at once. A miss by 1 reveals the difficulty, and a miss by more raises it by 1 for that character."""
    return view_as_written(obstacle_tries.try_obstacle(caller(request), id, body.character, body.effort()))


@router.post("/obstacles/{id}/luck", response=TryOut)
def try_obstacle_with_luck(request: Call, id: str, body: LuckyTryIn) -> Any:
    """A luck sweet buys a success, but not on a retry."""
    return view_as_written(obstacle_tries.try_with_luck(caller(request), id, body.character))
