"""Hit points and luck sweets in the ledger (G25, G26).

A character who has never lost either has no such balance, and has whatever the sheet gives.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from potra.gominolas import Condition, Health, Sheet
from potra.limits import check_whole
from potra.table.core import ledger
from potra.table.core.entry_kind import Empty, EntryKind, no_details, only_if
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_line
from potra.table.gominolas import stakes
from potra.table.models import Balance, Character, Entry
from potra.table.models.record import HIT_POINTS, LUCK_SWEETS, SWEETS
from potra.table.systems.registry import GOMINOLAS
from potra.table.systems.shared_kinds import CORRECTION, OPENING, AmountFacts

NEW_LEVEL = EntryKind("new_level", Empty, no_details, bookkeeping=True, paperwork="own")


@dataclass(frozen=True)
class Vitals:
    """A character's sweets, health and luck sweets at present."""

    bag: int
    health: Health
    luck: int
    full_luck: int

    @property
    def amounts(self) -> dict[str, int]:
        """The three balances, by their kind in the ledger."""
        return {SWEETS: self.bag, HIT_POINTS: self.health.points, LUCK_SWEETS: self.luck}


def of(character: Character) -> Vitals:
    """Return one character's vitals."""
    return of_all([character])[character.id]


def of_all(characters: Iterable[Character]) -> dict[str, Vitals]:
    """Return several characters' vitals by their ids, with one query."""
    sheets = {each.id: GOMINOLAS.sheet_of(each) for each in characters}
    stored: dict[str, dict[str, int]] = defaultdict(dict)
    for key, kind, amount in Balance.objects.filter(character__in=sheets).values_list("character_id", "kind", "amount"):
        stored[key][kind] = amount
    found = {}
    for key, sheet in sheets.items():
        own = {SWEETS: 0, **_full(sheet), **stored[key]}
        found[key] = Vitals(own[SWEETS], sheet.health(own[HIT_POINTS]), own[LUCK_SWEETS], sheet.luck_sweets)
    return found


def dead_among(characters: Iterable[Character]) -> set[str]:
    """Return the ids of those who are dead. It reads only the sheets of those with negative hit points."""
    down = Balance.objects.filter(character__in=characters, kind=HIT_POINTS, amount__lt=0).select_related("character")
    healths = {each.character_id: GOMINOLAS.sheet_of(each.character).health(each.amount) for each in down}
    return {key for key, health in healths.items() if health.condition is Condition.DEAD}


def visible_condition(condition: str | None, sees_sheet: bool) -> str | None:
    """Return the condition if the viewer may see it. Anyone can tell that someone is down, but not how hurt."""
    return only_if(sees_sheet or condition in (Condition.UNCONSCIOUS, Condition.DEAD), condition)


def hurt(recorder: Recorder, entry: Entry, character: Character, damage: int) -> None:
    """Take the damage off the character's hit points."""
    if damage:
        health = of(character).health
        _open(recorder, character, HIT_POINTS)
        ledger.move(recorder, entry, character, HIT_POINTS, health.hurt(damage).points - health.points)


def eat_luck(recorder: Recorder, entry: Entry, character: Character) -> None:
    """Charge one luck sweet, which the rules have already allowed."""
    _open(recorder, character, LUCK_SWEETS)
    ledger.move(recorder, entry, character, LUCK_SWEETS, -1)


def open_luck_balance(recorder: Recorder, character: Character) -> None:
    """Give the character a balance of luck sweets if they have none yet. Sealing one needs a balance to hold."""
    _open(recorder, character, LUCK_SWEETS)


def recount(recorder: Recorder, character: Character, kind: str, amount: int, reason: str = "") -> Entry:
    """Record a recount of the bag, the hit points or the luck sweets."""
    check_whole(amount, "amount", least=None if kind == HIT_POINTS else 0)
    entry = recorder.note(CORRECTION, character, AmountFacts(resource=kind, amount=amount), text=clean_line(reason))
    if kind != HIT_POINTS:
        stakes.unseal_uncovered(recorder, character, kind, amount)
    ledger.recount(recorder, entry, character, kind, amount)
    return entry


def refill(recorder: Recorder, entry: Entry, character: Character, *, heal: bool = True) -> None:
    """Restore as many luck sweets as SUE for a new day, and with `heal` all the hit points."""
    full = _full(GOMINOLAS.sheet_of(character))
    for kind in _stored(character):
        if heal or kind == LUCK_SWEETS:
            ledger.recount(recorder, entry, character, kind, full[kind])


def follow_sheet(recorder: Recorder, character: Character, before: Mapping[str, object]) -> None:
    """Adjust the balances after an edit of CON or SUE, so that what was lost stays lost.

    `before` is the sheet as it was stored.
    """
    for kind, amount in _stored(character).items():
        was = _full(GOMINOLAS.stored.validate_python(before))[kind]
        change = _full(GOMINOLAS.sheet_of(character))[kind] - was
        if change := max(change, -amount) if kind == LUCK_SWEETS else change:
            ledger.move(recorder, recorder.note(NEW_LEVEL, character), character, kind, change)


def _full(sheet: Sheet) -> dict[str, int]:
    return {HIT_POINTS: sheet.health().full, LUCK_SWEETS: sheet.luck_sweets}


def _stored(character: Character) -> dict[str, int]:
    found = Balance.objects.filter(character=character, kind__in=(HIT_POINTS, LUCK_SWEETS))
    return dict(found.order_by("kind").values_list("kind", "amount"))


def _open(recorder: Recorder, character: Character, kind: str) -> None:
    if kind not in _stored(character):
        full = _full(GOMINOLAS.sheet_of(character))[kind]
        ledger.recount(recorder, recorder.note(OPENING, character), character, kind, full)
