"""Backups: every row and the server's key, in a form that either database takes back."""

import os
import shutil
import zipfile
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction
from django.db.models import Model

from potra.live.relay import RELAY_NAME
from potra.server import data, key, postgresql, schema, unfinished
from potra.server.environment import DATABASE_FILE, cannot_start
from potra.server.folder import has_database, must_be_writable
from potra.table.archive import table_zip
from potra.table.core.locking import snapshot, whole_database
from potra.wording.catalogue import gettext as _

FORMAT, VERSION = "potra-backup", 1


def back_up(target: Path, *, verify: bool = False) -> Path:
    """Write a backup to `target`, and return that. It works while the server runs, and before migrating.

    With `verify`, it is kept only if it reads back whole.
    """
    with whole_file(target) as file, snapshot():
        migrations = schema.applied()
        if not migrations:
            raise cannot_start(_("That database has no Potra data to back up."))
        tables = (
            (table_zip.name_of(each), table_zip.rows_in(each._base_manager.all())) for each in _tables(migrations)
        )
        manifest = {"format": FORMAT, "version": VERSION, "migrations": migrations, "key": _current_key()}
        table_zip.write(file, manifest, tables)
        if verify:
            must_be_restorable(file)
    return target


@contextmanager
def whole_file(target: Path) -> Iterator[IO[bytes]]:
    """Open a file to write all or nothing, readable only by its owner. It replaces only a backup or an archive."""
    try:
        if target.exists() and (target.is_dir() or target.stat().st_size) and not _is_bundle(target):
            raise cannot_start(
                _("{file} already exists, and Potra did not make it. Choose another name.").format(file=target)
            )
        with unfinished.backup_draft(settings.POTRA_DATA, target) as draft:
            draft.touch(mode=0o600, exist_ok=False)
            with draft.open("w+b") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise cannot_start(_("{file} cannot be written: {why}.").format(file=target, why=error.strerror)) from error


def must_be_restorable(source: IO[bytes]) -> table_zip.Bundle:
    """Read a whole backup and return it, or raise if this server could not restore it."""
    with table_zip.reading():
        backup = table_zip.Bundle(source, FORMAT, VERSION)
        migrations, secret = list(backup.manifest["migrations"]), str(backup.manifest["key"])
        schema.must_be_known(migrations)
        tables = _tables(migrations)
        if set(backup.counts) != set(map(table_zip.name_of, tables)):
            raise ValueError("tables")
        for model in tables:
            deque((table_zip.instance_from(model, row) for row in backup.rows(table_zip.name_of(model))), maxlen=0)
    if key.given_key() not in ("", secret):
        raise cannot_start(_("That backup has another key than POTRA_SECRET_KEY. Unset it, or give the backup's."))
    return backup


def restore(source: IO[bytes], *, replace: bool) -> Path | None:
    """Check a whole backup, then swap it in atomically. Return where the data that it replaced is kept, if any."""
    backup = must_be_restorable(source)
    migrations = list(backup.manifest["migrations"])
    with data.only_server(), whole_database():
        if (occupied := _has_data()) and not replace:
            raise cannot_start(_("There is data here already. To put the backup in its place, add --replace."))
        swap = _into_sqlite if connection.vendor == "sqlite" else _into_postgresql
        with table_zip.reading(IntegrityError, DataError):
            kept = swap(backup, migrations, occupied)
    settings.SECRET_KEY = str(backup.manifest["key"])
    data.open_table()
    return kept


def key_in(source: IO[bytes]) -> str:
    """Return the server's key that a backup holds."""
    with table_zip.reading():
        return str(table_zip.Bundle(source, FORMAT, VERSION).manifest["key"])


def _into_sqlite(backup: table_zip.Bundle, migrations: list[str], occupied: bool) -> Path | None:
    """Build the database in a draft folder and swap it in. Return where the old data is kept, if any."""
    folder, address = settings.POTRA_DATA, connection.settings_dict["NAME"]
    must_be_writable(folder / "backups")
    with unfinished.restore_draft(folder) as draft:
        connection.close()
        connection.settings_dict["NAME"] = draft / DATABASE_FILE
        (draft / DATABASE_FILE).touch(mode=0o600)
        try:
            _load(backup, migrations)
            with connection.cursor() as cursor:  # closing would do this too, but would hide a full disk
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            connection.close()
            connection.settings_dict["NAME"] = address
        if not key.given_key():
            key.save_key(draft, str(backup.manifest["key"]))
        kept = unfinished.swap_in(folder)
    if kept and not occupied:
        shutil.rmtree(kept)
    return kept if occupied else None


def _into_postgresql(backup: table_zip.Bundle, migrations: list[str], occupied: bool) -> Path | None:
    """Replace the tables in one transaction. Return the backup of the old data, if any."""
    postgresql.must_hold_any_text()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s", [RELAY_NAME]
        )
        if cursor.fetchone():
            raise cannot_start(_("Potra is running on this database. Stop it on every machine first."))
        kept = back_up(unfinished.spare_path(settings.POTRA_DATA, "before-restore", ".zip")) if occupied else None
        with transaction.atomic():
            if present := schema.applied():
                names = ", ".join(
                    connection.ops.quote_name(each._meta.db_table) for each in schema.models_after(present)
                )
                cursor.execute(f"DROP TABLE {names} CASCADE")
                cursor.execute("DELETE FROM django_migrations WHERE app = %s", [schema.APP])
            _load(backup, migrations)
            if not key.given_key():  # in the same transaction, so that the rows are never without it
                cursor.execute("INSERT INTO table_setting (name, value) VALUES ('key', %s)", [backup.manifest["key"]])
    return kept


def _load(backup: table_zip.Bundle, migrations: list[str]) -> None:
    """Make the tables as they were when the backup was taken, and load them."""
    schema.migrate(migrations)
    tables = _tables(migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # migrating made some immediate, for this transaction
        for model in tables:
            table_zip.insert(
                model, (table_zip.instance_from(model, row) for row in backup.rows(table_zip.name_of(model)))
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _tables(migrations: list[str]) -> list[type[Model]]:
    return [each for each in schema.models_after(migrations) if table_zip.name_of(each) != "setting"]


def _current_key() -> str:
    if connection.vendor == "postgresql" and not key.given_key():
        with connection.cursor() as cursor:
            cursor.execute("SELECT name, value FROM table_setting")
            stored = dict(cursor.fetchall())
        if "key_check" in stored and "key" not in stored:
            raise cannot_start(_("This database belongs to another key. Give that one in POTRA_SECRET_KEY."))
        return str(stored.get("key", settings.SECRET_KEY))
    return str(settings.SECRET_KEY)


def _has_data() -> bool:
    if connection.vendor == "sqlite" and not has_database(settings.POTRA_DATA):
        return False
    try:
        with connection.cursor() as cursor:
            for table in {"table_account", "table_game"}.intersection(connection.introspection.table_names()):
                cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
                if cursor.fetchone():
                    return True
    except DatabaseError:
        return True  # what cannot be read is not to be overwritten unasked either
    return False


def _is_bundle(path: Path) -> bool:
    """Return whether the file is a Potra backup or archive."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as file:
        return "tables/game.jsonl" in file.namelist()
    return False
