"""Declining, cancelling and annulling, so that nothing pending can stall a game and no mistake is rubbed out."""

from django.utils.translation import gettext as _

from potra.table.core import ledger
from potra.table.core.command import command
from potra.table.core.entry_kind import KINDS
from potra.table.core.errors import AlreadyResolved, bad_input
from potra.table.core.recorder import Recorder, audience_of
from potra.table.core.text import clean_line
from potra.table.core.turns import open_turns, turn_to_take
from potra.table.models import Entry, Turn
from potra.table.systems.hooks import hooks_of
from potra.table.systems.shared_kinds import ANNULMENT, CANCELLATION, DECLINING


@command(Entry)
def decline(recorder: Recorder, request: Entry, *, character: str | None = None) -> Entry:
    """Give up a character's turn in a pending request. Its kind says whether it goes on without them."""
    turn = turn_to_take(recorder.viewer, _pending(request), character)
    if go_on := KINDS[request.kind].on_decline:
        go_on(recorder, request, turn)
    else:
        recorder.answer(request, DECLINING, character=turn.character)
    return request


@command(Entry, masters=True)
def cancel(recorder: Recorder, request: Entry, *, reason: str = "") -> Entry:
    """Withdraw a pending request, release what it holds, and refund what it has cost."""
    _pending(request)
    return _cancel(recorder, request, clean_line(reason))


@command(Entry, masters=True)
def annul(recorder: Recorder, entry: Entry, reason: str) -> Entry:
    """Void a roll or an action, given either it or its request, and refund everyone in it. Both stay visible.

    Whatever follows from it, or is part of it, goes with it: cancelled if it is pending, and otherwise annulled.
    """
    reason = clean_line(reason)
    request = entry.answers or entry
    answer = Entry.objects.filter(answers=request).first()
    if not stands(request):
        raise AlreadyResolved(_("That has already been annulled, cancelled or declined."))
    if not KINDS[(answer or request).kind].annullable:
        raise bad_input(_("Only a roll or an action can be annulled. Cancel a request that is still pending."))
    if not reason:
        raise bad_input(_("Give a reason for annulling it: everyone who saw the roll will read it."))
    annulment = _annul(recorder, request, reason)
    for later, part_of in [
        *((each, None) for each in following(request)),
        *((each, request) for each in parts(request)),
    ]:
        (_cancel if later.turns.exists() else _annul)(recorder, later, reason, part_of)
    hooks_of(recorder.game).after_balance_change(recorder)
    return annulment


def stands(request: Entry) -> bool:
    """Return whether a request has been neither annulled, cancelled nor declined."""
    answer = Entry.objects.filter(answers=request).first()
    return not Entry.objects.filter(annuls=request).exists() and (answer is None or KINDS[answer.kind].annullable)


def following(request: Entry) -> list[Entry]:
    """Return what follows from it and still stands, oldest first: a tie's later rounds, or the decision on it."""
    found: list[Entry] = []
    while sequel := Entry.objects.filter(follows=found[-1] if found else request).first():
        found.append(sequel)
    return [each for each in found if stands(each)]


def parts(request: Entry) -> list[Entry]:
    """Return what came out of it and can still be undone, such as a round's attacks, and what follows from each."""
    kinds = [name for name, kind in KINDS.items() if kind.annullable or kind.request]
    found = request.parts.filter(kind__in=kinds, answer=None, annulment=None).order_by("number")
    return [each for part in found for each in (part, *following(part))]


def _cancel(recorder: Recorder, request: Entry, reason: str, part_of: Entry | None = None) -> Entry:
    entry = recorder.answer(request, CANCELLATION, character=request.character, text=reason, part_of=part_of)
    ledger.refund(recorder, entry, [request])
    return entry


def _annul(recorder: Recorder, request: Entry, reason: str, part_of: Entry | None = None) -> Entry:
    answer = Entry.objects.filter(answers=request).first()
    if answer is None and KINDS[request.kind].request:
        annulment = recorder.answer(request, ANNULMENT, character=request.character, text=reason, annuls=request)
    else:
        annulment = recorder.append(
            ANNULMENT,
            scene=request.scene,
            character=request.character,
            audience=audience_of(request),
            text=reason,
            annuls=request,
            part_of=part_of,
        )
    ledger.refund(recorder, annulment, filter(None, [request, answer]))
    return annulment


def _pending(request: Entry) -> list[Turn]:
    if not KINDS[request.kind].request:
        raise bad_input(_("That is not a request, so nothing is waiting on it."))
    return open_turns(request)
