"""Luck sweets (G26)."""

from potra.gominolas import Luck
from potra.table import texts
from potra.table.access import Viewer
from potra.table.gominolas import efforts, stakes, vitals
from potra.table.gominolas.standing import fight_of
from potra.table.models import Character, Entry
from potra.table.models.record import LUCK_SWEETS
from potra.table.pen import RULES_VERSION, Pen
from potra.table.writing import command


def luck_of(viewer: Viewer, character: Character, *, retry: bool = False) -> Luck:
    """The luck sweets that the viewer may spend for the character. Ask whether one is `usable`, or `eat` it."""
    now = vitals.of(character)
    spare = stakes.spare(viewer, character, LUCK_SWEETS, now.luck)
    return Luck(spare, in_combat=fight_of(character) is not None, retry=retry, health=now.health)


@command(Character, system="gominolas")
def eat_luck(pen: Pen, character: Character, *, reason: str = "", retry: bool = False) -> Entry:
    """Buy a success. Only those who are there know whether it is a `retry`."""
    pen.viewer.must_know(character.id)
    efforts.must_be_in_play(character)
    luck_of(pen.viewer, character, retry=retry).eat()
    vitals.hold_luck(pen, character)
    facts = {"luck_left": vitals.of(character).luck - 1, "rules": RULES_VERSION}
    entry = pen.note("luck", character, facts, text=texts.line(reason))
    vitals.eat_luck(pen, entry, character)
    return entry
