"""Sistema Gominolas in a chat. It is played in the room, so the bot shows cards and carries announcements."""

from django.utils.translation import gettext as _

from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.gominolas import announcements, vitals
from potra.table.models import Character
from potra.telegram.buttons import button
from potra.telegram.conversation import Conversation
from potra.telegram.registry import SYSTEM_CHATS, Controls, SystemChat, action, controls_for
from potra.wording.combat import condition_name


def _card_lines(character: Character) -> list[str]:
    now = vitals.of(character)
    lines = ["", f"{_('Hit points')}: {now.health.points}/{now.health.full} · {condition_name(now.health.condition)}"]
    lines.append(f"{_('Luck sweets')}: {now.luck}/{now.full_luck}")
    if any(each["marked"] for each in character.sheet["traits"]):
        lines.append(_("Each trait marked * costs one obligatory sweet, except in an attack."))
    return lines


@controls_for(announcements.ANNOUNCEMENT)
def _announcement_controls(viewer: Viewer, announcement: EntryView) -> Controls:
    return Controls(others=[button(_("Got it"), "seen", announcement["id"])] if viewer.plays else [])


@action
def seen(talk: Conversation, announcement: str) -> str:
    """Let the masters know that an announcement has been read."""
    announcements.mark_seen(talk.caller, announcement)
    return _("The masters know that you have read it.")


SYSTEM_CHATS["gominolas"] = SystemChat(sheet_lines=_card_lines)
