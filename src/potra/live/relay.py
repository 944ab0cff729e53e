"""Passing changes between processes and machines, through PostgreSQL's LISTEN and NOTIFY."""

import json
import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection

from potra.table.core import events
from potra.table.core.events import Change

logger = logging.getLogger(__name__)

CHANNEL = "potra"
RELAY_NAME = "potra relay"
SEATS_AT_ONCE = 150  # a notification holds 8,000 bytes
POLL = 1  # seconds between checks for a stop, and between attempts to reconnect


@contextmanager
def relaying(on_change: Callable[[Change], None], on_connect: Callable[[], None]) -> Iterator[None]:
    """Send this process's changes to the others, and call `on_change` with theirs, until the block ends.

    `on_connect` is called on every connection, since anything may have happened while there was none.
    """
    process, stop = secrets.token_hex(8), threading.Event()
    thread = threading.Thread(target=_listen, args=(process, on_change, on_connect, stop), daemon=True)
    thread.start()
    stop_sending = events.listen(lambda change: _send(process, change))
    try:
        yield
    finally:
        stop_sending()
        stop.set()
        thread.join(2 * POLL)


def _send(process: str, change: Change) -> None:
    seats, unseated = sorted(change.seats or ()), sorted(change.unseated)
    for start in range(0, max(len(seats), len(unseated), 1), SEATS_AT_ONCE):
        some = slice(start, start + SEATS_AT_ONCE)
        message = [process, change.game, None if change.seats is None else seats[some], unseated[some]]
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(message)])


def _listen(
    process: str, on_change: Callable[[Change], None], on_connect: Callable[[], None], stop: threading.Event
) -> None:
    import psycopg

    options = {**connection.get_connection_params(), "application_name": RELAY_NAME, "autocommit": True}
    connected = True
    while not stop.is_set():
        try:
            with psycopg.connect(**options) as listener:
                listener.execute(f"LISTEN {CHANNEL}")
                connected = True
                on_connect()
                while not stop.is_set():
                    for notice in listener.notifies(timeout=POLL):
                        sender, game, seats, unseated = json.loads(notice.payload)
                        if sender != process:
                            on_change(Change(game, None if seats is None else frozenset(seats), frozenset(unseated)))
        except (psycopg.Error, ValueError, TypeError) as error:
            if connected:
                logger.warning("Live updates lost the database, and will reconnect: %s", error)
            connected = False
            stop.wait(POLL)
