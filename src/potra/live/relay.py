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
PATIENCE = 1  # seconds


@contextmanager
def relaying(heard: Callable[[Change], None], missed: Callable[[], None]) -> Iterator[None]:
    """Tell the others of this process's changes, and call `heard` with theirs.

    `missed` is called on every connection, since anything may have happened while there was none.
    """
    me, stop = secrets.token_hex(8), threading.Event()
    thread = threading.Thread(target=_listen, args=(me, heard, missed, stop), daemon=True)
    thread.start()
    forget = events.listen(lambda change: _send(me, change))
    try:
        yield
    finally:
        forget()
        stop.set()
        thread.join(2 * PATIENCE)


def _send(me: str, change: Change) -> None:
    seats, unseated = sorted(change.seats or ()), sorted(change.unseated)
    for start in range(0, max(len(seats), len(unseated), 1), SEATS_AT_ONCE):
        some = slice(start, start + SEATS_AT_ONCE)
        message = [me, change.game, None if change.seats is None else seats[some], unseated[some]]
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(message)])


def _listen(me: str, heard: Callable[[Change], None], missed: Callable[[], None], stop: threading.Event) -> None:
    import psycopg

    options = {**connection.get_connection_params(), "application_name": RELAY_NAME, "autocommit": True}
    connected = True
    while not stop.is_set():
        try:
            with psycopg.connect(**options) as listener:
                listener.execute(f"LISTEN {CHANNEL}")
                connected = True
                missed()
                while not stop.is_set():
                    for notice in listener.notifies(timeout=PATIENCE):
                        sender, game, seats, unseated = json.loads(notice.payload)
                        if sender != me:
                            heard(Change(game, None if seats is None else frozenset(seats), frozenset(unseated)))
        except (psycopg.Error, ValueError, TypeError) as error:
            if connected:
                logger.warning("Live updates lost the database, and will reconnect: %s", error)
            connected = False
            stop.wait(PATIENCE)
