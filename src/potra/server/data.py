"""Starting Django on the host's data."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.backends.signals import connection_created
from filelock import FileLock, Timeout

from potra.server import environment, key, postgresql, unfinished
from potra.server.environment import cannot_start
from potra.server.folder import file_errors, has_been_used, has_database, lost_database, must_be_writable
from potra.wording.catalogue import gettext as _


def start_django(folder: Path | None, *, must_exist: bool = False) -> None:
    """Nothing from `potra.table` can be imported before this. It does not touch the database."""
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
    os.environ["DJANGO_SETTINGS_MODULE"] = "potra.server.settings"
    connection_created.connect(postgresql.set_up_session)
    django.setup()


def open_table() -> Path | None:
    """Make the database, or bring it up to date. Returns the backup that was taken first, if one was needed."""
    from potra.server import backups, schema
    from potra.table.core.locking import whole_database

    safety = None
    with database_errors():
        must_be_whole()
        if connection.vendor == "postgresql":
            postgresql.must_hold_any_text()
        if not schema.is_current():
            with whole_database():
                if schema.applied() and not schema.is_current():
                    safety = backups.back_up(unfinished.spare_path(settings.POTRA_DATA, "before-upgrade", ".zip"))
                schema.migrate()
        if connection.vendor == "postgresql":
            key.agree_on_key()
        else:
            key.keep_on_sqlite()
    return safety


def must_be_whole() -> None:
    """Refuse an SQLite folder that has lost its database or its key."""
    if connection.vendor == "sqlite":
        must_have_database()
        key.must_match_database()


def must_have_database() -> None:
    """Only a folder that has never been used gets an empty one."""
    from potra.server import schema

    folder = settings.POTRA_DATA
    # SQLite must not open an empty file first: it would delete the log beside it, which may be all that is left.
    if has_been_used(folder) and not (has_database(folder) and schema.applied()):
        raise lost_database(folder)
    if not settings.POTRA_DATABASE_FILE.exists():
        settings.POTRA_DATABASE_FILE.touch(mode=0o600)


@contextmanager
def database_errors() -> Iterator[None]:
    from potra.server import damage

    try:
        with file_errors(settings.POTRA_DATA):
            yield
    except DatabaseError as error:
        if damage.is_cause_of(error):
            raise cannot_start(damage.explain(str(error))) from error
        where = "PostgreSQL" if connection.vendor == "postgresql" else settings.POTRA_DATABASE_FILE
        why = str(error).strip().partition("\n")[0]
        raise cannot_start(_("The database ({where}) failed: {why}.").format(where=where, why=why)) from error


@contextmanager
def only_server() -> Iterator[None]:
    """Keep any other server off an SQLite folder. PostgreSQL takes as many as come."""
    if connection.vendor != "sqlite":
        yield
        return
    claim = FileLock(settings.POTRA_DATA / "server.lock")
    with file_errors(settings.POTRA_DATA):
        try:
            claim.acquire(timeout=3)
        except Timeout:
            message = _("Potra is already running on {folder}. Stop it first, or use another --data.")
            raise cannot_start(message.format(folder=settings.POTRA_DATA)) from None
    try:
        yield
    finally:
        claim.release()
