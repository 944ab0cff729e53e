"""Stating one character's sweets, hit points or luck sweets outright, from the console or a card."""

from django.utils.translation import gettext as _

from potra.table.core import bulk_ledger
from potra.table.core.command import command
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.gominolas import knockouts, vitals
from potra.table.gominolas.fight_state import fight_of
from potra.table.models import Character, Entry
from potra.table.models.record import HIT_POINTS, SWEETS


@command(Character, system="gominolas")
def recount(
    recorder: Recorder, character: Character, kind: str, amount: int, *, reason: str = "", shown: int | None = None
) -> Entry:
    """Set a balance. A player may count their own bag; hit points, and so healing, and luck sweets are for masters.

    `shown` is the amount that the caller was looking at: if it has changed since, the recount is refused.
    """
    recorder.viewer.must_see_sheet(character.id)
    if kind != SWEETS:
        recorder.viewer.must_be_master()
    bulk_ledger.must_be_as_shown(kind, shown, vitals.of(character).amounts[kind], amount)
    if kind == HIT_POINTS:
        full = vitals.of(character).health.full
        if amount > full:
            raise bad_input(
                _("%(name)s has %(full)d hit points when unhurt, and cannot have more.")
                % {"name": character.name, "full": full}
            )
        if state := fight_of(character):
            recorder.notify_entry(state.entry)
    entry = vitals.recount(recorder, character, kind, amount, reason)
    knockouts.stop_waiting_for(recorder, character)
    return entry
