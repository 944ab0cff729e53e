"""Whether the server has a Telegram bot, and how it is doing. The process that polls writes it, and any may read it."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import BaseModel

from potra.table.core import tokens
from potra.table.core.locking import locked
from potra.table.models import Setting

SETTING = "telegram"


class Problem(StrEnum):
    """Why the bot is not working."""

    WRONG_TOKEN = "wrong_token"
    OTHER_POLLER = "other_poller"
    UNREACHABLE = "unreachable"


class State(BaseModel):
    """What is known of the bot that one token opens."""

    # A keyed hash, so that what was learnt with another token is not taken for this one's.
    token: str = ""
    bot_id: int | None = None
    username: str = ""
    problem: Problem | None = None
    # Whatever was sent to the bot before then has been taken in. It is written only when a deadline waits for it.
    heard_until: datetime | None = None


def token() -> str:
    """Return the bot's token, which is empty if there is none. The bot starts, stops or restarts when it changes."""
    return str(settings.POTRA_TELEGRAM_TOKEN)


def state() -> State | None:
    """Return the bot's state, or None if the server has no token."""
    if not token():
        return None
    found, current = stored(), tokens.fingerprint(SETTING, token())
    return found if found.token == current else State(token=current, bot_id=found.bot_id)


def stored() -> State:
    """Return the state as it was last written, whichever token that was with."""
    value = Setting.objects.filter(name=SETTING).values_list("value", flat=True).first()
    return State.model_validate_json(value or "{}")


def report(**news: Any) -> None:
    """Store those fields of the state. It writes nothing if they are as they were."""
    now = state()
    if now and now != now.model_copy(update=news):
        with locked():
            value = (state() or now).model_copy(update=news).model_dump_json()
            Setting.objects.update_or_create(name=SETTING, defaults={"value": value})


def explain(problem: Problem) -> str:
    """Return what is wrong and what to do about it, for the host."""
    return {
        Problem.WRONG_TOKEN: _(
            "Telegram does not accept the bot's token. Copy it again from BotFather. The site works on without the bot."
        ),
        Problem.OTHER_POLLER: _(
            "Another program is fetching this Telegram bot's messages (409): a second Potra with the same token, or a "
            "webhook. Stop it, or make a bot for each. The site works on."
        ),
        Problem.UNREACHABLE: _("Telegram cannot be reached. What the bot has to send is kept, and goes when it can."),
    }[problem]


def link(parameter: str, value: str) -> str | None:
    """Return a `t.me` link that opens the bot with `start` or `startgroup`, or None while there is no bot."""
    found = state()
    return f"https://t.me/{found.username}?{parameter}={value}" if found and found.username else None
