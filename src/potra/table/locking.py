"""One writer at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.conf import settings
from django.db import transaction
from filelock import FileLock

# SQLite has one writer anyway. Queueing here is fair and quick, where its own busy handler sleeps, and it keeps
# writes from overlapping a checkpoint. The file lock lets `potra admin` write while the server runs.
_in_process = threading.RLock()


@cache
def _between_processes() -> FileLock:
    return FileLock(settings.POTRA_DATA / "write.lock")


@contextmanager
def write_lock() -> Iterator[None]:
    with _in_process, _between_processes().acquire(poll_interval=0.005):
        yield


@contextmanager
def locked(game_id: str | None = None) -> Iterator[None]:
    """A transaction that no other write to that game overlaps. Do slow work, such as hashing, before it."""
    with write_lock(), transaction.atomic():
        yield
