"""Finishing from a chat a throw of real dice that was begun on the pages."""

from django.utils.translation import gettext as _

from potra.outputs.styled_text import Span
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import AlreadyResolved
from potra.table.core.viewer import Viewer, Viewers
from potra.table.fanhunter import real_dice
from potra.table.reads import timeline
from potra.telegram.buttons import button
from potra.telegram.conversation import Conversation
from potra.telegram.registry import Controls, action, command


def controls(viewer: Viewer, request: EntryView) -> Controls:
    """Return what to throw for the viewer's first character whose faces are awaited."""
    for character, throw in real_dice.throws_due(viewer, request["id"]):
        if viewer.controls(character):
            said = _("%(name)s: throw %(dice)s, and send the faces like this: /faces 6+3,1,4")
            words = said % {"name": character.name, "dice": f"{throw['dice']}d{throw['sides']}"}
            instead = button(_("Let Potra throw them"), "throw", request["id"], character.id, throw["key"])
            return Controls([Span(words)], [instead])
    return Controls()


@action
def throw(talk: Conversation, request: str, character: str, key: str) -> None:
    """Have the table make a throw that was to be real."""
    real_dice.enter_faces(talk.caller, request, None, character=character, key=key)


@command("faces", "caras")
def faces(talk: Conversation) -> None:
    """Give the faces of a real throw that is awaited."""
    due = [
        (f"{character.name} · {awaited['dice']}d{awaited['sides']}", f"{request['id']}:{character.id}:{awaited['key']}")
        for viewer in Viewers(talk.account).by_game.values()
        for request in timeline.pending(viewer)
        for character, awaited in real_dice.throws_due(viewer, request["id"])
        if viewer.controls(character)
    ]
    if not due:
        raise AlreadyResolved(_("No throw of real dice is awaited there."))
    request_id, character_id, key = talk.choose("throw", _("Who rolls?"), due).split(":")
    real_dice.enter_faces(talk.caller, request_id, talk.draft.typed, character=character_id, key=key)
