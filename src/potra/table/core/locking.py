"""Locks that allow one writer at a time for each game, and snapshots for long reads."""

import hashlib
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connection, transaction
from filelock import BaseFileLock, FileLock, Timeout

_threads = threading.RLock()
_processes = FileLock(settings.POTRA_DATA / "write.lock", mode=0o600, poll_interval=0.005)


@contextmanager
def sqlite_write_lock() -> Iterator[None]:
    """Hold the re-entrant lock that every SQLite write takes, against other threads and `potra admin`.

    SQLite's own busy handler sleeps, and would let a write overlap a checkpoint.
    """
    with _threads, _processes:
        yield


@contextmanager
def locked(game_id: str | None = None) -> Iterator[None]:
    """Open a transaction that no other write to that game overlaps. With no game, it locks the accounts.

    Do slow work, such as hashing, before taking it.
    """
    if connection.vendor == "sqlite":
        with sqlite_write_lock():
            _must_be_on_disk()
            with transaction.atomic():
                yield
    else:
        with transaction.atomic():
            _send("SELECT pg_advisory_xact_lock(%s)", _number(game_id or "accounts"))
            yield


@contextmanager
def whole_database() -> Iterator[None]:
    """Keep out whoever else would migrate or restore, and on SQLite every writer. It is not a transaction."""
    if connection.vendor == "sqlite":
        with sqlite_write_lock():
            yield
    else:
        _send("SELECT pg_advisory_lock(%s)", _number("schema"))
        try:
            yield
        finally:
            _send("SELECT pg_advisory_unlock(%s)", _number("schema"))


def is_only_one(job: str) -> bool:
    """Return whether this thread is the one that does a job, of all who share the database. It stays so while it lives.

    Ask again now and then: a lost connection to PostgreSQL takes the claim with it.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [_number(job)])
            return bool(cursor.fetchone()[0])
    try:
        _job_lock(job).acquire(blocking=False)
    except Timeout:
        return False
    return True


@cache
def _job_lock(job: str) -> BaseFileLock:
    return FileLock(settings.POTRA_DATA / f"{job}.lock", mode=0o600)


@contextmanager
def snapshot() -> Iterator[None]:
    """Make every read inside see the database as it was at the first, without holding writers up."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        _send("BEGIN DEFERRED")  # Django's own transactions are IMMEDIATE, which would hold writers up
        try:
            yield
        finally:
            _send("ROLLBACK")
    else:
        with transaction.atomic():
            _send("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def scrub() -> None:
    """Empty SQLite's log, which still holds the old pages after an erasure."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with whole_database():
            _send("PRAGMA wal_checkpoint(TRUNCATE)")


def _send(sql: str, *parameters: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters or None)


def _number(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8, person=b"potra").digest(), signed=True)


@cache
def _first_seen(path: Path) -> os.stat_result:
    return path.stat()


def _must_be_on_disk() -> None:
    """Fail if the database file has been deleted or replaced, since SQLite would go on writing to it."""
    path = settings.POTRA_DATABASE_FILE
    try:
        present = os.path.samestat(_first_seen(path), path.stat())
    except OSError:
        present = False
    if not present:
        raise OperationalError(f"{path} has been moved or deleted")
