"""The data folder: checking that it can be used and has its database, and writing its small files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from potra.errors import BadInput
from potra.server.environment import ADDRESS_FILE, DATABASE_FILE, KEY_FILE, cannot_start
from potra.wording.catalogue import gettext as _


@contextmanager
def file_errors(folder: Path) -> Iterator[None]:
    """Turn a failure to read or write one of the folder's files into a message for the host."""
    try:
        yield
    except OSError as error:
        message = _("The data folder {folder} cannot be used: {why}. Choose another with --data.")
        why = f"{error.strerror} ({Path(error.filename).name})" if error.filename else error.strerror or error
        raise cannot_start(message.format(folder=folder, why=why)) from error


def must_be_writable(folder: Path) -> None:
    """Refuse a read-only folder or database, which SQLite would open and then fail to write."""
    for path in (folder, *folder.glob(f"{DATABASE_FILE}*"), *folder.glob("*.lock")):
        if not os.access(path, os.W_OK) and path.exists():
            message = _("{path} is read-only. Let this user write to it, or copy the data elsewhere and use --data.")
            raise cannot_start(message.format(path=path))


def has_been_used(folder: Path) -> bool:
    """Return whether the folder once had a database: the key and the address are written only after it."""
    return (folder / KEY_FILE).exists() or (folder / ADDRESS_FILE).exists()


def has_database(folder: Path) -> bool:
    """Return whether the folder has an SQLite file that is not empty."""
    return (folder / DATABASE_FILE).is_file() and (folder / DATABASE_FILE).stat().st_size > 0


def lost_database_error(folder: Path) -> BadInput:
    """Return the error for a used folder whose database is gone."""
    message = _(
        "The database, {file}, is missing or empty, though this folder has been used. Put that file back, or restore "
        "a backup with “potra admin restore FILE”. If the data is in PostgreSQL, set POTRA_DATABASE_URL. "
        "To start again with no games, choose a new folder with --data."
    )
    return cannot_start(message.format(file=folder / DATABASE_FILE))


def write_whole(path: Path, content: bytes) -> None:
    """Write a file atomically, readable only by its owner."""
    draft = path.with_name(f"{path.name}.new")
    draft.touch(mode=0o600)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
