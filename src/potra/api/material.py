"""A game's material: pages and pictures, who has them, and revealing them in a scene."""

from typing import Any, Literal

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import NOTHING, Addressed, Body, Call, EntryOut, Named, Nothing, caller, view_as_written
from potra.api.common.view_as import ViewAs, find_as
from potra.api.pictures import PictureOut
from potra.api.scene_settings import SceneTitle
from potra.table.core.command import CommandResult
from potra.table.models import Game
from potra.table.models.material import Material
from potra.table.play import material
from potra.table.reads.material import MaterialView, shelf, summaries, view_material

router = Router(tags=["material"])

_TEXT = "A post's markup, with lists and tables too."
_PICTURES = "Up to four ids from `POST /games/{id}/pictures`."
_READERS = "The ids of the characters who have it, or `everyone`. With none, it is the masters' alone."


class NewMaterial(Body):
    title: str
    text: str = Field("", description=_TEXT)
    pictures: list[str] = Field([], description=_PICTURES)
    readers: list[str] | Literal["everyone"] = Field([], description=_READERS)
    pinned: bool = False


class MaterialChange(Body):
    """What is absent stays as it is."""

    title: str | None = None
    text: str | None = Field(None, description=_TEXT)
    pictures: list[str] | None = Field(None, description=_PICTURES)
    readers: list[str] | Literal["everyone"] | None = Field(None, description=_READERS)
    version: int | None = Field(None, description="409 `edit_conflict` if it is no longer the material's.")


class Pinning(Body):
    pinned: bool = True


class NewReveal(Addressed):
    material: str


class TakingBack(Body):
    scene: str | None = Field(None, description="Absent means every scene.")


class MaterialListed(BaseModel):
    id: str
    title: str
    pictures: list[PictureOut]
    pinned: bool
    secret: bool = Field(description="Someone in the game cannot see it.")
    for_all: bool | None = Field(description="Null except for the masters, as `readers` is.")
    readers: list[Named] | None
    revealed_in: list[SceneTitle] = Field(description="Whoever can read a reveal has the material too.")


class MaterialOut(MaterialListed):
    text: str
    version: int


class Shelf(BaseModel):
    material: list[MaterialListed]


def _in_full(done: CommandResult[Material]) -> MaterialView:
    return view_material(done.viewer, done.value)


@router.get("/games/{id}/material", response=Shelf)
def list_material(request: Call, id: str, view_as: ViewAs = None) -> Any:
    """All that you may see: the pinned first, then by title."""
    viewer, _game = find_as(request, Game, id, view_as)
    return {"material": summaries(viewer, shelf(viewer))}


@router.post("/games/{id}/material", response=MaterialOut)
def add_material(request: Call, id: str, body: NewMaterial) -> Any:
    """For masters, as every change to material is."""
    return _in_full(material.add_material(caller(request), id, **body.model_dump()))


@router.get("/material/{id}", response=MaterialOut)
def get_material(request: Call, id: str, view_as: ViewAs = None) -> Any:
    return view_material(*find_as(request, Material, id, view_as))


@router.post("/material/{id}/edit", response=MaterialOut)
def edit_material(request: Call, id: str, body: MaterialChange) -> Any:
    """It changes wherever it has been revealed too."""
    return _in_full(material.edit_material(caller(request), id, **body.model_dump()))


@router.post("/material/{id}/pin", response=MaterialOut)
def pin_material(request: Call, id: str, body: Pinning) -> Any:
    """Pinned material is beside every scene, for those who may see it."""
    return _in_full(material.pin_material(caller(request), id, body.pinned))


@router.post("/scenes/{id}/reveals", response=EntryOut)
def reveal_material(request: Call, id: str, body: NewReveal) -> Any:
    """Adds an entry of the kind `reveal`, with the `material`'s id, `title`, `text` and `pictures`."""
    return view_as_written(material.reveal_material(caller(request), id, body.material, body.recipients))


@router.post("/material/{id}/take-back", response=MaterialOut)
def take_material_back(request: Call, id: str, body: TakingBack) -> Any:
    """Its reveals stay in the record, with a null `material`."""
    return _in_full(material.take_back(caller(request), id, body.scene))


@router.post("/material/{id}/delete", response=Named)
def delete_material(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """Answers with the game."""
    game = material.delete_material(caller(request), id).value
    return {"id": game.id, "name": game.name}
