"""Hit points and luck sweets in the ledger (G25, G26).

A character who has never lost either has no such balance, and has whatever the sheet gives.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from potra.gominolas import Health, Sheet
from potra.limits import whole
from potra.table.core import ledger
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_line
from potra.table.gominolas import stakes
from potra.table.models import Balance, Character, Entry
from potra.table.models.record import HIT_POINTS, LUCK_SWEETS, SWEETS
from potra.table.systems.registry import GOMINOLAS


@dataclass(frozen=True)
class Vitals:
    bag: int
    health: Health
    luck: int
    full_luck: int

    @property
    def amounts(self) -> dict[str, int]:
        """The three balances, by their kind in the ledger."""
        return {SWEETS: self.bag, HIT_POINTS: self.health.points, LUCK_SWEETS: self.luck}


def of(character: Character) -> Vitals:
    return of_all([character])[character.id]


def of_all(characters: Iterable[Character]) -> dict[str, Vitals]:
    sheets = {each.id: GOMINOLAS.sheet_of(each) for each in characters}
    stored: dict[str, dict[str, int]] = defaultdict(dict)
    for key, kind, amount in Balance.objects.filter(character__in=sheets).values_list("character_id", "kind", "amount"):
        stored[key][kind] = amount
    found = {}
    for key, sheet in sheets.items():
        own = {SWEETS: 0, **_full(sheet), **stored[key]}
        found[key] = Vitals(own[SWEETS], sheet.health(own[HIT_POINTS]), own[LUCK_SWEETS], sheet.luck_sweets)
    return found


def hurt(recorder: Recorder, entry: Entry, character: Character, damage: int) -> None:
    if damage:
        health = of(character).health
        _open(recorder, character, HIT_POINTS)
        ledger.move(recorder, entry, character, HIT_POINTS, health.hurt(damage).points - health.points)


def eat_luck(recorder: Recorder, entry: Entry, character: Character) -> None:
    """Charge one luck sweet, which the rules have already allowed."""
    _open(recorder, character, LUCK_SWEETS)
    ledger.move(recorder, entry, character, LUCK_SWEETS, -1)


def hold_luck(recorder: Recorder, character: Character) -> None:
    """Call before sealing a luck sweet: a hold needs a balance to stand on."""
    _open(recorder, character, LUCK_SWEETS)


def state(recorder: Recorder, character: Character, kind: str, amount: int, reason: str = "") -> Entry:
    """Log a recount of the bag, the hit points or the luck sweets."""
    whole(amount, "amount", least=None if kind == HIT_POINTS else 0)
    entry = recorder.note("correction", character, {"resource": kind, "amount": amount}, text=clean_line(reason))
    if kind != HIT_POINTS:
        stakes.unseal_uncovered(recorder, character, kind, amount)
    ledger.recount(recorder, entry, character, kind, amount)
    return entry


def refill(recorder: Recorder, entry: Entry, character: Character, *, heal: bool = True) -> None:
    """For a new day: as many luck sweets as SUE, and with `heal` all the hit points."""
    full = _full(GOMINOLAS.sheet_of(character))
    for kind in _stored(character):
        if heal or kind == LUCK_SWEETS:
            ledger.recount(recorder, entry, character, kind, full[kind])


def follow_sheet(recorder: Recorder, character: Character, before: Mapping[str, object]) -> None:
    """After an edit of CON or SUE, what was lost stays lost. `before` is the sheet as it was stored."""
    for kind, amount in _stored(character).items():
        was = _full(GOMINOLAS.stored.validate_python(before))[kind]
        change = _full(GOMINOLAS.sheet_of(character))[kind] - was
        if change := max(change, -amount) if kind == LUCK_SWEETS else change:
            ledger.move(recorder, recorder.note("new_level", character), character, kind, change)


def _full(sheet: Sheet) -> dict[str, int]:
    return {HIT_POINTS: sheet.health().full, LUCK_SWEETS: sheet.luck_sweets}


def _stored(character: Character) -> dict[str, int]:
    found = Balance.objects.filter(character=character, kind__in=(HIT_POINTS, LUCK_SWEETS))
    return dict(found.order_by("kind").values_list("kind", "amount"))


def _open(recorder: Recorder, character: Character, kind: str) -> None:
    if kind not in _stored(character):
        full = _full(GOMINOLAS.sheet_of(character))[kind]
        ledger.recount(recorder, recorder.note("opening", character), character, kind, full)
