"""What happens when a deadline passes: whoever has not chosen does what costs nothing."""

from potra.gominolas import Kind
from potra.table.core.recorder import Recorder
from potra.table.gominolas import action_totals, actions, bids, blows
from potra.table.models import Entry, Turn


def _unchosen(request: Entry) -> list[Turn]:
    return [turn for turn in request.turns.select_related("character") if turn.sealed is None and turn.character]


def _action(recorder: Recorder, request: Entry) -> None:
    for turn in _unchosen(request):
        if turn.character and request.facts["move"] == Kind.ATTACK and action_totals.can_defend(turn.character):
            actions.defend_bare(recorder, request, turn.character)
        else:
            actions.leave_to_master(recorder, request, turn)


def _strike(recorder: Recorder, request: Entry) -> None:
    # The attacker comes first, and with no attack there is nothing to defend.
    for turn in _unchosen(request)[:1]:
        blows.go_without(recorder, request, turn)


def _bidding(recorder: Recorder, request: Entry) -> None:
    for turn in _unchosen(request):
        bids.bid_nothing(recorder, request, turn)


def _opposition(recorder: Recorder, request: Entry) -> None:
    for turn in _unchosen(request)[:1]:
        recorder.answer(request, "declining", character=turn.character)


WHEN_DUE = {"action": _action, "strike": _strike, "bidding": _bidding, "opposition": _opposition}
