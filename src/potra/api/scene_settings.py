"""Opening, ordering, closing and limiting scenes."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, Named, caller
from potra.api.common.view_as import ViewAs, find_as
from potra.table.core.viewer import Viewer
from potra.table.models import Game, Scene
from potra.table.play import scenes

router = Router(tags=["scenes"])


class NewScene(Body):
    title: str
    cast: list[str] | None = Field(None, description="The only characters for whom it exists. Absent means everyone.")


class SceneChange(Body):
    """What is absent stays as it is."""

    title: str | None = None
    closed: bool | None = Field(None, description="Nothing new starts in a closed scene. What is pending can end.")
    cast: list[str] | None = Field(None, description="Null opens it to everyone. Whoever joins can read its past.")


class SceneMove(Body):
    before: str | None = Field(description="The scene that it goes before. Null puts it last.")


class SceneTitle(BaseModel):
    id: str
    title: str


class SceneInFull(SceneTitle):
    game: str
    closed: bool
    cast: list[Named] | None


class Scenes(BaseModel):
    scenes: list[SceneInFull]


def _in_full(viewer: Viewer, scene: Scene) -> dict[str, Any]:
    cast = scenes.cast_of(viewer, scene)
    named = None if cast is None else [{"id": each.id, "name": each.name} for each in cast]
    return {"id": scene.id, "title": scene.title, "game": scene.game_id, "closed": scene.closed, "cast": named}


@router.get("/games/{id}/scenes", response=Scenes)
def list_scenes(request: Call, id: str, view_as: ViewAs = None) -> Any:
    """In the master's order."""
    viewer, _game = find_as(request, Game, id, view_as)
    return {"scenes": [_in_full(viewer, each) for each in viewer.scenes()]}


@router.post("/games/{id}/scenes", response=SceneTitle)
def open_scene(request: Call, id: str, body: NewScene) -> Any:
    scene = scenes.create_scene(caller(request), id, body.title, body.cast).value
    return {"id": scene.id, "title": scene.title}


@router.get("/scenes/{id}", response=SceneInFull)
def get_scene(request: Call, id: str, view_as: ViewAs = None) -> Any:
    return _in_full(*find_as(request, Scene, id, view_as))


@router.post("/scenes/{id}/edit", response=SceneInFull)
def change_scene(request: Call, id: str, body: SceneChange) -> Any:
    limited = body.cast is not None if "cast" in body.model_fields_set else None
    done = scenes.change_scene(caller(request), id, limited=limited, **body.model_dump())
    return _in_full(done.viewer, done.value)


@router.post("/scenes/{id}/move", response=SceneInFull)
def move_scene(request: Call, id: str, body: SceneMove) -> Any:
    done = scenes.move_scene(caller(request), id, body.before)
    return _in_full(done.viewer, done.value)
