"""Nothing pending can stall a game, and nothing on the record is rubbed out: declining, cancelling and annulling."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from potra.table import ledger, texts
from potra.table.fanhunter import contests, volunteering
from potra.table.gominolas import actions, bids, blows
from potra.table.models import Entry, Turn
from potra.table.pen import Pen, audience_of
from potra.table.problems import AlreadyResolved, bad_input
from potra.table.systems import KINDS
from potra.table.turns import open_turns, turn_to_take
from potra.table.writing import command

# Requests that go on without whoever declines. Any other one ends there.
_GOING_ON: dict[str, Callable[[Pen, Entry, Turn], None]] = {
    **contests.GOING_ON,
    **volunteering.GOING_ON,
    **actions.GOING_ON,
    **bids.GOING_ON,
    **blows.GOING_ON,
}


@command(Entry)
def decline(pen: Pen, request: Entry, *, character: str | None = None) -> Entry:
    turn = turn_to_take(pen.viewer, _pending(request), character)
    if request.kind in _GOING_ON:
        _GOING_ON[request.kind](pen, request, turn)
    else:
        pen.answer(request, "declining", character=turn.character)
    return request


@command(Entry, masters=True)
def cancel(pen: Pen, request: Entry, *, reason: str = "") -> Entry:
    """Withdraw a pending request, and give back whatever it has cost or holds."""
    _pending(request)
    entry = pen.answer(request, "cancellation", character=request.character, text=texts.line(reason))
    ledger.refund(pen, entry, [request])
    return entry


@command(Entry, masters=True)
def annul(pen: Pen, entry: Entry, reason: str) -> Entry:
    """Void a roll or an action, given either it or its request, and refund everyone in it. Both stay visible."""
    reason = texts.line(reason)
    request = entry.answers or entry
    answer = Entry.objects.filter(answers=request).first()
    if Entry.objects.filter(annuls=request).exists() or (answer and not KINDS[answer.kind].annullable):
        raise AlreadyResolved(_("That has already been annulled, cancelled or declined."))
    if not KINDS[(answer or request).kind].annullable:
        raise bad_input(_("Only a roll or an action can be annulled. Cancel a request that is still pending."))
    if not reason:
        raise bad_input(_("Give a reason for annulling it: everyone who saw the roll will read it."))
    if answer is None and KINDS[request.kind].request:
        annulment = pen.answer(request, "annulment", character=request.character, text=reason, annuls=request)
    else:
        annulment = pen.append(
            "annulment",
            scene=request.scene,
            character=request.character,
            audience=audience_of(request),
            text=reason,
            annuls=request,
        )
    ledger.refund(pen, annulment, filter(None, [request, answer]))
    return annulment


def _pending(request: Entry) -> list[Turn]:
    if not KINDS[request.kind].request:
        raise bad_input(_("That is not a request, so nothing is waiting on it."))
    return open_turns(request)
