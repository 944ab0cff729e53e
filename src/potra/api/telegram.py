"""Linking Telegram to an account, and tying a group to a game."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import NOTHING, Call, Nothing, caller, find
from potra.table.accounts import chats
from potra.table.models import Game
from potra.table.models.chats import Chat

router = Router(tags=["telegram"])


class TelegramLink(BaseModel):
    url: str | None = Field(description="A `t.me` link that works once.")


class TelegramChat(BaseModel):
    linked: bool
    title: str | None = Field(description="The name of the person or the group in Telegram.")


def _chat(chat: Chat | None) -> dict[str, Any]:
    return {"linked": chat is not None, "title": chat and chat.title}


@router.get("/account/telegram", response=TelegramChat)
def read_telegram(request: Call) -> Any:
    return _chat(chats.chat_of(request.auth.account))


@router.post("/account/telegram", response=TelegramLink)
def link_telegram(request: Call, body: Nothing = NOTHING) -> Any:
    """Whoever opens the link within an hour plays as you. 409 `no_bot` if the server has none."""
    return {"url": chats.url_of(chats.offer_link(request.auth.account))}


@router.post("/account/telegram/unlink", response=TelegramChat)
def unlink_telegram(request: Call, body: Nothing = NOTHING) -> Any:
    chats.unlink(request.auth.account)
    return _chat(None)


@router.get("/games/{id}/telegram", response=TelegramChat)
def read_telegram_group(request: Call, id: str) -> Any:
    return _chat(chats.group_of(find(request, Game, id)[0]))


@router.post("/games/{id}/telegram", response=TelegramLink)
def tie_telegram_group(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """The link adds the bot to a group, and ties the first that it is used in. 409 `no_bot` if there is none."""
    return {"url": chats.url_of(chats.offer_group_link(caller(request), id).value)}


@router.post("/games/{id}/telegram/untie", response=TelegramChat)
def untie_telegram_group(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    chats.untie_group(caller(request), id)
    return _chat(None)
