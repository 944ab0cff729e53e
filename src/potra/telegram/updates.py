"""Acting on one update from Telegram, exactly once. Nothing here touches the network."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from cachetools import TTLCache
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from telegram import CallbackQuery, ChatMemberUpdated, Message, Update, User

from potra import wording
from potra.errors import PotraError
from potra.table.accounts import chats
from potra.table.core import events, outbox
from potra.table.core.discovery import import_all
from potra.table.core.errors import AlreadyResolved, Forbidden, bad_input
from potra.table.core.locking import locked
from potra.table.models.chats import Chat, ChatUpdate, Delivery
from potra.table.play.image_encoding import Encoded
from potra.telegram import buttons, groups, joining, markup, notes, writing
from potra.telegram.conversation import Conversation, Draft, PhotoNeeded
from potra.telegram.registry import ACTIONS, COMMANDS

logger = logging.getLogger(__name__)

# Telegram keeps an update for a day.
REMEMBERED = timedelta(days=3)
# What someone with no chat gets in an hour: one greeting, and an answer to this many codes.
STRANGER_HOUR, STRANGER_CODES = 3600, 5
# Whoever has their phone in one of Spain's languages reads Spanish.
SPANISH = ("es", "ca", "gl", "eu")

_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?\s*")


@dataclass
class Outcome:
    """What to answer that is not in the outbox: a line on a pressed button, and one for a chat that is not stored."""

    flash: str = ""
    refused: bool = False
    aside: tuple[int, str] | None = None


class Updates:
    """Handles the updates of one bot."""

    def __init__(self, username: str) -> None:
        import_all("potra.telegram")  # each module registers its commands and buttons
        self._username = username
        self._strangers: TTLCache[tuple[int, bool], int] = TTLCache(10_000, STRANGER_HOUR)

    def handle(self, raw: dict[str, Any], photos: Mapping[str, Encoded | PotraError]) -> Outcome:
        """Act on an update and note its id, in one transaction. A repeat does nothing, and a bad one is skipped.

        It raises PhotoNeeded, or the database's error, with nothing done: it is then to be called again.
        """
        with events.held_back(), locked():
            if ChatUpdate.objects.filter(pk=raw["update_id"]).exists():
                return Outcome()
            try:
                with transaction.atomic():
                    outcome = self._dispatch(Update.de_json(raw, None), photos)
            except (PhotoNeeded, OperationalError, InterfaceError):
                raise
            except Exception:
                logger.exception("Telegram's update %s could not be handled, and is skipped", raw["update_id"])
                outcome = Outcome()
            ChatUpdate.objects.create(id=raw["update_id"])
            return outcome

    def _dispatch(self, update: Update, photos: Mapping[str, Encoded | PotraError]) -> Outcome:
        message, user = update.message or update.edited_message, update.effective_user
        if update.my_chat_member:
            _follow_membership(update.my_chat_member)
        elif message and message.chat.type != "private":
            return self._in_group(message) if update.message else Outcome()
        elif user and not user.is_bot and (message or update.callback_query):
            return self._from_person(update, user, photos)
        return Outcome()

    def _from_person(self, update: Update, user: User, photos: Mapping[str, Encoded | PotraError]) -> Outcome:
        chat = Chat.objects.select_related("account").filter(telegram_id=user.id, game=None).first()
        language = chat.language if chat else _language_of(user)
        name, code = _command_in(update.message.text or "")[::2] if update.message else ("", "")
        starting = name == "start" and bool(code)
        if chat is None and not update.callback_query and not self._may_answer(user.id, code=starting):
            return Outcome()
        with notes.speaking(language):
            outcome = Outcome()
            try:
                with transaction.atomic():
                    if starting:
                        joining.start(chat, code, user.id, user.full_name, language)
                    elif chat is None:
                        raise Forbidden(_("Hello! I referee private games. To play, open your master's invitation."))
                    else:
                        outcome = _converse(Conversation(chat, photos), update)
            except PotraError as error:
                said = wording.explain(error)
                if update.callback_query:
                    outcome = Outcome(said, refused=True)
                elif chat:
                    notes.say(chat, f"⚠ {said}")
                else:
                    outcome = Outcome(aside=(user.id, said))
            if chat and Chat.objects.filter(telegram_id=user.id).update(blocked=False):
                outbox.release(chat)
            elif chat:
                outcome.aside = (user.id, _("This chat is no longer linked."))
            return outcome

    def _in_group(self, message: Message) -> Outcome:
        group = message.chat
        if message.migrate_to_chat_id:
            chats.follow_group(group.id, message.migrate_to_chat_id)
        elif message.migrate_from_chat_id:
            chats.follow_group(message.migrate_from_chat_id, group.id)
        name, bot, code = _command_in(message.text or "")
        if name == "start" and code and bot.lower() in ("", self._username.lower()):
            with notes.speaking(_language_of(message.from_user)):
                try:
                    groups.tie(code, group.id, group.title or "")
                except PotraError as error:
                    if self._may_answer(group.id, code=True):
                        return Outcome(aside=(group.id, wording.explain(error)))
        return Outcome()

    def _may_answer(self, telegram_id: int, *, code: bool) -> bool:
        """Count a stranger's message, and return whether it is within what they get."""
        count = self._strangers.get((telegram_id, code), 0)
        if count >= (STRANGER_CODES if code else 1):
            return False
        self._strangers[telegram_id, code] = count + 1
        return True


def forget_old() -> None:
    """Forget the updates that Telegram no longer has, and the questions that nobody answered."""
    long_ago = timezone.now() - REMEMBERED
    with locked():
        ChatUpdate.objects.filter(created__lt=long_ago).delete()
        Delivery.objects.filter(entry=None, draft__isnull=False, created__lt=long_ago).delete()


def _language_of(user: User | None) -> str:
    return "es" if user and (user.language_code or "").lower().startswith(SPANISH) else "en"


def _command_in(text: str) -> tuple[str, str, str]:
    """Return a command's name, the bot that it names and what follows. Plain text is all that follows."""
    found = _COMMAND.match(text)
    return (found[1].lower(), found[2] or "", text[found.end() :].strip()) if found else ("", "", text)


def _follow_membership(change: ChatMemberUpdated) -> None:
    gone = change.new_chat_member.status in ("kicked", "left")
    for chat in Chat.objects.filter(telegram_id=change.chat.id):
        Chat.objects.filter(pk=chat.pk).update(blocked=gone)
        if not gone and not chat.only_turns:
            outbox.release(chat)


def _converse(talk: Conversation, update: Update) -> Outcome:
    if update.callback_query:
        return _press(talk, update.callback_query)
    message = update.message or update.edited_message
    assert message is not None
    words = message.text or message.caption or ""
    name, _bot, typed = _command_in(words)
    # Formatting may begin before the command, so the command is cut out of the marked text.
    marked = markup.as_post(words, message.entities or message.caption_entities)
    text = _COMMAND.sub("", marked, 1) if name else marked
    if update.edited_message:
        writing.follow_edit(talk, message.message_id, typed, text)
        return Outcome()
    is_picture = message.document and (message.document.mime_type or "").startswith("image/")
    photo = message.photo[-1] if message.photo else message.document if is_picture else None
    if not photo and not message.text:
        if message.effective_attachment:
            raise bad_input(_("I can post only text and pictures."))
        return Outcome()
    album = message.media_group_id or ""
    if photo and album and writing.add_to_album(talk, photo.file_id, album):
        return Outcome()
    if name and name not in COMMANDS:
        raise bad_input(_("I do not know that command, so nothing was posted. /help lists them."))
    draft = Draft(command=name or "post", typed=typed, text=text, message=message.message_id, album=album)
    draft.photos = [photo.file_id] if photo else []
    draft.reply_to = message.reply_to_message.message_id if message.reply_to_message else None
    talk.run(draft)
    return Outcome()


def _press(talk: Conversation, query: CallbackQuery) -> Outcome:
    name, *arguments = buttons.action_in(query.data or "", query.from_user.id)
    if name not in ACTIONS:
        raise AlreadyResolved
    return Outcome(ACTIONS[name](talk, *arguments) or "")
