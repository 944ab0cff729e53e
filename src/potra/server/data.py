"""Starting Django on the host's data."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import django
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.backends.signals import connection_created
from filelock import BaseFileLock, FileLock, Timeout

from potra.server import environment, host_settings, key, postgresql, unfinished
from potra.server.environment import cannot_start
from potra.server.folder import file_errors, has_been_used, has_database, lost_database_error, must_be_writable
from potra.wording.catalogue import gettext as _


def start_django(folder: Path | None, *, must_exist: bool = False) -> None:
    """Check the data folder and set Django up, without touching the database. `potra.table` needs this first."""
    if folder is not None:
        os.environ["POTRA_DATA"] = str(folder)
    folder = environment.data_folder()
    on_sqlite = not environment.database_url()
    with file_errors(folder):
        if folder.is_dir():
            if on_sqlite:
                must_be_writable(folder)
            unfinished.recover(folder)
        if must_exist and on_sqlite and not (has_database(folder) or has_been_used(folder)):
            message = _("There is no Potra data in {folder}. Say where it is with --data.")
            raise cannot_start(message.format(folder=folder))
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        host_settings.load(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "potra.server.settings"
    connection_created.connect(postgresql.set_up_session)
    django.setup()


def open_table() -> Path | None:
    """Make the database, or bring it up to date. Return the backup that was taken first, if one was needed."""
    from potra.server import backups, schema
    from potra.table.core.locking import whole_database

    backup = None
    with database_errors():
        must_be_whole()
        if connection.vendor == "postgresql":
            postgresql.must_hold_any_text()
        if not schema.is_current():
            with whole_database():
                if schema.applied() and not schema.is_current():
                    backup = backups.back_up(unfinished.spare_path(settings.POTRA_DATA, "before-upgrade", ".zip"))
                schema.migrate()
        if connection.vendor == "postgresql":
            key.keep_on_postgresql()
        else:
            key.keep_on_sqlite()
    return backup


def must_be_whole() -> None:
    """Refuse an SQLite folder that has lost its database or its key."""
    if connection.vendor == "sqlite":
        must_have_database()
        key.must_match_database()


def must_have_database() -> None:
    """Refuse a used SQLite folder that has lost its database. Give a new folder an empty one."""
    from potra.server import schema

    folder = settings.POTRA_DATA
    # SQLite must not open an empty file first: it would delete the log beside it, which may be all that is left.
    if has_been_used(folder) and not (has_database(folder) and schema.applied()):
        raise lost_database_error(folder)
    if not settings.POTRA_DATABASE_FILE.exists():
        settings.POTRA_DATABASE_FILE.touch(mode=0o600)


@contextmanager
def database_errors() -> Iterator[None]:
    """Turn a failure of the database or of its folder into a message for the host."""
    from potra.server import damage

    try:
        with file_errors(settings.POTRA_DATA):
            yield
    except DatabaseError as error:
        if damage.is_cause_of(error):
            raise cannot_start(damage.explain(str(error))) from error
        why = str(error).strip().partition("\n")[0]
        message = _("The database ({where}) failed: {why}.")
        raise cannot_start(message.format(where=damage.database_name(), why=why)) from error


def is_being_served() -> bool:
    """Return whether a server is running on this SQLite folder."""
    with file_errors(settings.POTRA_DATA), suppress(Timeout), _server_lock().acquire(blocking=False):
        return False
    return True


def _server_lock() -> BaseFileLock:
    return FileLock(settings.POTRA_DATA / "server.lock")


@contextmanager
def only_server() -> Iterator[None]:
    """Lock any other server out of an SQLite folder. PostgreSQL allows any number."""
    if connection.vendor != "sqlite":
        yield
        return
    lock = _server_lock()
    with file_errors(settings.POTRA_DATA):
        try:
            lock.acquire(timeout=3)
        except Timeout:
            message = _("Potra is already running on {folder}. Stop it first, or use another --data.")
            raise cannot_start(message.format(folder=settings.POTRA_DATA)) from None
    try:
        yield
    finally:
        lock.release()
