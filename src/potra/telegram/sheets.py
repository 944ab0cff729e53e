"""Showing a sheet, sending one, and approving it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from potra import wording
from potra.errors import PotraError
from potra.outputs.styled_text import Span, styled
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import bad_input
from potra.table.core.viewer import Viewer, Viewers, find_visible
from potra.table.models import Character, Entry
from potra.table.play import sheets
from potra.table.reads.profiles import profile, version_of_sheet
from potra.table.systems.registry import system_of
from potra.table.systems.sheet_changes import SHEET_REQUEST
from potra.telegram.buttons import button
from potra.telegram.conversation import Conversation
from potra.telegram.registry import SYSTEM_CHATS, Controls, action, command, controls_for

# Fewer might be a sentence with a number in it.
FEWEST_TRAITS = 3


@command("sheet", "ficha", gettext_lazy("See your sheet, or send a new one after the command"))
def sheet(talk: Conversation) -> None:
    """Show a sheet that the person may see, or with text after the command send it as their character's."""
    viewers = Viewers(talk.account)
    own = {each for viewer in viewers.by_game.values() for each in viewer.plays}
    found = [
        (each.name if len(viewers.by_game) == 1 else f"{each.name} · {each.game.name}", each.id)
        for each in viewers.characters().filter(retired=False).select_related("game").order_by("game", "npc", "name")
        if each.id in own or (viewers.by_game[each.game_id].is_master and not talk.draft.typed)
    ]
    if not found:
        raise bad_input(_("You play no character."))
    viewer, character = find_visible(talk.account, Character, talk.choose("character", _("Whose sheet?"), found))
    if talk.draft.typed:
        _send(talk, viewer, character)
    elif character.blank:
        talk.say(_("There is no sheet yet. Send it here as text, for the master to approve."), viewer.game)
    else:
        viewer.must_see_sheet(character.id)
        written = system_of(viewer.game).write(profile(viewer, character).sheet).strip()
        talk.say("\n".join([written, *SYSTEM_CHATS[viewer.game.system].sheet_lines(character)]), viewer.game)


def take_if_first_sheet(talk: Conversation) -> bool:
    """Send a plain message as the person's first sheet, if they owe one and it reads as one. Return whether it did."""
    for character in Character.objects.filter(seat__account=talk.account, blank=True, retired=False):
        viewer = find_visible(talk.account, Character, character.id)[0]
        try:
            is_sheet = len(system_of(viewer.game).read(talk.draft.typed).sheet.traits) >= FEWEST_TRAITS
        except PotraError:
            # A sheet with a mistake must get its message, and not be posted.
            is_sheet = "\n" in talk.draft.typed
        if is_sheet:
            _send(talk, viewer, character)
            return True
    return False


def _send(talk: Conversation, viewer: Viewer, character: Character) -> None:
    reading = system_of(viewer.game).read(talk.draft.typed)
    warnings = sheets.first_sheet_warnings(viewer.game, reading) if character.blank else reading.warnings
    sheets.edit_sheet(talk.caller, character.id, reading.sheet)
    waits = sheets.pending_request(character)
    said = _("The master has your sheet, and has yet to approve it.") if waits else _("The sheet is saved.")
    talk.say("\n".join([said, *(f"⚠ {wording.explain(each)}" for each in warnings)]), viewer.game)


@controls_for(SHEET_REQUEST)
def _controls(viewer: Viewer, request: EntryView) -> Controls:
    if not (viewer.is_master and request["awaiting"] and request["character"]):
        return Controls()
    character = viewer.get(Character, request["character"]["id"])
    words: list[Span] = []
    if SHEET_REQUEST.details(request)["first"] and (proposal := sheets.proposal(viewer, character)):
        words = [styled(system_of(viewer.game).write(proposal.sheet).strip(), "quote")]
        words += [Span(f"\n⚠ {each}") for each in proposal.warnings]
    return Controls(words, [button(_("Approve"), "approve", request["id"], version_of_sheet(character))])


@action
def approve(talk: Conversation, request: str, version: str) -> None:
    """Approve a sheet, or a change to one."""
    done = sheets.approve(talk.caller, request, version=int(version))
    name = Entry.objects.values_list("character__name", flat=True).get(pk=request)
    talk.say(_("The sheet of %(name)s is approved.") % {"name": name}, done.viewer.game)
