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


def cards_context(viewer: Viewer, requests: list[EntryView], opened: str | None = None) -> Values:
    """Return the cards, with the viewer's own last, and the requests that are only listed. Give them oldest first."""
    with_cards = _ids_with_cards(viewer, requests) | {opened}
    cards = [_card(viewer, each) for each in sorted(requests, key=timeline.owed) if each["id"] in with_cards]
    return {"pending": cards, "also_pending": [each for each in requests if each["id"] not in with_cards]}


def card_address(viewer: Viewer, requests: list[EntryView], wanted: str) -> str:
    """Return what to add to a scene's address to reach the card of one of its pending requests."""
    query = "" if wanted in _ids_with_cards(viewer, requests) else f"?{urlencode({OPEN: wanted})}"
    return f"{query}#p-{wanted}"


def _ids_with_cards(viewer: Viewer, requests: list[EntryView]) -> set[str | None]:
    if sum(_count_forms(viewer, each) for each in requests) > MOST_FORMS and len(requests) > 1:
        requests = [each for each in requests if timeline.owed(each)][:MOST_OWED]
    return {each["id"] for each in requests}


def _count_forms(viewer: Viewer, request: EntryView) -> int:
    """Count the forms on a request's card. A master gets one for each choice that is missing."""
    return max(len(request["awaiting"]), 1) if viewer.is_master else 1


def _card(viewer: Viewer, request: EntryView) -> Values:
    answers = {} if viewer.viewing_as else answer_forms(viewer, request)
    return {"e": request, "owed": timeline.owed(request), **answers}
