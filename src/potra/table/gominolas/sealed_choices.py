"""Choices that are fixed unseen, held, and paid for when the last is in (G18).

Nobody sees a sealed choice, not even a master. Once it is revealed, those it was set against see its total and its
sweets, and only its own player and the masters see the rest.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict, TypeVar, cast

from potra.table.core import ledger
from potra.table.core.entry_kind import EntryContext, EntryKind, Facts, keys_only_if
from potra.table.core.recorder import Recorder
from potra.table.core.replay import Replay, require
from potra.table.core.turns import must_be, open_turns, turn_to_take
from potra.table.gominolas import vitals
from potra.table.gominolas.terms import OwnTerms, Terms, replay_total
from potra.table.models import Character, Entry, Turn
from potra.table.models.record import LUCK_SWEETS, SWEETS


class LuckChoice(TypedDict):
    """A luck sweet in place of a total."""

    luck: bool
    on_paper: NotRequired[bool]
    charged: NotRequired[bool]


class NoBid(TypedDict):
    """The bid of someone who did not choose: `eat` is 0."""

    eat: int


Choice = Terms | LuckChoice | NoBid
"""What `Turn.sealed` holds."""

C = TypeVar("C", bound=Choice)


class WithCast(TypedDict):
    """The ids of the characters that an entry involves, besides any of its own."""

    cast: list[str]


class _OpenTerms(TypedDict):
    total: int
    eat: int


def terms_of(choice: Choice) -> Terms | None:
    """Return the terms of a choice that is not an empty bid, or None if it is a luck sweet."""
    return None if choice.get("luck") else cast(Terms, choice)


def is_charged(choice: Choice) -> bool:
    """Return whether the ledger pays for the choice. On paper it does only where the choice says so."""
    return bool(choice.get("charged", not choice.get("on_paper")))


def chooser(recorder: Recorder, request: Entry, kind: EntryKind[Any, Any], character_id: str | None) -> Character:
    """Return the character that the caller is choosing for, in a pending request of that kind."""
    must_be(request, kind.name)
    character = turn_to_take(recorder.viewer, open_turns(request), character_id).character
    assert character is not None
    return character


def unchosen(request: Entry) -> list[Turn]:
    """Return the turns of the characters who have yet to choose."""
    return [turn for turn in request.turns.select_related("character") if turn.sealed is None and turn.character]


def seal(recorder: Recorder, request: Entry, character: Character, choice: Choice) -> None:
    """Store the character's choice unseen, and hold what it will cost."""
    turn = request.turns.get(character=character)
    if not is_charged(choice):
        ledger.seal(recorder, turn, dict(choice))
    elif terms := terms_of(choice):
        ledger.seal(recorder, turn, dict(choice), SWEETS, terms["eat"])
    else:
        vitals.open_luck_balance(recorder, character)
        ledger.seal(recorder, turn, dict(choice), LUCK_SWEETS, 1)


def revealed(request: Entry) -> dict[str, C]:
    """Return each character's choice once all are in, and nothing until then."""
    found = {}
    for turn in open_turns(request):
        if turn.sealed is None or turn.character is None:
            return {}
        found[turn.character.id] = turn.sealed
        if turn.held_kind == SWEETS:
            cast(Terms, turn.sealed)["bag_left"] = ledger.balance(turn.character, SWEETS) - turn.held
    return found


def pay(recorder: Recorder, entry: Entry, choices: Mapping[str, Choice]) -> None:
    """Charge each character for their revealed choice."""
    characters = Character.objects.in_bulk(choices)
    for key, choice in choices.items():
        if not is_charged(choice):
            continue
        if terms := terms_of(choice):
            ledger.move(recorder, entry, characters[key], SWEETS, -terms["eat"])
        else:
            vitals.eat_luck(recorder, entry, characters[key])


def result_of(context: EntryContext[Any], kind: EntryKind[Facts, Any]) -> Facts | None:
    """Return the facts of the result, which is the entry in view or its answer, or None while there is none."""
    found = context.entry if context.entry.kind == kind.name else context.answer
    return kind.facts(found) if found and found.kind == kind.name else None


def view_choice(context: EntryContext[Any], key: str, choice: Choice | None, involved: bool) -> dict[str, object]:
    """Return what the viewer may see of the character's revealed choice. `involved` viewers are on either side."""
    return {
        "character": context.named(key),
        **keys_only_if(OwnTerms, choice, context.viewer.can_see_sheet(key)),
        **keys_only_if(_OpenTerms, choice, involved),
        "luck": choice.get("luck", False) if choice else None,
        "on_paper": choice.get("on_paper", False) if choice else None,
    }


def check_pending(replay: Replay[WithCast], turns: Sequence[Turn]) -> None:
    """Raise unless each turn is of a character in the request, and each sealed total can be recomputed."""
    for turn in turns:
        require(turn.character_id and turn.character_id in (replay.character, *replay.facts["cast"]), "turns")
        if turn.sealed not in (None, NoBid(eat=0)) and (terms := terms_of(turn.sealed)) is not None:
            replay_total(replay, terms, None)
