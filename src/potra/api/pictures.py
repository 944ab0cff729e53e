"""Pictures, portraits and a game's cover. A picture is sent as the body itself, with an `image/…` content type."""

from typing import Any

from django.http import HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import NOTHING, Body, Call, Named, Nothing, caller, find
from potra.table.models import Character, Game
from potra.table.models.pictures import Picture
from potra.table.play import covers, image_encoding, pictures

router = Router(tags=["pictures"])

_BYTES = {"schema": {"type": "string", "format": "binary"}}
_TAKES_ONE = {"requestBody": {"required": True, "content": {"image/*": _BYTES}}}
_GIVES_ONE = {"responses": {200: {"description": "The picture.", "content": {image_encoding.MEDIA_TYPE: _BYTES}}}}


class PictureOut(BaseModel):
    id: str
    width: int
    height: int


class Portrayed(Named):
    portrait: str | None


class CoverOut(BaseModel):
    synopsis: str
    drawing: str | None = Field(description="Null for the usual one of the game's system.")
    picture: str | None = Field(description="The id of the picture that is shown in place of the drawing.")
    version: int


class CoverChange(Body):
    """What is absent stays as it is."""

    synopsis: str | None = None
    drawing: str | None = Field(None, description=f"One of {', '.join(Game.Drawing.values)}.")
    remove_picture: bool = False
    version: int | None = Field(None, description="As last read. If it is no longer the current one, nothing is saved.")


def _cover(game: Game) -> dict[str, Any]:
    shown = {"drawing": game.drawing or None, "picture": game.cover or None}
    return {"synopsis": game.synopsis, **shown, "version": covers.version_of_cover(game)}


def _portrayed(character: Character) -> dict[str, Any]:
    return {"id": character.id, "name": character.name, "portrait": character.portrait or None}


@router.post("/games/{id}/pictures", response=PictureOut, openapi_extra=_TAKES_ONE)
def upload_picture(request: Call, id: str) -> Any:
    """Up to 25 MB: JPEG, HEIC, PNG, WebP, AVIF, GIF or BMP.

    Only you can fetch it until you name it in a post's `pictures`.
    """
    pictures.must_take_part(find(request, Game, id)[0])
    picture = pictures.upload(
        caller(request), id, image_encoding.encode(request.read(image_encoding.MAX_BYTES + 1))
    ).value
    return {"id": picture.id, "width": picture.width, "height": picture.height}


@router.get("/pictures/{id}", openapi_extra=_GIVES_ONE)
def get_picture(request: Call, id: str) -> HttpResponse:
    """For those who may see its post or its character. A cover is for everyone in the game."""
    return HttpResponse(pictures.file_of(find(request, Picture, id)[1]), content_type=image_encoding.MEDIA_TYPE)


@router.post("/characters/{id}/portrait", response=Portrayed, openapi_extra=_TAKES_ONE)
def set_portrait(request: Call, id: str) -> Any:
    """For its player or the master. It is cut square."""
    find(request, Character, id)[0].must_see_sheet(id)
    portrait = image_encoding.encode(request.read(image_encoding.MAX_BYTES + 1), portrait=True)
    return _portrayed(pictures.set_portrait(caller(request), id, portrait).value)


@router.post("/characters/{id}/portrait/remove", response=Portrayed)
def remove_portrait(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    return _portrayed(pictures.set_portrait(caller(request), id, None).value)


@router.get("/games/{id}/cover", response=CoverOut)
def get_cover(request: Call, id: str) -> Any:
    return _cover(find(request, Game, id)[1])


@router.post("/games/{id}/cover", response=CoverOut)
def change_cover(request: Call, id: str, body: CoverChange) -> Any:
    return _cover(covers.change_cover(caller(request), id, **body.model_dump()).value)


@router.post("/games/{id}/cover/picture", response=CoverOut, openapi_extra=_TAKES_ONE)
def set_cover_picture(request: Call, id: str) -> Any:
    """Everyone in the game can fetch it."""
    find(request, Game, id)[0].must_be_master()
    picture = image_encoding.encode(request.read(image_encoding.MAX_BYTES + 1))
    return _cover(covers.change_cover(caller(request), id, picture=picture).value)
