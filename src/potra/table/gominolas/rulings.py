"""What a master settles ahead of a player's next effort: its difficulty (G3), its cost (G5) or a modifier."""

from typing import TypedDict

from django.utils.translation import gettext as _

from potra.limits import check_whole
from potra.table.core.command import command
from potra.table.core.entry_kind import Empty, EntryKind, keys_only_if, no_details
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_line
from potra.table.gominolas import vitals
from potra.table.models import Character, Entry, Turn
from potra.table.systems.shared_kinds import CANCELLATION


class RulingFacts(TypedDict):
    """What the master has announced. Its player sees all of it."""

    difficulty: int | None
    obligatory: int | None
    modifier: int


RULING = EntryKind("ruling", RulingFacts, lambda context: keys_only_if(RulingFacts, context.facts), request=True)
RULING_USED = EntryKind("ruling_used", Empty, no_details, bookkeeping=True)


@command(Character, masters=True, system="gominolas")
def announce(
    recorder: Recorder,
    character: Character,
    *,
    difficulty: int | None = None,
    obligatory: int | None = None,
    modifier: int = 0,
    reason: str = "",
) -> Entry:
    """Announce a ruling, in place of any earlier one.

    With a difficulty it waits for an ordinary action, and without one for any effort.
    """
    if difficulty is None and obligatory is None and not modifier:
        raise bad_input(_("Give a difficulty, the obligatory sweets or a modifier."))
    if character.retired:
        raise bad_input(_("%(name)s is retired. Bring it back first.") % {"name": character.name})
    vitals.of(character).health.require_conscious()
    facts: RulingFacts = {
        "difficulty": None if difficulty is None else check_whole(difficulty, "difficulty"),
        "obligatory": None if obligatory is None else check_whole(obligatory, "obligatory", least=0),
        "modifier": check_whole(modifier, "modifier"),
    }
    if earlier := pending_for(character, ordinary=True):
        recorder.answer(earlier, CANCELLATION, character=character)
    ruling = recorder.note(RULING, character, facts, text=clean_line(reason))
    recorder.ask(ruling, [character])
    return ruling


def pending_for(character: Character, *, ordinary: bool) -> Entry | None:
    """Return the ruling that applies to the character's next effort, if there is one."""
    for turn in Turn.objects.filter(character=character, request__kind=RULING.name).select_related("request"):
        if ordinary or RULING.facts(turn.request)["difficulty"] is None:
            return turn.request
    return None
