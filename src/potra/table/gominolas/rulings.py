"""What a master settles ahead of a player's next effort: its difficulty (G3), its cost (G5) or a modifier."""

from django.utils.translation import gettext as _

from potra.limits import whole
from potra.table.core.command import command
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_line
from potra.table.gominolas import vitals
from potra.table.models import Character, Entry, Turn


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
    """It replaces any earlier one. With a difficulty it waits for an ordinary action, and without, for any effort."""
    if difficulty is None and obligatory is None and not modifier:
        raise bad_input(_("Give a difficulty, the obligatory sweets or a modifier."))
    if character.retired:
        raise bad_input(_("%(name)s is retired. Bring it back first.") % {"name": character.name})
    vitals.of(character).health.require_conscious()
    facts = {
        "difficulty": None if difficulty is None else whole(difficulty, "difficulty"),
        "obligatory": None if obligatory is None else whole(obligatory, "obligatory", least=0),
        "modifier": whole(modifier, "modifier"),
    }
    if earlier := standing_for(character, ordinary=True):
        recorder.answer(earlier, "cancellation", character=character)
    ruling = recorder.note("ruling", character, facts, text=clean_line(reason))
    recorder.ask(ruling, [character])
    return ruling


def standing_for(character: Character, *, ordinary: bool) -> Entry | None:
    for turn in Turn.objects.filter(character=character, request__kind="ruling").select_related("request"):
        if ordinary or turn.request.facts["difficulty"] is None:
            return turn.request
    return None
