"""Pictures and portraits. A picture is sent as the body itself, with an `image/…` content type."""

from typing import Any

from django.http import HttpResponse
from ninja import Router
from pydantic import BaseModel

from potra.api.common.calls import NOTHING, Call, Named, Nothing, caller, find
from potra.table.models import Character, Game
from potra.table.models.pictures import Picture
from potra.table.play import image_encoding, pictures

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
    """For those who may see its post or its character."""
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
