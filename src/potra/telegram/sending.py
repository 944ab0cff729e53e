"""Sending the outbox: many chats at once, each in order, within Telegram's limits."""

import asyncio
import io
import logging
from collections import defaultdict
from contextlib import suppress
from datetime import timedelta

from cachetools import LRUCache
from django.db import DatabaseError, InterfaceError
from PIL import Image
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from potra.table.accounts import chats
from potra.table.models.pictures import Picture
from potra.telegram import outgoing
from potra.telegram.database import DatabaseThread
from potra.telegram.outgoing import Step
from potra.telegram.pacing import Pacing

logger = logging.getLogger(__name__)

# Seconds between looks at the outbox, for what another process has queued.
LOOK_EVERY = 0.5
AT_ONCE = 12
LONGEST_RETRY = 10
MOST_ASIDES = 50
# Telegram refuses a photo more than this many times as long as it is wide.
NARROWEST = 20
NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class Sender:
    """Sends whatever is due, until it is cancelled."""

    def __init__(self, bot: Bot, database: DatabaseThread) -> None:
        self._bot, self._database, self._pacing = bot, database, Pacing()
        self._busy: dict[int, asyncio.Task[None]] = {}
        self._room = asyncio.Semaphore(AT_ONCE)
        self._failures: dict[int, int] = defaultdict(int)
        self._asides: dict[int, str] = {}
        # Telegram's id for each picture that it has already, by ours.
        self._uploaded: LRUCache[str, str] = LRUCache(1000)
        self._stopping = False
        self.wake = asyncio.Event()

    def say_aside(self, chat_id: int, text: str) -> None:
        """Send one line to a chat that is not stored, such as a stranger's. A crowd of them is not answered."""
        if len(self._asides) < MOST_ASIDES:
            self._asides[chat_id] = text

    async def chats_with_news(self) -> list[int]:
        """Return the chats that have something to be sent."""
        return [*await self._database(outgoing.chats_with_news), *self._asides]

    async def run(self) -> None:
        """Start a task for each chat that has news and may be written to. On being cancelled, let the calls finish."""
        try:
            while True:
                self.wake.clear()
                waits = [LOOK_EVERY]
                with suppress(DatabaseError, InterfaceError):
                    for chat_id in await self.chats_with_news():
                        if wait := self._pacing.wait_for(chat_id):
                            waits.append(wait)
                        elif chat_id not in self._busy:
                            self._busy[chat_id] = asyncio.create_task(self.serve(chat_id))
                await asyncio.sleep(0.03)
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(waits)):
                        await self.wake.wait()
        finally:
            self._stopping = True
            if self._busy:
                await asyncio.wait(list(self._busy.values()), timeout=3)

    async def serve(self, chat_id: int) -> None:
        """Make a chat's next call. If it fails, the step stays to be worked out again."""
        try:
            async with self._room:
                await self._call_next(chat_id)
            self._failures.pop(chat_id, None)
        except RetryAfter as error:
            self._pacing.slow_down(chat_id, seconds_to_wait(error))
        except Exception as error:
            # The poller tells the host of an outage.
            if not self._failures[chat_id] and not isinstance(error, TelegramError):
                logger.exception("Sending to a Telegram chat failed, and will be tried again")
            self._pacing.pause(chat_id, min(2 ** self._failures[chat_id], LONGEST_RETRY))
            self._failures[chat_id] = min(self._failures[chat_id] + 1, 10)
        finally:
            self._busy.pop(chat_id, None)

    async def _call_next(self, chat_id: int) -> None:
        if self._stopping:
            return
        aside = self._asides.pop(chat_id, None)
        step = None if aside else await self._database(outgoing.next_step, chat_id)
        if not (aside or step):
            self.wake.set()
            return
        await self._pacing.turn()
        try:
            if step:
                await self._database(outgoing.record, step, await self._call(step))
            else:
                await self._bot.send_message(chat_id, aside or "")
        except ChatMigrated as error:
            await self._database(chats.follow_group, chat_id, error.new_chat_id)
        except Forbidden:
            await self._database(outgoing.block, chat_id)
        finally:
            self._pacing.called(chat_id)

    async def _call(self, step: Step) -> int | None:
        """Make a step's call, and return the id of any message sent. What Telegram will never take is let go."""
        chat_id, part, message_id = step.chat.telegram_id, step.part, step.message and step.message.telegram_id
        try:
            if part is None:
                await self._bot.delete_message(chat_id, message_id or 0)
                return None
            if part.picture:
                return await self._send_picture(chat_id, part.picture)
            rows = [[InlineKeyboardButton(label, callback_data=data) for label, data in row] for row in part.keyboard]
            markup = InlineKeyboardMarkup(rows) if rows else None
            if message_id:
                await self._bot.edit_message_text(
                    part.html,
                    chat_id,
                    message_id,
                    parse_mode="HTML",
                    reply_markup=markup,
                    link_preview_options=NO_PREVIEW,
                )
                return None
            sent = await self._bot.send_message(
                chat_id, part.html, parse_mode="HTML", reply_markup=markup, link_preview_options=NO_PREVIEW
            )
        except BadRequest as error:
            if any(each in error.message.lower() for each in ("chat not found", "rights to send")):
                raise Forbidden(error.message) from None
            # An edit may well be for a message that its reader has deleted.
            if not message_id:
                logger.warning("Telegram refused a message: %s", error.message)
            return None
        return sent.message_id

    async def _send_picture(self, chat_id: int, picture: str) -> int | None:
        photo: str | bytes | None = self._uploaded.get(picture)
        if photo is None:
            photo = await self._database(_as_jpeg, picture)
        if photo is None:
            return None
        sent = await self._bot.send_photo(chat_id, photo, filename="picture.jpg")
        if sent.photo:
            self._uploaded[picture] = sent.photo[-1].file_id
        return sent.message_id


def seconds_to_wait(error: RetryAfter) -> float:
    """Return a 429's `retry_after`."""
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _as_jpeg(picture_id: str) -> bytes | None:
    """Return a stored picture as a photo that Telegram takes, or None if it has just been erased."""
    for data in Picture.objects.filter(pk=picture_id).values_list("data", flat=True):
        image, out = Image.open(io.BytesIO(data)).convert("RGBA"), io.BytesIO()
        least = max(image.size) // NARROWEST + 1
        photo = Image.new("RGB", (max(image.width, least), max(image.height, least)), "white")
        photo.paste(image, mask=image)
        photo.save(out, "JPEG", quality=88)
        return out.getvalue()
    return None
