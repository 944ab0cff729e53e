"""Announcements, and the banners that show them."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, EntryOut, Named, caller, view_as_written
from potra.api.common.view_as import ViewAs, find_as
from potra.table.gominolas import announcements
from potra.table.models import Game

router = Router(tags=["gominolas: the room"])


class AnnouncementIn(Body):
    text: str
    faction: str | None = Field(None, description="A faction's name. With no faction or character, it is to everyone.")
    character: str | None = None


class ReachOut(BaseModel):
    seen: list[Named]
    unseen: list[Named]
    on_paper: list[Named] = Field(description="Nobody has joined as these, so they must be told in person.")
    taken_down: bool


class AnnouncementOut(EntryOut):
    to: str = Field(description="`everyone`, `faction` or `character`.")
    faction: str | None


class ListedOut(AnnouncementOut):
    reach: ReachOut | None = Field(description="For masters.")


class AnnouncementsOut(BaseModel):
    banners: list[AnnouncementOut] = Field(description="The newest three that you have yet to mark as seen.")
    entries: list[ListedOut] = Field(description="Newest first.")
    before: str | None = Field(description="Pass it as `before` for older entries. Null when there are none.")


@router.get("/games/{id}/announcements", response=AnnouncementsOut)
def list_announcements(request: Call, id: str, before: str | None = None, view_as: ViewAs = None) -> Any:
    """Those that you may read. A player's `recipients` never name a faction's other members."""
    viewer = find_as(request, Game, id, view_as)[0]
    page = announcements.page(viewer, before)
    reach = announcements.reach(viewer, page.entries) if viewer.is_master else {}
    entries = [{**each, "reach": reach.get(each["id"])} for each in page.entries]
    return {"banners": announcements.unseen(viewer), "entries": entries, "before": page.before}


@router.post("/games/{id}/announcements", response=AnnouncementOut)
def make_announcement(request: Call, id: str, body: AnnouncementIn) -> Any:
    """For masters."""
    return view_as_written(announcements.announce(caller(request), id, **body.model_dump()))


@router.post("/announcements/{id}/seen", response=AnnouncementOut)
def mark_announcement_seen(request: Call, id: str) -> Any:
    """Put your banner away."""
    return view_as_written(announcements.mark_seen(caller(request), id))


@router.post("/announcements/{id}/take-down", response=AnnouncementOut)
def take_announcement_down(request: Call, id: str) -> Any:
    """For masters: put everyone's banner away."""
    return view_as_written(announcements.take_down(caller(request), id))
