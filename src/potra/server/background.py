"""The server's background tasks, each in a thread of its own so that a slow one delays no other."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import close_old_connections, connection

from potra.server.daily_backups import DailyBackups
from potra.server.mail import Mailer
from potra.server.push import Pusher
from potra.server.telegram_bot import BotRunner, wait_for_introduction
from potra.table import expiry
from potra.table.archive import batched_import
from potra.table.gominolas import masters_log

logger = logging.getLogger(__name__)

EVERY = 1  # seconds


@contextmanager
def running() -> Iterator[None]:
    """Expire deadlines, send mail and push, run the bot and do the other chores, until the block ends."""
    stop, bot = threading.Event(), BotRunner()
    tasks: list[Callable[[], None]] = [
        expiry.Watch().look,
        Mailer(),
        Pusher(),
        bot,
        bot.tell_of_turns,
        batched_import.delete_abandoned,
        masters_log.ring,
        DailyBackups(),
    ]
    threads = [threading.Thread(target=_repeat, args=(task, stop), daemon=True) for task in tasks]
    for thread in threads:
        thread.start()
    try:
        wait_for_introduction()
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(timeout=2)
        bot.stop()


def _repeat(task: Callable[[], None], stop: threading.Event) -> None:
    failing = False
    while not stop.is_set():
        try:
            close_old_connections()
            task()
            failing = False
        except Exception:
            # Once for each spell of failure: a lost database would otherwise fill the log.
            if not failing:
                logger.exception("%s failed, and will be tried again", task.__module__)
            failing = True
        stop.wait(EVERY)
    connection.close()
