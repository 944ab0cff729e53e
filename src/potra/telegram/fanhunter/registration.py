"""Fanhunter's part in the bot's shared commands."""

from potra.telegram.fanhunter import checks, fights, real_dice
from potra.telegram.registry import SYSTEM_CHATS, SystemChat

SYSTEM_CHATS["fanhunter"] = SystemChat(
    roll_trait=checks.volunteer, turn_buttons=fights.turn_buttons, throw_controls=real_dice.controls
)
