"""Luck sweets (G26)."""

from potra.gominolas import Luck
from potra.table import ledger, texts
from potra.table.access import Viewer
from potra.table.gominolas import efforts, vitals
from potra.table.gominolas.standing import fight_of
from potra.table.models import Character, Entry
from potra.table.models.record import LUCK_SWEETS
from potra.table.pen import RULES_VERSION, Pen
from potra.table.writing import command


def luck_of(character: Character, *, retry: bool = False, shown_to: Viewer | None = None) -> Luck:
    """Ask it whether one is `usable`, or `eat` it to get the rules' refusal.

    When it is only `shown_to` someone, a sweet that another has sealed still counts, so as not to give it away.
    """
    now = vitals.of(character)
    secret = shown_to is not None and not shown_to.runs(character)
    held = 0 if secret else ledger.holds([character.id], LUCK_SWEETS)[character.id]
    return Luck(now.luck - held, in_combat=fight_of(character) is not None, retry=retry, health=now.health)


@command(Character, system="gominolas")
def eat_luck(pen: Pen, character: Character, *, reason: str = "", retry: bool = False) -> Entry:
    """Buy a success. Only those who are there know whether it is a `retry`."""
    pen.viewer.must_know(character.id)
    efforts.must_be_in_play(character)
    luck_of(character, retry=retry).eat()
    vitals.hold_luck(pen, character)
    facts = {"luck_left": vitals.of(character).luck - 1, "rules": RULES_VERSION}
    entry = pen.note("luck", character, facts, text=texts.line(reason))
    vitals.eat_luck(pen, entry, character)
    return entry
