"""Buttons under a message. Each carries what it does, signed for the one chat that it was sent to."""

import hmac
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from potra.table.core import tokens
from potra.table.core.errors import Forbidden

PAGE = 12
SIGNATURE = 8
LONGEST_LABEL = 60
# About as many letters as a phone shows across one row.
ROW = 30

Keyboard = list[list[tuple[str, str]]]
"""Rows of buttons as Telegram gets them: a label and its callback data."""


class Button(NamedTuple):
    """A label, and the name of an action followed by its arguments, parted by colons. That has room for 56 bytes."""

    label: str
    action: str


def button(label: str, *action: object) -> Button:
    """Return a button for a registered action and its arguments."""
    return Button(label, ":".join(map(str, action)))


def keyboard(chat_id: int, groups: Sequence[Sequence[Button]]) -> Keyboard:
    """Return the buttons signed for a chat. Each group starts a row, and takes as many as its labels need."""
    rows: Keyboard = []
    for group in filter(None, groups):
        across = min(4, max(1, ROW // (max(len(each.label) for each in group) + 2)))
        signed = [(each.label[:LONGEST_LABEL], _signature(chat_id, each.action) + each.action) for each in group]
        rows += [signed[start : start + across] for start in range(0, len(signed), across)]
    return rows


def paged(buttons: Sequence[Button], page: int, subject: str) -> list[list[Button]]:
    """Return one page of many buttons, and those that turn it. `subject` is their entry's id or their draft's key."""
    page = min(page, max(len(buttons) - 1, 0) // PAGE)
    turning = [button(_("‹ Back"), "page", subject, page - 1)] if page else []
    if len(buttons) > (page + 1) * PAGE:
        turning.append(button(_("More ›"), "page", subject, page + 1))
    return [list(buttons[page * PAGE : (page + 1) * PAGE]), turning]


def action_in(data: str, user_id: int) -> list[str]:
    """Return the action and arguments of a pressed button, or refuse if it was not sent to that user."""
    signature, action = data[:SIGNATURE], data[SIGNATURE:]
    if not data.isascii() or not hmac.compare_digest(signature, _signature(user_id, action)):
        raise Forbidden(_("That button is for someone else."))
    return action.split(":")


def _signature(chat_id: int, action: str) -> str:
    return tokens.fingerprint("button", f"{chat_id}:{action}")[:SIGNATURE]
