"""What checks and contests share at the table: a character's terms, and how a roll is put on record."""

from dataclasses import asdict, dataclass
from typing import Any

from potra import fanhunter
from potra.fanhunter import Adjustments, Roll
from potra.table import ledger, texts
from potra.table.access import Viewer
from potra.table.fanhunter.kinds import SYSTEM
from potra.table.models import Character
from potra.table.models.record import POTRA


@dataclass(frozen=True)
class Prospect:
    """What a character would throw as things stand. `dice` is 0 for an automatic failure."""

    trait: str
    on_sheet: bool
    hint: str | None
    level: int
    adjustments: Adjustments
    pool: int

    @property
    def dice(self) -> int:
        return self.adjustments.dice(self.level)

    @property
    def spendable(self) -> int:
        return fanhunter.spendable(self.level, self.pool, self.adjustments)


def prospect(viewer: Viewer, character: Character, trait: str, adjustments: Adjustments) -> Prospect:
    """Its `pool` is what this viewer may spend: none, for a master standing in for a player (F13)."""
    viewer.must_know(character.id)
    sheet, trait = SYSTEM.sheet_of(character), texts.name(trait)
    found = sheet.trait(trait)
    pool = ledger.available(character, POTRA) if viewer.runs(character) else 0
    return Prospect(
        found.name if found else trait, bool(found), sheet.hint(trait), sheet.level(trait), adjustments, pool
    )


def own_luck(viewer: Viewer, character: Character, luck: int) -> int:
    """Refuse potra announced by anyone but the character's own player (F13)."""
    return fanhunter.Team(character.id).spend(character.id if viewer.runs(character) else viewer.seat.id, luck)


def recorded(roll: Roll, character: Character, *, by_master: bool) -> dict[str, Any]:
    """All that is needed to referee the roll again. Call it before the potra is moved."""
    return {
        "level": roll.level,
        "adjustments": asdict(roll.adjustments),
        "dice": [list(die) for die in roll.dice],
        "total": roll.total,
        "luck_spent": roll.luck_spent,
        "luck_left": ledger.balance(character, POTRA) - roll.luck_spent,
        "by_master": by_master,
    }
