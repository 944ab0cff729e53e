"""Finding a pending request's turns, for the commands that answer them."""

from django.utils.translation import gettext as _

from potra.table.core.errors import AlreadyResolved, Forbidden, NotFound, bad_input
from potra.table.core.viewer import Viewer
from potra.table.models import Entry, Turn


def must_be(entry: Entry, *kinds: str) -> None:
    """Raise NotFound unless the entry is of one of those kinds."""
    if entry.kind not in kinds:
        raise NotFound


def must_be_pending(request: Entry) -> None:
    """Raise AlreadyResolved unless the request still waits for someone."""
    if not request.turns.exists():
        raise AlreadyResolved


def open_turns(request: Entry) -> list[Turn]:
    """Return all the turns of a request, sealed or not, or raise AlreadyResolved if it is settled."""
    turns = list(request.turns.select_related("character"))
    if not turns:
        raise AlreadyResolved
    return turns


def turn_to_take(viewer: Viewer, turns: list[Turn], character_id: str | None) -> Turn:
    """Return the unsealed turn of the character named, or else the viewer's own. A master may take anyone's."""
    if character_id:
        chosen = [turn for turn in turns if turn.character_id == character_id]
        if not chosen:
            raise NotFound(_("That character takes no part in this."))
        viewer.must_see_sheet(character_id)
    else:
        chosen = [turn for turn in turns if turn.character and viewer.controls(turn.character)]
        if viewer.is_master and not chosen:
            chosen = turns
        if not chosen:
            raise Forbidden(_("This is not waiting for any character of yours."))
    unsealed = [turn for turn in chosen if turn.sealed is None]
    if not unsealed:
        raise AlreadyResolved(_("That choice is already sealed, and cannot be changed."))
    if len(unsealed) > 1:
        raise bad_input(_("Several characters have yet to choose: say which one this is for."))
    return unsealed[0]
