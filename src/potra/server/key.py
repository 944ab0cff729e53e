"""The server's key. Every login, token and invitation is derived from it."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from potra.server.environment import KEY_FILE, cannot_start
from potra.server.folder import file_errors, write_whole
from potra.server.unfinished import spare_path
from potra.wording.catalogue import gettext as _

SHORTEST = 32
_MADE_LENGTH = 64


def given_key() -> str:
    """Return POTRA_SECRET_KEY, which is empty if not set."""
    key = os.environ.get("POTRA_SECRET_KEY", "").strip()
    if 0 < len(key) < SHORTEST:
        raise cannot_start(_("POTRA_SECRET_KEY must have at least {least} characters.").format(least=SHORTEST))
    return key


def local_key(folder: Path) -> str:
    """Return POTRA_SECRET_KEY, or else the data folder's key, or else a new one that only a new database accepts."""
    return given_key() or _saved_key(folder) or new_key()


def new_key() -> str:
    """Return a new random key."""
    return secrets.token_urlsafe(_MADE_LENGTH * 3 // 4)


def _saved_key(folder: Path) -> str | None:
    with file_errors(folder), suppress(FileNotFoundError):
        return (folder / KEY_FILE).read_text("utf-8-sig", errors="replace").strip()
    return None


def save_key(folder: Path, key: str) -> None:
    """Write the key file in `folder` atomically, readable only by its owner."""
    folder.mkdir(mode=0o700, exist_ok=True)
    write_whole(folder / KEY_FILE, key.encode())


def must_match_database() -> None:
    """On SQLite, refuse a key file that is lost, cut short or another's. Going on would sign everyone out."""
    if given_key():
        return
    # In this order, since another command may be making the database, and it saves the key before anything else.
    needed = _stored_fingerprint() or _rows("table_account", "id")
    saved = _saved_key(settings.POTRA_DATA)
    if saved is None and needed:
        problem = _("The server's key, {file}, is missing.")
    elif saved is not None and not _use_if_right(saved):
        problem = _("The server's key, {file}, is cut short or is not this database's.")
    else:
        return
    cure = _(
        "Put that file back, take the key from a backup with “potra admin key FILE”, or set POTRA_SECRET_KEY if that "
        "is how you gave it. If it is lost for good, “potra admin key --new” makes another, which signs everyone out."
    )
    raise cannot_start(f"{problem.format(file=settings.POTRA_DATA / KEY_FILE)} {cure}")


def keep_on_sqlite() -> None:
    """Save a new database's key, and the fingerprint by which `must_match_database` will know it."""
    from potra.table.core.locking import locked

    if given_key():
        return
    if _stored_fingerprint():
        settings.SECRET_KEY = local_key(settings.POTRA_DATA)  # another command may have only just made it
    else:
        with locked():
            _store(local_key(settings.POTRA_DATA))


def must_be_in_a_file() -> None:
    """Refuse to mend the key file where the key is kept elsewhere."""
    if given_key() or connection.vendor != "sqlite":
        raise cannot_start(_("The key is not kept in a file here: it is in POTRA_SECRET_KEY or in PostgreSQL."))


def replace(key: str | None) -> None:
    """Mend the key file with a backup's key, which must be this database's. None makes a new key."""
    from potra.table.core.locking import locked

    with locked():
        if key is not None and not _use_if_right(key):
            raise cannot_start(_("That backup has another key than this database's. Nothing has been changed."))
        if key is None and (saved := _saved_key(settings.POTRA_DATA)):
            save_key(spare_path(settings.POTRA_DATA, "before-new-key"), saved)
        _store(key or new_key())


def _store(key: str) -> None:
    from potra.table.models import Setting

    if key != _saved_key(settings.POTRA_DATA):
        save_key(settings.POTRA_DATA, key)
    settings.SECRET_KEY = key
    Setting.objects.update_or_create(name="key_check", defaults={"value": _fingerprint()})


def _use_if_right(key: str) -> bool:
    """Start using `key`, and return whether it is this database's."""
    from potra.table.core import tokens

    if len(key) < SHORTEST:
        return False
    settings.SECRET_KEY = key
    if stored := _stored_fingerprint():
        return stored == _fingerprint()
    # Older data has no fingerprint. A short key was either cut or the host's own, and invitations tell which.
    invitations = _rows("table_invitation", "id, finder") if len(key) < _MADE_LENGTH else []
    return not invitations or any(
        tokens.code_fingerprint("invitation", tokens.code_for("invitation", row_id)) == finder
        for row_id, finder in invitations
    )


def _fingerprint() -> str:
    from potra.table.core import tokens

    return tokens.fingerprint("key", "")


def _stored_fingerprint() -> str | None:
    return dict(_rows("table_setting", "name, value")).get("key_check")


def _rows(table: str, columns: str) -> list[Any]:
    """Return some rows of a table, in a database that may be empty or have yet to be migrated."""
    if table not in connection.introspection.table_names():
        return []
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {table} LIMIT 100")
        return list(cursor.fetchall())


def keep_on_postgresql() -> None:
    """Use the key that every machine on this PostgreSQL database shares, storing it if it is new.

    It is kept in the database, unless POTRA_SECRET_KEY gives it; then only its fingerprint is.
    """
    from potra.table.core.locking import locked
    from potra.table.models import Setting

    with locked():
        stored = dict(Setting.objects.values_list("name", "value"))
        if not given_key():
            settings.SECRET_KEY = stored.get("key", settings.SECRET_KEY)
        if len(settings.SECRET_KEY) < SHORTEST and "key" not in stored:
            settings.SECRET_KEY = new_key()
        check = _fingerprint()
        if stored.get("key_check", check) != check:
            raise cannot_start(_("This database belongs to another key. Give that one in POTRA_SECRET_KEY."))
        Setting.objects.get_or_create(name="key_check", defaults={"value": check})
        if given_key():
            Setting.objects.filter(name="key").delete()
        else:
            Setting.objects.get_or_create(name="key", defaults={"value": settings.SECRET_KEY})
