"""A scene's timeline, and what can be done to any entry in it."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Addressed, Body, Call, EntryOut, Written, caller, view_as_written
from potra.api.common.view_as import ViewAs, find_as
from potra.table import undo
from potra.table.models import Entry, Scene
from potra.table.play import free_rolls, posts, secret_sharing
from potra.table.reads import timeline
from potra.table.reads.entries import view_entry

router = Router(tags=["scenes"])


class PostIn(Addressed):
    text: str
    notes: str = ""
    character: str | None = Field(None, description="By default a player's own character, or the narrator.")
    pictures: list[str] = Field([], description="Ids from `POST /games/{id}/pictures`, up to four.")
    reply_to: str | None = Field(
        None, description="An entry of this scene. Without `recipients`, it inherits that one's."
    )
    seen: str | None = Field(
        None, description="The last entry that you have read, or `start`. If others have posted since: 409 `overtaken`."
    )


class EditIn(Body):
    """What is absent stays as it is."""

    text: str | None = None
    notes: str | None = None
    pictures: list[str] | None = None
    version: int | None = Field(None, description="As you read it. If the entry's is another: 409 `edit_conflict`.")


class Edited(Written):
    version: int


class WidenIn(Body):
    recipients: list[str] | None = Field(description="Characters to add. Null opens it to the whole scene.")


class FreeRollIn(Addressed):
    expression: str = Field(examples=["2d6 + 3"])
    reason: str = ""
    character: str | None = None


class FreeRollOut(Written):
    notation: str
    parts: list[Any]
    total: int


class Entries(BaseModel):
    entries: list[EntryOut] = Field(description="The newest page, oldest first.")
    before: str | None = Field(description="Pass it as `before` for older entries. Null when there are none.")
    after: str | None = Field(description="Pass it as `after` for newer entries. Null when there are none.")


class CancelIn(Body):
    reason: str = ""


class AnnulIn(Body):
    reason: str


class DeclineIn(Body):
    character: str | None = Field(None, description="Needed only if the request waits for several of yours.")


NO_REASON, OWN = CancelIn(), DeclineIn(character=None)


@router.get("/scenes/{id}/entries", response=Entries)
def list_entries(
    request: Call,
    id: str,
    before: str | None = None,
    after: str | None = None,
    at: str | None = None,
    view_as: ViewAs = None,
) -> Any:
    """The newest page. `after` takes any entry's id, to fetch what is new, and `at` starts with that entry."""
    return vars(timeline.page(*find_as(request, Scene, id, view_as), before, after=after, at=at, parts=True))


@router.post("/scenes/{id}/posts", response=Written)
def post(request: Call, id: str, body: PostIn) -> Any:
    return view_as_written(posts.post(caller(request), id, **body.model_dump()))


@router.post("/scenes/{id}/rolls", response=FreeRollOut)
def free_roll(request: Call, id: str, body: FreeRollIn) -> Any:
    """A master rolls unseen with `"recipients": []`."""
    return view_as_written(free_rolls.free_roll(caller(request), id, **body.model_dump()))


@router.get("/entries/{id}", response=EntryOut)
def get_entry(request: Call, id: str, view_as: ViewAs = None) -> Any:
    viewer, entry = find_as(request, Entry, id, view_as)
    return view_entry(entry, viewer)


@router.post("/entries/{id}/edit", response=Edited)
def edit_post(request: Call, id: str, body: EditIn) -> Any:
    """A post's author, or the master, changes its words or pictures. It is marked as edited."""
    # A key is compared by its arguments, and one from before there were versions must still match.
    sent = body.model_dump(exclude={"version"} if body.version is None else None)
    return view_as_written(posts.edit_post(caller(request), id, **sent))


@router.post("/entries/{id}/widen", response=Written)
def widen(request: Call, id: str, body: WidenIn) -> Any:
    """Show a secret entry to more characters, with its request, its roll and their annulment."""
    return view_as_written(secret_sharing.widen(caller(request), id, body.recipients))


@router.post("/entries/{id}/cancel", response=Written)
def cancel(request: Call, id: str, body: CancelIn = NO_REASON) -> Any:
    """The master withdraws anything pending. `/entries/{id}/refund` says what is given back."""
    return view_as_written(undo.cancel(caller(request), id, reason=body.reason))


@router.post("/entries/{id}/decline", response=Written)
def decline(request: Call, id: str, body: DeclineIn = OWN) -> Any:
    """A check ends. A contest goes on while two sides are left. An action is left to the master."""
    return view_as_written(undo.decline(caller(request), id, character=body.character))


@router.post("/entries/{id}/annul", response=Written)
def annul(request: Call, id: str, body: AnnulIn) -> Any:
    """The master voids a roll or an action, by its id or its request's, with the refunds of `/entries/{id}/refund`."""
    return view_as_written(undo.annul(caller(request), id, body.reason))
