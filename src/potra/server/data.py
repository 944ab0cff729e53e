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

from potra.server import environment, key, postgresql
from potra.server.environment import cannot_start
from potra.wording.catalogue import gettext as _


def start_django(folder: Path | None, *, must_exist: bool = False) -> None:
    """Nothing from `potra.table` can be imported before this. It does not touch the database."""
    if folder is not None:
        os.environ["POTRA_DATA"] = str(folder)
    folder = environment.data_folder()
    if must_exist and not environment.database_url() and not (folder / environment.DATABASE_FILE).is_file():
        raise cannot_start(_("There is no Potra data in {folder}. Say where it is with --data.").format(folder=folder))
    os.environ["DJANGO_SETTINGS_MODULE"] = "potra.server.settings"
    connection_created.connect(postgresql.set_up_session)
    django.setup()


def open_table() -> Path | None:
    """Make the database, or bring it up to date. Returns the backup that was taken first, if one was needed."""
    from potra.server import backups, schema
    from potra.table.locking import whole_database

    safety = None
    if connection.vendor == "sqlite" and not settings.POTRA_DATABASE_FILE.exists():
        settings.POTRA_DATABASE_FILE.touch(mode=0o600)
    with database_errors():
        if connection.vendor == "postgresql":
            postgresql.must_hold_any_text()
        if not schema.is_current():
            with whole_database():
                if schema.applied() and not schema.is_current():
                    safety = backups.back_up(backups.spare_path("before-upgrade", ".zip"))
                schema.migrate()
        if connection.vendor == "postgresql":
            key.agree_on_key()
    return safety


@contextmanager
def database_errors() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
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
    try:
        claim.acquire(timeout=3)
    except Timeout:
        message = _("Potra is already running on {folder}. Stop it first, or use another --data.")
        raise cannot_start(message.format(folder=settings.POTRA_DATA)) from None
    try:
        yield
    finally:
        claim.release()
