"""Printing the kit and the poster."""

from typing import Any, Literal

from django.http import HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, caller, origin
from potra.api.gominolas.organising import file_response, organiser
from potra.formats.kit import Part
from potra.outputs.gominolas import kits
from potra.table.gominolas.kits import invite_cast
from potra.table.models import Character
from potra.wording import explain
from potra.wording.catalogue import current_language

router = Router(tags=["gominolas: organising"])


class KitIn(Body):
    language: Literal["es", "en"] | None = Field(None, description="By default, that of `Accept-Language`.")
    character: str | None = Field(None, description="Reprint this one alone.")
    parts: list[str] | None = Field(None, description=f"Some of: {', '.join(Part)}.")
    folding: bool = Field(False, description="Obstacle cards that hide the difficulty, in place of a code.")


class NoticesOut(BaseModel):
    warnings: list[str]


WHOLE_KIT = KitIn.model_validate({})


@router.get("/games/{id}/kit", response=NoticesOut)
def check_kit(request: Call, id: str) -> Any:
    """What to know before printing: empty bags, letters that the font lacks, and texts cut short."""
    return {"warnings": [explain(each) for each in kits.contents(organiser(request, id)).notices()]}


@router.post("/games/{id}/kit", openapi_extra=file_response("application/pdf"))
def print_kit(request: Call, id: str, body: KitIn = WHOLE_KIT) -> Any:
    """The PDF. Characters that wait for a player get an invitation, and keep it on every reprint until it is used."""
    if body.character:
        organiser(request, id).get(Character, body.character)
    contents = kits.contents(invite_cast(caller(request), id).viewer, body.character, folding=body.folding)
    usual = kits.OWN_PARTS if body.character else tuple(Part)
    printout = contents.printed(body.language or current_language(), usual if body.parts is None else body.parts)
    return HttpResponse(printout.pdf, "application/pdf")


@router.get("/games/{id}/poster", openapi_extra=file_response("application/pdf"))
def print_poster(request: Call, id: str, network: str = "") -> Any:
    """The server's address as a QR code, with the name of the Wi-Fi `network`. Refused if no phone could reach it."""
    printout = kits.poster(organiser(request, id), origin(request), network)
    return HttpResponse(printout.pdf, "application/pdf")
