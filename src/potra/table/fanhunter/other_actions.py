"""“Something else”: what a fighter does in their own words, which waits for the master's answer."""

from django.utils.translation import gettext as _

from potra.table.core.command import command
from potra.table.core.entry_kind import Empty, EntryKind, no_details
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_prose
from potra.table.core.turns import must_be, must_be_pending
from potra.table.fanhunter.fight_state import Choice
from potra.table.models import Character, Entry, Scene, Turn
from potra.table.systems.shared_kinds import POST


def put_to_master(
    recorder: Recorder, scene: Scene, character: Character, choice: Choice, part_of: Entry | None = None
) -> Entry:
    """Record the action under the name of whoever wrote it, and have it wait for the masters."""
    audience = None if choice.recipients is None else frozenset([*choice.recipients, character.id])
    with recorder.signed_by(choice.seat):
        entry = recorder.append(
            OTHER_ACTION, scene=scene, character=character, audience=audience, text=choice.words, part_of=part_of
        )
    recorder.ask(entry, [None])
    return entry


@command(Entry, masters=True)
def answer(recorder: Recorder, action: Entry, text: str = "") -> Entry:
    """Say what comes of it, as a post to the same readers. With no words it is only marked as dealt with."""
    must_be(action, OTHER_ACTION.name)
    must_be_pending(action)
    if text := clean_prose(text):
        return recorder.answer(action, POST, text=text)
    return recorder.answer(action, DEALT_WITH, character=action.character)


def _cannot_decline(recorder: Recorder, action: Entry, turn: Turn) -> None:
    raise bad_input(_("That waits for the master: answer it, or cancel it."))


OTHER_ACTION = EntryKind("other_action", Empty, no_details, request=True, on_decline=_cannot_decline)
DEALT_WITH = EntryKind("dealt_with", Empty, no_details)
