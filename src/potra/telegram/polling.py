"""Fetching updates by long polling. One is confirmed, by asking for the next, only after its commit."""

import asyncio
import logging
import time
import warnings
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.utils import timezone
from django.utils.translation import gettext as _
from telegram import Bot, BotCommand, BotCommandScopeAllPrivateChats
from telegram.error import BadRequest, Conflict, InvalidToken, RetryAfter, TelegramError
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from potra import certificates
from potra.errors import PotraError
from potra.table import expiry
from potra.table.accounts import chats, telegram_bot
from potra.table.accounts.telegram_bot import Problem
from potra.table.core import events
from potra.table.core.errors import bad_input
from potra.table.play import image_encoding
from potra.telegram import notes, registry, updates
from potra.telegram.conversation import PhotoNeeded
from potra.telegram.database import DatabaseThread
from potra.telegram.sending import Sender, seconds_to_wait

logger = logging.getLogger(__name__)

# Seconds. A poll is short, since a deadline waits for the first that begins after it.
POLL = 5
LONGEST_RETRY, CONFLICT_LASTS, TIDY_EVERY = 10, 30, 3600
UPDATES_AT_ONCE = 100
PHOTO_TRIES = 3
LONGEST_FLASH = 200
WANTED = ["message", "edited_message", "callback_query", "my_chat_member"]

# The library's own method parses all the updates together, so one that it cannot read would hold up the rest for good.
warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'", PTBUserWarning)
warnings.filterwarnings("ignore", ".*`retry_after` will be of type", PTBUserWarning)
# They log addresses, and those hold the token.
for name in ("httpx", "httpcore", "telegram"):
    logging.getLogger(name).setLevel(logging.CRITICAL + 1)


async def run_bot(token: str) -> None:
    """Poll and send with that token, until cancelled."""
    api = settings.POTRA_TELEGRAM_API
    calls, polls = _client(read_timeout=30, write_timeout=30, connect_timeout=10), _client()
    bot = Bot(token, f"{api}/bot", f"{api}/file/bot", request=calls, get_updates_request=polls)
    incoming, outgoing, loop = DatabaseThread(), DatabaseThread(gives_way=True), asyncio.get_running_loop()
    sender = Sender(bot, outgoing)

    def wake(_change: events.Change) -> None:
        loop.call_soon_threadsafe(sender.wake.set)

    stop_listening = events.listen(wake)
    try:
        async with calls, polls, asyncio.TaskGroup() as tasks:
            poller = Poller(bot, incoming, sender, tasks)
            tasks.create_task(poller.run())
    finally:
        stop_listening()
        incoming.close()
        outgoing.close()


async def try_token(token: str) -> Problem | None:
    """Ask Telegram who the bot is, and return what is wrong, if anything."""
    try:
        async with Bot(token, f"{settings.POTRA_TELEGRAM_API}/bot", request=_client()):
            return None
    except TelegramError as error:
        return _problem_of(error)


def _client(**timeouts: Any) -> HTTPXRequest:
    return HTTPXRequest(**timeouts, httpx_kwargs={"verify": certificates.context()})


class Poller:
    """Introduces the bot, starts its sender, and hands each update to `Updates`."""

    def __init__(self, bot: Bot, database: DatabaseThread, sender: Sender, tasks: asyncio.TaskGroup) -> None:
        self._bot, self._database, self._sender, self._tasks = bot, database, sender, tasks
        self._offset: int | None = None
        self._photo_failures = 0
        self._failures = 0
        self._logged: Problem | None = None
        self._conflict_until = 0.0

    async def run(self) -> None:
        """Poll until cancelled. Whatever fails is tried again."""
        handler, tidy_at = None, 0.0
        while True:
            began = time.monotonic()
            try:
                if handler is None:
                    handler = await self.introduce()
                    self._tasks.create_task(self._sender.run())
                found = await self.poll(handler)
                await self._note_success()
                if began > tidy_at:
                    await self._database(updates.forget_old)
                    tidy_at = began + TIDY_EVERY
            except Exception as error:
                await asyncio.sleep(await self.note_failure(error, introduced=handler is not None))
            else:
                # A server that does not hold polls open must not make this spin.
                await asyncio.sleep(0 if found else began + 0.2 - time.monotonic())

    async def introduce(self) -> updates.Updates:
        """Learn the bot's name, publish its commands, and return what will handle its updates."""
        me = await self._bot.get_me()
        handler = await self._database(updates.Updates, me.username or "")
        await self._database(chats.meet_bot, me.id, me.username or "")
        self._in_passing(self._list_commands())
        return handler

    async def poll(self, handler: updates.Updates) -> int:
        """Fetch updates once, which confirms the earlier ones, act on them, and return how many there were."""
        began = timezone.now()
        deadline_waits = await self._database(expiry.waits_for_chats, began)
        asked = {"offset": self._offset, "limit": UPDATES_AT_ONCE, "allowed_updates": WANTED}
        asked["timeout"] = 0 if deadline_waits else POLL
        found = await self._bot.do_api_request("getUpdates", asked, read_timeout=POLL + 10)
        for raw in found:
            await self._handle(handler, raw)
            self._offset = raw["update_id"] + 1
        if not found:
            # All is confirmed, and after a quiet week Telegram numbers its updates afresh.
            self._offset = None
        if deadline_waits and len(found) < UPDATES_AT_ONCE:
            await self._database(telegram_bot.report, heard_until=began)
        return len(found)

    async def _note_success(self) -> None:
        self._failures = 0
        # Two pollers take turns to succeed, so one good poll does not show that the other has gone.
        if time.monotonic() > self._conflict_until:
            self._logged = None
            await self._database(telegram_bot.report, problem=None)

    async def note_failure(self, error: Exception, *, introduced: bool) -> float:
        """Tell the host what is wrong, once, and return the seconds to wait."""
        if isinstance(error, RetryAfter):
            return seconds_to_wait(error)
        problem = _problem_of(error)
        self._failures += 1
        if problem == Problem.OTHER_POLLER:
            self._conflict_until = time.monotonic() + CONFLICT_LASTS
        if problem is None:
            if self._failures == 1:
                logger.error("The Telegram bot failed, and will try again", exc_info=error)
        # A poll or two lost on the way is no news.
        elif problem != Problem.UNREACHABLE or self._failures > 2 or not introduced:
            if problem != self._logged:
                logger.warning("%s", telegram_bot.explain(problem))
            self._logged = problem
            with suppress(DatabaseError, InterfaceError):
                await self._database(telegram_bot.report, problem=problem)
        return min(2.0 ** min(self._failures - 2, 9), LONGEST_RETRY)

    async def _handle(self, handler: updates.Updates, raw: dict[str, Any]) -> None:
        photos: dict[str, image_encoding.Encoded | PotraError] = {}
        while True:
            try:
                outcome = await self._database(handler.handle, raw, photos)
                break
            except PhotoNeeded as needed:
                photos[needed.file_id] = await self._fetch(needed)
        if outcome.aside:
            self._sender.say_aside(*outcome.aside)
        self._sender.wake.set()
        with suppress(KeyError, TypeError):
            pressed, flash = raw["callback_query"]["id"], outcome.flash[:LONGEST_FLASH] or None
            self._in_passing(self._bot.answer_callback_query(pressed, flash, show_alert=outcome.refused))

    async def _fetch(self, needed: PhotoNeeded) -> image_encoding.Encoded | PotraError:
        """Return a photo ready to store, or why it cannot be. A failure that may pass is raised, a few times."""
        with notes.speaking(needed.language):
            try:
                data = await (await self._bot.get_file(needed.file_id)).download_as_bytearray()
                self._photo_failures = 0
                return await asyncio.to_thread(_encode, bytes(data), needed.language)
            except PotraError as error:
                return error
            except Exception as error:
                self._photo_failures += 1
                if isinstance(error, BadRequest | InvalidToken) or self._photo_failures >= PHOTO_TRIES:
                    self._photo_failures = 0
                    return bad_input(_("Telegram would not hand that picture over, so nothing was posted."))
                raise

    async def _list_commands(self) -> None:
        for language in ("en", "es"):
            with notes.speaking(language):
                listed = [BotCommand(each.names[language], str(each.help)) for each in registry.listed()]
            code = None if language == "en" else language
            await self._bot.set_my_commands(listed, BotCommandScopeAllPrivateChats(), code)

    def _in_passing(self, call: Coroutine[Any, Any, object]) -> None:
        """Make a call that nothing depends on, without waiting for it."""

        async def attempt() -> None:
            with suppress(Exception):
                await call

        self._tasks.create_task(attempt())


def _encode(data: bytes, language: str) -> image_encoding.Encoded:
    with notes.speaking(language):
        return image_encoding.encode(data)


def _problem_of(error: Exception) -> Problem | None:
    if isinstance(error, InvalidToken):
        return Problem.WRONG_TOKEN
    if isinstance(error, Conflict):
        return Problem.OTHER_POLLER
    return Problem.UNREACHABLE if isinstance(error, TelegramError) else None
