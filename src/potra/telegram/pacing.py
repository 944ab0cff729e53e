"""Keeping within Telegram's limits: about a message a second in a chat, 20 a minute in a group, 30 a second in all."""

import asyncio
import time

# Seconds between two calls.
IN_A_CHAT, IN_A_GROUP, IN_ALL = 1.0, 3.1, 1 / 28


class Pacing:
    """When each chat may next be written to."""

    def __init__(self) -> None:
        self._next: dict[int, float] = {}
        self._next_of_all = 0.0
        self._slowed_until = 0.0
        self._turns = asyncio.Lock()

    def wait_for(self, chat_id: int) -> float:
        """Return the seconds until a chat may be written to, which is 0 if it may be now."""
        left = max(self._next.get(chat_id, 0), self._next_of_all - IN_ALL) - time.monotonic()
        if left <= 0:
            self._next.pop(chat_id, None)
        return max(left, 0)

    async def turn(self) -> None:
        """Wait until one more call fits in the limit for all chats."""
        async with self._turns:
            while (left := self._next_of_all - time.monotonic()) > 0:
                await asyncio.sleep(left)
            self._next_of_all = time.monotonic() + IN_ALL

    def called(self, chat_id: int) -> None:
        """Start a chat's pause. It runs from the answer, so that a slow call cannot bring two together."""
        self.pause(chat_id, IN_A_GROUP if chat_id < 0 else IN_A_CHAT)

    def pause(self, chat_id: int, seconds: float) -> None:
        """Leave a chat alone for at least that long."""
        self._next[chat_id] = max(self._next.get(chat_id, 0), time.monotonic() + seconds)

    def slow_down(self, chat_id: int, seconds: float) -> None:
        """Obey a 429. It does not say whose limit was passed, so a second one meanwhile is taken to be everyone's."""
        self.pause(chat_id, seconds)
        now = time.monotonic()
        if now < self._slowed_until:
            self._next_of_all = max(self._next_of_all, now + seconds)
        self._slowed_until = now + seconds
