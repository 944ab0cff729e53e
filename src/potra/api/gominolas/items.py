"""Gominolas items."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, EntryOut, Named, caller, find, view_as_written
from potra.api.common.view_as import ViewAs, find_as
from potra.table.core.viewer import game_of
from potra.table.gominolas import items
from potra.table.models import Game
from potra.table.models.room import Item

router = Router(tags=["gominolas: items"])

_MULTIPLIER = "Of damage. It makes the item a weapon, whose modifier counts only in attacks."


class ItemIn(Body):
    name: str
    description: str = ""
    modifier: int = 0
    multiplier: int | None = Field(None, description=_MULTIPLIER)
    holder: str | None = Field(None, description="A character's id.")


class ItemChanges(Body):
    name: str = ""
    description: str = ""
    modifier: int = 0
    multiplier: int | None = Field(None, description=_MULTIPLIER)


class HandoverIn(Body):
    to: str | None = Field(description="A character's id, or null for nobody.")
    holder: str | None = Field(
        None, description='Whom you showed holding it, or "" for nobody: 409 `edit_conflict` if that has changed.'
    )


class ItemOut(Named):
    description: str
    modifier: int
    multiplier: int | None = Field(description=_MULTIPLIER)
    holder: Named | None


class ItemHistoryOut(ItemOut):
    handovers: list[EntryOut] = Field(description="The latest that you may see, newest first.")


class ItemsOut(BaseModel):
    items: list[ItemOut]


@router.get("/games/{id}/items", response=ItemsOut)
def list_items(request: Call, id: str, view_as: ViewAs = None) -> Any:
    """All of them for a master, and for a player those that they hold. An action names one as it would the sheet's."""
    return {"items": items.view_items(find_as(request, Game, id, view_as)[0])}


@router.post("/games/{id}/items", response=ItemOut)
def add_item(request: Call, id: str, body: ItemIn) -> Any:
    """For masters. Its card goes in the kit."""
    return items.view_item(items.add_item(caller(request), id, **body.model_dump()).value)


@router.post("/games/{id}/items/{item}/delete", response=Named)
def delete_item(request: Call, id: str, item: str) -> Any:
    """For masters. It answers with the game."""
    game = items.delete_item(caller(request), id, item).value
    return {"id": game.id, "name": game.name}


@router.get("/items/{id}", response=ItemHistoryOut)
def get_item(request: Call, id: str) -> Any:
    """For its holder and the masters."""
    viewer, item = find(request, Item, id)
    return {**items.view_item(item), "handovers": items.handovers(viewer, item)}


@router.post("/items/{id}", response=ItemOut)
def edit_item(request: Call, id: str, body: ItemChanges) -> Any:
    """For masters. Only the keys that are sent change."""
    return items.view_item(items.edit_item(caller(request), id, body.model_dump(exclude_unset=True)).value)


@router.post("/items/{id}/handover", response=EntryOut)
def hand_over(request: Call, id: str, body: HandoverIn) -> Any:
    """By its holder or a master. When a master moves it, neither player is told who the other is."""
    return view_as_written(items.hand_over(caller(request), game_of(Item, id), id, body.to, holder=body.holder))
