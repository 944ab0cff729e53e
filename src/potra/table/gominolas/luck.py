"""Luck sweets (G26)."""

from potra.gominolas import Luck
from potra.table.core.command import command
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.text import clean_line
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, stakes, vitals
from potra.table.gominolas.fight_state import fight_of
from potra.table.models import Character, Entry
from potra.table.models.record import LUCK_SWEETS


def luck_of(viewer: Viewer, character: Character, *, retry: bool = False) -> Luck:
    """The luck sweets that the viewer may spend for the character. Ask whether one is `usable`, or `eat` it."""
    now = vitals.of(character)
    spare = stakes.spare(viewer, character, LUCK_SWEETS, now.luck)
    return Luck(spare, in_combat=fight_of(character) is not None, retry=retry, health=now.health)


@command(Character, system="gominolas")
def eat_luck(recorder: Recorder, character: Character, *, reason: str = "", retry: bool = False) -> Entry:
    """Buy a success. Only those who are there know whether it is a `retry`."""
    recorder.viewer.must_see_sheet(character.id)
    action_totals.must_be_in_play(character)
    luck_of(recorder.viewer, character, retry=retry).eat()
    vitals.hold_luck(recorder, character)
    facts = {"luck_left": vitals.of(character).luck - 1, "rules": RULES_VERSION}
    entry = recorder.note("luck", character, facts, text=clean_line(reason))
    vitals.eat_luck(recorder, entry, character)
    return entry
