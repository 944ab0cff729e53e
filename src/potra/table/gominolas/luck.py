"""Luck sweets (G26)."""

from typing import TypedDict

from potra.gominolas import Luck
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind, only_if
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.replay import Replay
from potra.table.core.text import clean_line
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, stakes, vitals
from potra.table.gominolas.fight_state import fight_of
from potra.table.models import Character, Entry
from potra.table.models.record import LUCK_SWEETS


class LuckFacts(TypedDict):
    """A luck sweet eaten in place of an action."""

    luck_left: int
    rules: int


def _view(context: EntryContext[LuckFacts]) -> dict[str, object]:
    luck_left: int | None = only_if(context.sees_sheet, context.facts.get("luck_left"))
    return {"outcome": "success", "category": 0, "luck_left": luck_left}


def _replay(replay: Replay[LuckFacts]) -> None:
    if replay.character:
        replay.spends(replay.character, LUCK_SWEETS, 1)


LUCK = EntryKind("luck", LuckFacts, _view, annullable=True, replay=_replay)


def luck_of(viewer: Viewer, character: Character, *, retry: bool = False) -> Luck:
    """Return the luck sweets that the viewer may spend for the character."""
    now = vitals.of(character)
    spare = stakes.spare(viewer, character, LUCK_SWEETS, now.luck)
    return Luck(spare, in_combat=fight_of(character) is not None, retry=retry, health=now.health)


@command(Character, system="gominolas")
def eat_luck(recorder: Recorder, character: Character, *, reason: str = "", retry: bool = False) -> Entry:
    """Eat a luck sweet for a success. The caller says whether it is a `retry`, which only those present know."""
    recorder.viewer.must_see_sheet(character.id)
    action_totals.must_be_in_play(character)
    luck_of(recorder.viewer, character, retry=retry).eat()
    vitals.open_luck_balance(recorder, character)
    facts: LuckFacts = {"luck_left": vitals.of(character).luck - 1, "rules": RULES_VERSION}
    entry = recorder.note(LUCK, character, facts, text=clean_line(reason))
    vitals.eat_luck(recorder, entry, character)
    return entry
