"""Opening, ordering, closing and limiting scenes, and the masters' notes on them."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, Named, caller, find
from potra.api.common.view_as import ViewAs, find_as
from potra.table.core.conflicts import version_of
from potra.table.core.viewer import Viewer
from potra.table.models import Game, Scene
from potra.table.play import scene_notes, scenes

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


class NotesOut(BaseModel):
    master_notes: str
    version: int


class NotesChange(Body):
    master_notes: str
    version: int | None = Field(None, description="As last read. If it is no longer the current one, nothing is saved.")


def _notes(scene: Scene) -> dict[str, Any]:
    return {"master_notes": scene.master_notes, "version": version_of(scene.master_notes)}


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


@router.get("/scenes/{id}/notes", response=NotesOut)
def get_scene_notes(request: Call, id: str) -> Any:
    """For the masters alone."""
    viewer, scene = find(request, Scene, id)
    viewer.must_be_master()
    return _notes(scene)


@router.post("/scenes/{id}/notes", response=NotesOut)
def write_scene_notes(request: Call, id: str, body: NotesChange) -> Any:
    return _notes(scene_notes.write_notes(caller(request), id, **body.model_dump()).value)
