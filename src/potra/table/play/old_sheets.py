"""Sheets stored by an earlier version. They are read as today's, and stored as such when something changes them."""

from potra.names import fold
from potra.table.core import authorship, ledger
from potra.table.core.recorder import Recorder
from potra.table.models import Character
from potra.table.models.record import COUNTER
from potra.table.systems.registry import system_of
from potra.table.systems.shared_kinds import OPENING


def store_upgraded(recorder: Recorder, character: Character) -> None:
    """Store an old sheet as it is read today, and open any counter that it kept as text. Others stay as they are."""
    system = system_of(recorder.game)
    if not system.is_old(character.sheet):
        return
    sheet = system.sheet_of(character)
    stored = system.to_store(sheet)
    authorship.record(recorder.viewer.seat, character, sheet=authorship.sheet_words(stored))
    character.sheet = stored
    character.save(update_fields=["sheet"])
    kept = set(map(fold, character.balances.values_list("kind", flat=True)))
    for name, amount in sheet.counters:
        if fold(COUNTER + name) not in kept:
            ledger.recount(recorder, recorder.note(OPENING, character), character, COUNTER + name, amount)
