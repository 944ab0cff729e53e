"""A game's obstacles: adding and editing them, and finding one by the code on its card."""

from collections.abc import Mapping
from typing import Any, TypedDict

from django.utils.translation import gettext as _

from potra.limits import check_whole
from potra.table.core import authorship, tokens
from potra.table.core.command import command
from potra.table.core.conflicts import merge
from potra.table.core.errors import NotFound, too_large
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name, clean_prose
from potra.table.core.viewer import Viewer
from potra.table.gominolas import obstacle_tries
from potra.table.models import Game
from potra.table.models.organising import Obstacle

MOST_OBSTACLES = 500
MAX_DESCRIPTION = 2_000
# Short, since a code opens only an obstacle, and only to someone already seated at its game.
CODE_LENGTH = 4


class ObstacleView(TypedDict):
    """An obstacle as a viewer may see it. A player gets no `difficulty` until it is revealed to everyone."""

    id: str
    name: str
    description: str
    code: str
    revealed: bool
    withdrawn: bool
    difficulty: int | None


def code_of(obstacle: Obstacle) -> str:
    """Return the code that is printed on the obstacle's card."""
    return tokens.code_for("obstacle", obstacle.id, CODE_LENGTH)


def from_code(viewer: Viewer, code: str) -> Obstacle:
    """Return the obstacle of the viewer's game that has that code, or raise NotFound."""
    viewer.must_use_system("gominolas")
    wanted = tokens.code_fingerprint("obstacle", code)
    for each in viewer.game.obstacles.order_by("created"):
        if tokens.code_fingerprint("obstacle", code_of(each)) == wanted:
            return each
    raise NotFound(_("No obstacle in this game has that code. It is the four letters and digits on its card."))


def all_of(viewer: Viewer) -> list[Obstacle]:
    """Return the game's obstacles, with the withdrawn ones last. For masters only."""
    viewer.must_be_master()
    viewer.must_use_system("gominolas")
    return list(viewer.game.obstacles.order_by("withdrawn", "created"))


@command(Game, masters=True, system="gominolas")
def add_obstacle(recorder: Recorder, game: Game, name: str, difficulty: int, description: str = "") -> Obstacle:
    """Add an obstacle, with a code that no other in the game has."""
    taken = [code_of(each) for each in game.obstacles.all()]
    if len(taken) >= MOST_OBSTACLES:
        raise too_large(_("A game can have up to %(limit)d obstacles.") % {"limit": MOST_OBSTACLES})
    obstacle = Obstacle(game=game)
    while code_of(obstacle) in taken:
        obstacle = Obstacle(game=game)
    _store(recorder, obstacle, _checked({"name": name, "difficulty": difficulty, "description": description}))
    authorship.record_new(recorder.viewer.seat, [obstacle])
    return obstacle


@command(Obstacle, masters=True)
def edit_obstacle(
    recorder: Recorder,
    obstacle: Obstacle,
    *,
    name: str | None = None,
    difficulty: int | None = None,
    description: str | None = None,
    withdrawn: bool | None = None,
    opened: Mapping[str, Any] | None = None,
) -> Obstacle:
    """Change what is not None and differs from what a form `opened` with. Its code and its earned rises stay."""
    current = editable(obstacle)
    typed = {"name": name, "difficulty": difficulty, "description": description, "withdrawn": withdrawn}
    mine = _checked(current | {part: value for part, value in typed.items() if value is not None})
    values = merge(opened or current, mine, current)
    authorship.record(recorder.viewer.seat, obstacle, description=values["description"])
    _store(recorder, obstacle, values)
    return obstacle


def editable(obstacle: Obstacle) -> dict[str, Any]:
    """Return the values that an edit can change, by field name."""
    return {part: getattr(obstacle, part) for part in ("name", "difficulty", "description", "withdrawn")}


def _checked(typed: dict[str, Any]) -> dict[str, Any]:
    return typed | {
        "name": clean_name(typed["name"]),
        "description": clean_prose(typed["description"], MAX_DESCRIPTION),
        "difficulty": check_whole(typed["difficulty"], "difficulty"),
    }


def _store(recorder: Recorder, obstacle: Obstacle, values: Mapping[str, Any]) -> None:
    for part, value in values.items():
        setattr(obstacle, part, value)
    obstacle.save()
    recorder.notify(audience=frozenset(obstacle_tries.entries_about(obstacle).values_list("character_id", flat=True)))


def view_obstacle(viewer: Viewer, obstacle: Obstacle) -> ObstacleView:
    """Return the obstacle as the viewer may see it."""
    return {
        "id": obstacle.id,
        "name": obstacle.name,
        "description": obstacle.description,
        "code": code_of(obstacle),
        "revealed": obstacle.revealed,
        "withdrawn": obstacle.withdrawn,
        "difficulty": obstacle.difficulty if viewer.is_master or obstacle.revealed else None,
    }
