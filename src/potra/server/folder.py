"""Checking that the data folder can be used, and that its database has not been lost."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from potra.errors import BadInput
from potra.server.environment import ADDRESS_FILE, DATABASE_FILE, KEY_FILE, cannot_start
from potra.wording.catalogue import gettext as _


@contextmanager
def file_errors(folder: Path) -> Iterator[None]:
    """Word a failure to read or write one of the folder's files."""
    try:
        yield
    except OSError as error:
        message = _("The data folder {folder} cannot be used: {why}. Choose another with --data.")
        why = f"{error.strerror} ({Path(error.filename).name})" if error.filename else error.strerror or error
        raise cannot_start(message.format(folder=folder, why=why)) from error


def must_be_writable(folder: Path) -> None:
    """SQLite opens a read-only database without complaint, and fails at the first write."""
    for path in (folder, *folder.glob(f"{DATABASE_FILE}*"), *folder.glob("*.lock")):
        if not os.access(path, os.W_OK) and path.exists():
            message = _("{path} is read-only. Let this user write to it, or copy the data elsewhere and use --data.")
            raise cannot_start(message.format(path=path))


def has_been_used(folder: Path) -> bool:
    """Both files are written only once there is a database."""
    return (folder / KEY_FILE).exists() or (folder / ADDRESS_FILE).exists()


def has_database(folder: Path) -> bool:
    return (folder / DATABASE_FILE).is_file() and (folder / DATABASE_FILE).stat().st_size > 0


def lost_database(folder: Path) -> BadInput:
    message = _(
        "The database, {file}, is missing or empty, though this folder has been used. Put that file back, or restore "
        "a backup with “potra admin restore FILE”. If the data is in PostgreSQL, set POTRA_DATABASE_URL. "
        "To start again with no games, choose a new folder with --data."
    )
    return cannot_start(message.format(file=folder / DATABASE_FILE))
