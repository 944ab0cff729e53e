"""The pending requests at the end of a scene: a card with its forms for a few, and a line for each of the rest."""

from django.utils.http import urlencode

from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.reads import timeline
from potra.web.common.forms import Values
from potra.web.common.registry import answer_forms

# The query parameter that names a request to draw as a card, however many there are.
OPEN = "open"
# A form takes milliseconds to draw. With more than this, only the oldest that the viewer owes are drawn.
MOST_FORMS = 8
MOST_OWED = 3


def context(viewer: Viewer, requests: list[EntryView], opened: str | None = None) -> Values:
    """The cards, with the viewer's own last, and the requests that are only listed. `requests` are oldest first."""
    drawn = _drawn(viewer, requests) | {opened}
    cards = [_card(viewer, each) for each in sorted(requests, key=timeline.owed) if each["id"] in drawn]
    return {"pending": cards, "also_pending": [each for each in requests if each["id"] not in drawn]}


def address(viewer: Viewer, requests: list[EntryView], wanted: str) -> str:
    """What to add to a scene's address to reach the card of one of its pending requests."""
    query = "" if wanted in _drawn(viewer, requests) else f"?{urlencode({OPEN: wanted})}"
    return f"{query}#p-{wanted}"


def _drawn(viewer: Viewer, requests: list[EntryView]) -> set[str | None]:
    if sum(_forms(viewer, each) for each in requests) > MOST_FORMS and len(requests) > 1:
        requests = [each for each in requests if timeline.owed(each)][:MOST_OWED]
    return {each["id"] for each in requests}


def _forms(viewer: Viewer, request: EntryView) -> int:
    """A master gets a form for each choice that is missing."""
    return max(len(request["awaiting"]), 1) if viewer.is_master else 1


def _card(viewer: Viewer, request: EntryView) -> Values:
    answers = {} if viewer.viewing_as else answer_forms(viewer, request)
    return {"e": request, "owed": timeline.owed(request), **answers}
