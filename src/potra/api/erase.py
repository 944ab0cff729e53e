"""What erasing a person would remove, to read before doing it."""

from dataclasses import asdict
from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Call, Named, find
from potra.table.erase import preview
from potra.table.models import Seat

router = Router(tags=["people"])


class ErasedWords(BaseModel):
    where: str = Field(description="The character's or obstacle's name, or empty.")
    words: str
    doubtful: bool = Field(description="From before authors were recorded: someone else may have written part.")


class ErasedGroup(BaseModel):
    kind: str = Field(description=f"One of: {', '.join(preview.KINDS)}.")
    title: str
    count: int
    quotes: list[ErasedWords] = Field(description="Those that you may read. Of posts and reasons, only the latest.")


class SeatErasure(BaseModel):
    game: Named | None = Field(description="Null for a host who has no seat at it.")
    groups: list[ErasedGroup]


class AccountErasure(BaseModel):
    games: list[SeatErasure]


@router.get("/seats/{id}/erasure", response=SeatErasure)
def preview_seat_erasure(request: Call, id: str) -> Any:
    """For a master: what `POST /seats/{id}/erase` would remove. It changes nothing."""
    return asdict(preview.of_seat(*find(request, Seat, id)))


@router.get("/accounts/{id}/erasure", response=AccountErasure)
def preview_account_erasure(request: Call, id: str) -> Any:
    """What `POST /accounts/{id}/erase` would remove from each game. It changes nothing."""
    return {"games": [asdict(each) for each in preview.of_account(request.auth.account, id)]}
