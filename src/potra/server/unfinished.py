"""Backups and restores that can be killed at any point. The next command finishes them or clears them away."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from potra.server.environment import DATABASE_FILE, KEY_FILE

# A restore is built in the first folder. Renaming it to the second is the one step at which it takes effect.
_BUILDING, _BUILT = "restore.part", "restore.ready"
# Holds the path of the backup that is being written, which may be anywhere.
_BACKUP_NOTE = "backup.part"
_DRAFT = re.compile(r"\.potra-\w{8}")


def recover(folder: Path) -> None:
    """Finish a restore that was cut off, and delete drafts. Call it before the key or the database is read."""
    if (folder / _BUILT).exists():
        with _lock(folder):
            _finish_restore(folder)
    if any(_leftovers(folder)):
        # They may belong to a command that is still running, and are never a reason not to start.
        with suppress(Timeout, OSError), _lock(folder).acquire(blocking=False):
            _clear(folder)


def spare_path(folder: Path, purpose: str, suffix: str = "") -> Path:
    """Return a new path in the `backups` folder, for data that is kept before it is upgraded or replaced."""
    (folder / "backups").mkdir(mode=0o700, exist_ok=True)
    return folder / "backups" / f"{purpose}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{suffix}"


@contextmanager
def backup_draft(folder: Path, target: Path) -> Iterator[Path]:
    """Yield a temporary path beside `target`. Whatever is left there is deleted, now or by the next command."""
    draft = target.absolute().with_name(f".potra-{secrets.token_hex(4)}")
    with _lock(folder):
        _clear(folder)
        try:
            with suppress(OSError):  # a full disk must not prevent a backup to another one
                (folder / _BACKUP_NOTE).write_bytes(os.fsencode(draft))
            yield draft
        finally:
            _clear(folder)


@contextmanager
def restore_draft(folder: Path) -> Iterator[Path]:
    """Yield an empty folder in which to build a database and its key, for `swap_in`."""
    with _lock(folder):
        _clear(folder)
        try:
            (folder / _BUILDING).mkdir(mode=0o700)
            yield folder / _BUILDING
        finally:
            _clear(folder)


def swap_in(folder: Path) -> Path | None:
    """Replace the folder's database and key with the draft's. Return where the old ones are kept, if it had any."""
    _sync(folder / _BUILDING)
    (folder / _BUILDING).rename(folder / _BUILT)
    _sync(folder)
    return _finish_restore(folder)


def _finish_restore(folder: Path) -> Path | None:
    """Move the old files away and the new ones in. It can start again after any step."""
    built, old, kept = folder / _BUILT, folder / _BUILT / "old", None
    # Until the new database has moved, all that is in the folder is old. It is not read, since it may be damaged.
    if (built / DATABASE_FILE).exists():
        for each in [*folder.glob(f"{DATABASE_FILE}*"), *folder.glob(KEY_FILE)]:
            old.mkdir(exist_ok=True)
            each.replace(old / each.name)
        (built / DATABASE_FILE).replace(folder / DATABASE_FILE)
    if (built / KEY_FILE).exists():
        (built / KEY_FILE).replace(folder / KEY_FILE)
    if old.exists():
        kept = Path(shutil.move(old, spare_path(folder, "before-restore")))  # which may be on another disk
    if built.exists():
        _sync(folder)
        shutil.rmtree(built)
    return kept


def _leftovers(folder: Path) -> Iterator[Path]:
    with suppress(FileNotFoundError):
        draft = Path(os.fsdecode((folder / _BACKUP_NOTE).read_bytes()))
        if _DRAFT.fullmatch(draft.name):
            yield draft
        yield folder / _BACKUP_NOTE
    yield from folder.glob(_BUILDING)
    # Earlier versions kept no note, and built a restore in a folder with a random name.
    for place in (folder, folder / "backups"):
        yield from (each for each in place.glob(".potra-*") if _DRAFT.fullmatch(each.name))
    for database in folder.glob(f"tmp????????/{DATABASE_FILE}"):
        if all(each.name.startswith(DATABASE_FILE) for each in database.parent.iterdir()):
            yield database.parent


def _clear(folder: Path) -> None:
    for each in list(_leftovers(folder)):
        with suppress(OSError):  # such as a draft on a disk that has been unplugged
            if each.is_dir():
                shutil.rmtree(each)
            else:
                each.unlink()


def _lock(folder: Path) -> FileLock:
    return FileLock(folder / "backup.lock")


def _sync(folder: Path) -> None:
    """Make a folder's renames survive a power cut, where possible: Windows and some network disks cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
