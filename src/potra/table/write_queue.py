"""The queue of SQLite's writers.

It takes one at a time anyway. Queueing here is fair and quick, where its own busy handler sleeps, and it keeps writes
from overlapping a checkpoint. The file lock lets `potra admin` write while the server runs.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor

GIVE_WAY = 0.005  # seconds at most, since the next write may be a long one


class WriteQueue:
    """A lock that its holder may take again.

    Whoever leaves while others wait gives way until the next one commits. Python runs one thread at a time, so going
    on at once would slow the new holder down, and leave nothing to do while its commit waits for the disk.
    """

    def __init__(self, file: Path) -> None:
        self._file = file
        self._lock = threading.Lock()
        self._holder: int | None = None
        self._waiting: set[int] = set()
        self._giving_way: threading.Event | None = None

    @contextmanager
    def held(self) -> Iterator[None]:
        me = threading.get_ident()
        if self._holder == me:
            yield
            return
        self._waiting.add(me)
        with self._lock:
            self._waiting.remove(me)
            descriptor = _opened(self._file)
            lock_descriptor(descriptor, poll_interval=0.005)
            self._holder = me
            try:
                yield
            finally:
                self._holder = None
                unlock_descriptor(descriptor)
                self.let_the_last_go_on()
            go_on = self._giving_way = threading.Event() if self._waiting else None
        if go_on:
            go_on.wait(GIVE_WAY)

    def let_the_last_go_on(self) -> None:
        """For the holder to call just before it commits."""
        if self._giving_way:
            self._giving_way.set()
            self._giving_way = None


@cache
def _opened(file: Path) -> int:
    """Kept open, since opening it for each write took a tenth of a roll's time."""
    return os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
