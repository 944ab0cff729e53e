"""Running the Telegram bot in one process, for as long as there is a token."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress

from django.db import DatabaseError, connection

from potra.table.accounts import telegram_bot
from potra.table.core import locking
from potra.table.core.discovery import import_all

# Seconds that the server waits at its start for Telegram to name the bot, since invitations' links need that.
INTRODUCTION = 5


class BotRunner:
    """Each call starts, stops or restarts the bot, to match the token. The library is loaded only once there is one."""

    def __init__(self) -> None:
        self._token = ""
        self._stop: Callable[[], None] | None = None
        self._chores: list[Callable[[], None]] = []

    def __call__(self) -> None:
        token = telegram_bot.token()
        wanted = ""
        try:
            wanted = token if token and locking.is_only_one("telegram") else ""
        finally:
            # Also on losing the database, and with it the lock.
            if wanted != self._token:
                self.stop()
                self._token, self._stop = wanted, _start(wanted) if wanted else None

    def tell_of_turns(self) -> None:
        """Queue the notes about turns. Every process does, since each hears only of its own writes."""
        if telegram_bot.token():
            if not self._chores:
                from potra.telegram.groups import Mentions
                from potra.telegram.turns import TurnNotes

                import_all("potra.telegram")  # each game registers its buttons
                self._chores = [TurnNotes(), Mentions()]
            for chore in self._chores:
                chore()

    def stop(self) -> None:
        """Stop the bot, once the calls under way have been answered and stored."""
        stop, self._stop, self._token = self._stop, None, ""
        if stop:
            stop()


def _start(token: str) -> Callable[[], None]:
    """Run the bot in a thread of its own, and return the way to stop it."""
    from potra.telegram.polling import run_bot

    loop = asyncio.new_event_loop()
    task = loop.create_task(run_bot(token))

    def run() -> None:
        with suppress(asyncio.CancelledError), asyncio.Runner(loop_factory=lambda: loop):
            loop.run_until_complete(task)

    thread = threading.Thread(target=run, name="telegram", daemon=True)
    thread.start()

    def stop() -> None:
        with suppress(RuntimeError):  # it has ended by itself
            loop.call_soon_threadsafe(task.cancel)
        thread.join(5)

    return stop


def wait_for_introduction() -> None:
    """Wait a few seconds at most for the bot's name, or for why there is none."""
    give_up = time.monotonic() + INTRODUCTION

    def wait() -> None:
        with suppress(DatabaseError), closing(connection):
            while (bot := telegram_bot.state()) and not (bot.username or bot.problem) and time.monotonic() < give_up:
                time.sleep(0.05)

    # The server starts inside its event loop, where Django allows no query.
    waiting = threading.Thread(target=wait)
    waiting.start()
    waiting.join()
