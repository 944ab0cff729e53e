"""Using the database from the bot's event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import close_old_connections, connection

T = TypeVar("T")


class DatabaseThread:
    """One thread, and so one connection, that runs what it is given in order."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="telegram")

    async def __call__(self, work: Callable[..., T], *arguments: Any, **options: Any) -> T:
        def run() -> T:
            close_old_connections()
            return work(*arguments, **options)

        return await asyncio.wrap_future(self._thread.submit(run))

    def close(self) -> None:
        """Finish what was given, and close the connection."""
        self._thread.submit(lambda: connection.close())
        self._thread.shutdown()
