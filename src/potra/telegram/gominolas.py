"""Sistema Gominolas in a chat. It is played in the room, so the bot only shows a player's card."""

from django.utils.translation import gettext as _

from potra.table.gominolas import vitals
from potra.table.models import Character
from potra.telegram.registry import SYSTEM_CHATS, SystemChat
from potra.wording.combat import condition_name


def _card_lines(character: Character) -> list[str]:
    now = vitals.of(character)
    lines = ["", f"{_('Hit points')}: {now.health.points}/{now.health.full} · {condition_name(now.health.condition)}"]
    lines.append(f"{_('Luck sweets')}: {now.luck}/{now.full_luck}")
    if any(each["marked"] for each in character.sheet["traits"]):
        lines.append(_("Each trait marked * costs one obligatory sweet, except in an attack."))
    return lines


SYSTEM_CHATS["gominolas"] = SystemChat(sheet_lines=_card_lines)
