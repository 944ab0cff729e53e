"""Pending play stops waiting for a character who falls unconscious or dies."""

from potra.table.core.recorder import Recorder
from potra.table.gominolas import bids, vitals
from potra.table.models import Character, Turn


def stop_waiting_for(recorder: Recorder, character: Character) -> None:
    """If the character can no longer act, settle each turn of theirs in the way that costs nobody anything."""
    if vitals.of(character).health.can_act:
        return
    for turn in Turn.objects.filter(character=character).select_related("request", "character"):
        request = turn.request
        if request.kind == "action":
            turn.character = None  # its sweets are eaten, so the master judges it
            turn.save()
            recorder.notify_entry(request)
        elif request.kind == "bidding":
            bids.bid_nothing(recorder, request, turn)
        elif request.kind in ("strike", "opposition", "ruling"):
            recorder.answer(request, "cancellation", character=request.character)
