"""The data folder, and starting Django on it."""

import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock
from platformdirs import user_data_path

from potra.errors import BadInput
from potra.wording.catalogue import gettext as _

KEY_FILE = "secret.key"
DATABASE_FILE = "potra.sqlite3"


def cannot_start(message: str) -> BadInput:
    return BadInput("cannot_start", message=message)


def data_folder() -> Path:
    return Path(os.environ.get("POTRA_DATA") or user_data_path("potra", appauthor=False)).expanduser().resolve()


def secret_key(folder: Path) -> str:
    """The server's key, made on first use. Every login, token and invitation is derived from it."""
    path = folder / KEY_FILE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "write.lock"):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                with draft.open("w", encoding="ascii") as file:
                    file.write(secrets.token_urlsafe(48))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
        key = path.read_text("utf-8-sig", errors="replace").strip()
    except OSError as error:
        message = _("The data folder {folder} cannot be used: {why}. Choose another with --data.")
        raise cannot_start(message.format(folder=folder, why=error.strerror)) from error
    if not key:
        message = _("{file} is empty. Restore it from a backup, or delete it, which signs everyone out.")
        raise cannot_start(message.format(file=path))
    return key


def public_url() -> str:
    """POTRA_URL, tidied, or nothing."""
    given = os.environ.get("POTRA_URL", "").strip().rstrip("/")
    try:
        parts = urlsplit(given)
        fit = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        fit = fit and not (parts.path or parts.query or parts.fragment or parts.username)
    except ValueError:
        fit = False
    if given and not fit:
        message = _("POTRA_URL must be an address with no path, such as https://rol.example.org, not “{given}”.")
        raise cannot_start(message.format(given=given))
    return given.lower()


def open_table(folder: Path | None) -> None:
    """Start Django on a data folder, with its database made or brought up to date."""
    if folder is not None:
        os.environ["POTRA_DATA"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "potra.server.settings"

    import django
    from django.db import DatabaseError

    django.setup()
    try:
        _migrate()
    except DatabaseError as error:
        message = _("The database in {folder} cannot be opened: {why}.")
        raise cannot_start(message.format(folder=data_folder(), why=error)) from error


def _migrate() -> None:
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from potra.table.locking import write_lock

    with write_lock():
        executor = MigrationExecutor(connection)
        if executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys():
            raise cannot_start(_("This data was written by a newer Potra, so it has not been touched. Upgrade first."))
        latest = executor.loader.graph.leaf_nodes()
        if executor.migration_plan(latest):
            executor.migrate(latest)
