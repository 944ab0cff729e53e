"""Using the database from the bot's event loop."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connection
from django.dispatch import receiver

T = TypeVar("T")

# Seconds. Work gives way to pages for this long at most, and then has as long for itself.
GIVE_WAY = 0.15
_serving: set[int] = set()


@receiver(request_started)
def _note_request(**_signal: object) -> None:
    _serving.add(threading.get_ident())


@receiver(request_finished)
def _note_response(**_signal: object) -> None:
    _serving.discard(threading.get_ident())


class DatabaseThread:
    """One thread, and so one connection, that runs what it is given in order."""

    def __init__(self, *, gives_way: bool = False) -> None:
        """One that `gives_way` waits a little while a page is being drawn: both would take turns on one interpreter."""
        self._gives_way, self._own_until = gives_way, 0.0
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="telegram")

    async def __call__(self, work: Callable[..., T], *arguments: Any, **options: Any) -> T:
        def run() -> T:
            if self._gives_way:
                self._wait_for_pages()
            close_old_connections()
            return work(*arguments, **options)

        return await asyncio.wrap_future(self._thread.submit(run))

    def _wait_for_pages(self) -> None:
        began = time.monotonic()
        while _serving and (now := time.monotonic()) > self._own_until:
            if now - began > GIVE_WAY:
                self._own_until = now + GIVE_WAY
            time.sleep(0.005)

    def close(self) -> None:
        """Finish what was given, and close the connection."""
        self._thread.submit(lambda: connection.close())
        self._thread.shutdown()
