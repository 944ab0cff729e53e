"""Pending play stops waiting for a character who falls unconscious or dies."""

from potra.table.core.entry_kind import KINDS
from potra.table.core.recorder import Recorder
from potra.table.gominolas import vitals
from potra.table.models import Character, Turn
from potra.table.systems.shared_kinds import CANCELLATION


def stop_waiting_for(recorder: Recorder, character: Character) -> None:
    """Settle each turn of a character who can no longer act, in the way that costs nobody anything."""
    if vitals.of(character).health.can_act:
        return
    for turn in Turn.objects.filter(character=character).select_related("request", "character"):
        request = turn.request
        if request.kind in ("strike", "opposition", "ruling"):
            recorder.answer(request, CANCELLATION, character=request.character)
        elif decline := KINDS[request.kind].on_decline:
            decline(recorder, request, turn)
