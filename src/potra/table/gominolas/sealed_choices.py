"""Choices that are fixed unseen, held, and paid for when the last is in (G18)."""

from collections.abc import Mapping
from typing import Any

from potra.table.core import ledger
from potra.table.core.recorder import Recorder
from potra.table.core.turns import must_be, open_turns, turn_to_take
from potra.table.gominolas import vitals
from potra.table.models import Character, Entry
from potra.table.models.record import LUCK_SWEETS, SWEETS

Terms = dict[str, Any]
"""A recorded total, or `{"luck": True}`. One that is `on_paper` came from another's phone."""


def is_charged(terms: Mapping[str, Any]) -> bool:
    """Whether the ledger pays for the choice. On paper it does only where the choice says so."""
    return bool(terms.get("charged", not terms.get("on_paper")))


def chooser(recorder: Recorder, request: Entry, kind: str, character_id: str | None) -> Character:
    must_be(request, kind)
    character = turn_to_take(recorder.viewer, open_turns(request), character_id).character
    assert character is not None
    return character


def seal(recorder: Recorder, request: Entry, character: Character, terms: Terms) -> None:
    turn = request.turns.get(character=character)
    if not is_charged(terms):
        ledger.seal(recorder, turn, terms)
    elif terms.get("luck"):
        vitals.hold_luck(recorder, character)
        ledger.seal(recorder, turn, terms, LUCK_SWEETS, 1)
    else:
        ledger.seal(recorder, turn, terms, SWEETS, terms["eat"])


def revealed(request: Entry) -> dict[str, Terms] | None:
    """Each character's choice, once all are in."""
    found = {}
    for turn in open_turns(request):
        if turn.sealed is None or turn.character is None:
            return None
        terms = found[turn.character.id] = turn.sealed
        if turn.held_kind == SWEETS:
            terms["bag_left"] = ledger.balance(turn.character, SWEETS) - turn.held
    return found


def pay(recorder: Recorder, entry: Entry, choices: dict[str, Terms]) -> None:
    characters = Character.objects.in_bulk(choices)
    for key, terms in choices.items():
        if not is_charged(terms):
            continue
        if terms.get("luck"):
            vitals.eat_luck(recorder, entry, characters[key])
        else:
            ledger.move(recorder, entry, characters[key], SWEETS, -terms["eat"])
