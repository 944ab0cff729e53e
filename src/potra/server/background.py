"""What the server does by itself, each chore in a thread of its own so that a slow one delays no other."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import close_old_connections, connection

from potra.server.deadlines import keep_deadlines
from potra.server.mail import Mailer
from potra.table.archive import batched_import

logger = logging.getLogger(__name__)

EVERY = 1  # seconds


@contextmanager
def running() -> Iterator[None]:
    stop = threading.Event()
    chores: list[Callable[[], None]] = [keep_deadlines, Mailer(), batched_import.delete_abandoned]
    threads = [threading.Thread(target=_repeat, args=(chore, stop), daemon=True) for chore in chores]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(timeout=2)


def _repeat(chore: Callable[[], None], stop: threading.Event) -> None:
    failing = False
    while not stop.is_set():
        try:
            close_old_connections()
            chore()
            failing = False
        except Exception:
            # Once for each spell of failure: a lost database would otherwise fill the log.
            if not failing:
                logger.exception("%s failed, and will be tried again", chore.__module__)
            failing = True
        stop.wait(EVERY)
    connection.close()
