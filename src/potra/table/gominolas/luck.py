"""Luck sweets (G26)."""

from potra.gominolas import Luck
from potra.table import ledger
from potra.table.gominolas import vitals
from potra.table.models import Character
from potra.table.models.record import LUCK_SWEETS


def luck_of(character: Character, *, retry: bool = False) -> Luck:
    """Ask it whether one is `usable`, or `eat` it to get the rules' refusal."""
    now = vitals.of(character)
    held = ledger.holds([character.id], LUCK_SWEETS)[character.id]
    return Luck(now.luck - held, retry=retry, health=now.health)
