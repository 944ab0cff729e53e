"""Searching a game, and its book."""

from typing import Any

from django.http import FileResponse
from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Call, EntryOut, Named
from potra.api.common.view_as import ViewAs, find_as
from potra.outputs import book
from potra.table.models import Game
from potra.table.reads.search import search_characters, search_entries, search_items, search_material

router = Router(tags=["games"])

_HTML = {"responses": {200: {"description": "The book.", "content": {"text/html": {"schema": {"type": "string"}}}}}}


class Hit(BaseModel):
    entry: EntryOut
    excerpt: str = Field(description="Plain text round the first match, with `[spoiler]` for each spoiler.")


class CharacterHit(BaseModel):
    character: Named
    excerpt: str


class ItemHit(BaseModel):
    item: Named
    excerpt: str


class MaterialHit(BaseModel):
    id: str
    title: str
    excerpt: str


class Hits(BaseModel):
    results: list[Hit] = Field(description="Newest first.")
    characters: list[CharacterHit] = Field(
        description="On the first page: those with the words in the description, sheet and notes that you may read."
    )
    items: list[ItemHit] = Field(description="On the first page: those that you hold, or for a master any.")
    material: list[MaterialHit] = Field(description="On the first page: what you have, with the words in it.")
    before: str | None = Field(description="Pass it as `before` for older results. Null when there are none.")


@router.get("/games/{id}/search", response=Hits)
def search(request: Call, id: str, q: str, before: str | None = None, view_as: ViewAs = None) -> Any:
    """Entries that have every word of `q`, whatever their accents and case. A roll's characters and traits count."""
    viewer = find_as(request, Game, id, view_as)[0]
    hits, older = search_entries(viewer, q, before)
    return {
        "results": [{"entry": hit.entry, "excerpt": "".join(hit.pieces)} for hit in hits],
        "characters": [
            {"character": {"id": hit.profile.id, "name": hit.profile.name}, "excerpt": "".join(hit.pieces)}
            for hit in ([] if before else search_characters(viewer, q))
        ],
        "items": [
            {"item": {"id": hit.item.id, "name": hit.item.name}, "excerpt": "".join(hit.pieces)}
            for hit in ([] if before else search_items(viewer, q))
        ],
        "material": [
            {"id": hit.material.id, "title": hit.material.title, "excerpt": "".join(hit.pieces)}
            for hit in ([] if before else search_material(viewer, q))
        ],
        "before": older,
    }


@router.get("/games/{id}/book", openapi_extra=_HTML)
def get_book(request: Call, id: str, view_as: ViewAs = None) -> FileResponse:
    """One HTML file, with its pictures inside: the game as your seat may see it."""
    return book.as_file(find_as(request, Game, id, view_as)[0], download=True)
