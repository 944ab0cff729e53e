"""Pupas at the table. Those left are a counter in the ledger, and their total is on the sheet (F31)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from potra.fanhunter.sheet import pupas_among
from potra.table.core import ledger
from potra.table.core.recorder import Recorder
from potra.table.models import Balance, Character, Entry
from potra.table.models.record import COUNTER
from potra.table.play.old_sheets import store_upgraded
from potra.table.systems.registry import FANHUNTER
from potra.table.systems.shared_kinds import AWARD, AmountFacts


@dataclass(frozen=True)
class Pupas:
    """The pupas that a character has left, of `full`. With no stated total they count down from 0."""

    left: int
    full: int | None

    @property
    def hurt(self) -> bool:
        """Whether any damage has been taken."""
        return self.left < (self.full or 0)

    @property
    def spent(self) -> bool:
        """Whether nothing is left of a stated total."""
        return self.full is not None and self.left <= 0


def pupas_of(characters: Iterable[Character]) -> dict[str, Pupas]:
    """Return each character's pupas, by id. Who may know them is for the caller to decide."""
    sheets = {each.id: FANHUNTER.sheet_of(each) for each in characters}
    counters = _counters(sheets)
    return {
        key: Pupas(counters[key].get(pupas_among(counters[key]) or "", sheet.pupas), sheet.full_pupas)
        for key, sheet in sheets.items()
    }


def move_pupas(recorder: Recorder, entry: Entry, character: Character, kind: str, change: int) -> None:
    """Add `change` to the pupas left, whose ledger kind is `kind`, as part of `entry`. Damage is a negative change."""
    if change:
        store_upgraded(recorder, character)
        ledger.move(recorder, entry, character, kind, change)


def follow_total(recorder: Recorder, character: Character, before: Mapping[str, object]) -> None:
    """Adjust the pupas left to a new total. A higher one keeps the damage taken, and a lower one caps what is left."""
    was, full = before["full_pupas"], character.sheet["full_pupas"]
    if full is None or full == was:
        return
    kind = pupas_kind(character)
    left = ledger.balance(character, kind)
    # With no total before, 0 or less was damage taken, and more was what is left.
    raised = max(full - was, 0) if isinstance(was, int) else full if left <= 0 else 0
    if change := min(left + raised, full) - left:
        entry = recorder.note(AWARD, character, AmountFacts(resource=kind, amount=change))
        ledger.move(recorder, entry, character, kind, change)


def pupas_kind(character: Character) -> str:
    """Return the ledger kind of a character's pupas."""
    name = pupas_among(_counters([character.id])[character.id])
    return COUNTER + (name or FANHUNTER.sheet_of(character).pupas_counter or "Pupas")


def _counters(ids: Iterable[str]) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {each: {} for each in ids}
    for row in Balance.objects.filter(character__in=list(found), kind__startswith=COUNTER):
        found[row.character_id][row.kind.removeprefix(COUNTER)] = row.amount
    return found
