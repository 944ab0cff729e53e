"""What checks and contests share at the table: a character's terms, and how a roll is put on record."""

from dataclasses import asdict, dataclass
from typing import Any

from potra import fanhunter
from potra.fanhunter import Adjustments, Roll
from potra.table.core import ledger
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name
from potra.table.core.viewer import Viewer
from potra.table.fanhunter.standing_orders import order_of
from potra.table.models import Character
from potra.table.models.record import POTRA
from potra.table.systems.registry import FANHUNTER


@dataclass(frozen=True)
class Prospect:
    """What a character would throw as things stand. `dice` is 0 for an automatic failure."""

    trait: str
    on_sheet: bool
    hint: str | None
    level: int
    adjustments: Adjustments
    pool: int
    balance: int
    # The standing order spends nothing just now, because its player has sealed a choice.
    order_suspended: bool = False

    @property
    def dice(self) -> int:
        return self.adjustments.dice(self.level)

    @property
    def spendable(self) -> int:
        return fanhunter.spendable(self.level, self.pool, self.adjustments)


def prospect(viewer: Viewer, character: Character, trait: str, adjustments: Adjustments) -> Prospect:
    """Its `pool` is what this viewer may spend: for a master standing in, what the standing order allows (F13)."""
    viewer.must_see_sheet(character.id)
    sheet, trait = FANHUNTER.sheet_of(character), clean_name(trait)
    found = sheet.trait(trait)
    potra = ledger.balance_and_holds(character, POTRA)
    pool, suspended = potra.available, False
    if not viewer.controls(character):
        order = order_of(viewer, character)
        # Any of the potra may be staked, and how much is left to spend would tell the stake (F22).
        suspended = bool(order.allows(potra.balance)) and _has_sealed(character)
        pool = 0 if suspended else order.allows(potra.available)
    name, level = found.name if found else trait, sheet.level(trait)
    return Prospect(name, bool(found), sheet.hint(trait), level, adjustments, pool, potra.balance, suspended)


def _has_sealed(character: Character) -> bool:
    """Whether its player has sealed a stake of their own, even one of no potra."""
    choices = character.turns.filter(held_kind=POTRA).values_list("sealed", flat=True)
    return any(not any(each["hand"].values()) for each in choices if each)


def own_luck(viewer: Viewer, character: Character, luck: int) -> int:
    """Refuse potra announced by anyone but the character's own player (F13)."""
    return fanhunter.Team(character.id).spend(character.id if viewer.controls(character) else viewer.seat.id, luck)


def luck_for(recorder: Recorder, character: Character, terms: Prospect, luck: int | None) -> int:
    """The potra that goes into a roll. For an absent player it is their standing order's, unless less is named."""
    if recorder.viewer.controls(character) and not recorder.automatic:
        return luck or 0
    if luck is not None and not 0 <= luck <= terms.pool:
        return own_luck(recorder.viewer, character, luck)
    # A deadline writes as a master, whose `terms` for their own character are not bound by any order.
    allowed = (
        order_of(recorder.viewer, character).allows(terms.pool) if recorder.viewer.controls(character) else terms.pool
    )
    return min(terms.spendable if luck is None else luck, allowed)


def rolled_by_flags(recorder: Recorder, character: Character) -> dict[str, bool]:
    """Who made the choice, when it was not the character's player."""
    return {
        "by_master": not recorder.automatic and not recorder.viewer.controls(character),
        "by_deadline": recorder.automatic,
    }


def recorded(roll: Roll, balance: int, *, by_master: bool = False, by_deadline: bool = False) -> dict[str, Any]:
    """All that is needed to referee the roll again. `balance` is the potra before it."""
    return {
        "level": roll.level,
        "adjustments": asdict(roll.adjustments),
        "dice": [list(die) for die in roll.dice],
        "total": roll.total,
        "luck_spent": roll.luck_spent,
        "luck_left": balance - roll.luck_spent,
        "by_master": by_master,
        "by_deadline": by_deadline,
    }
