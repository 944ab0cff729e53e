"""The server's key. Every login, token and invitation is derived from it."""

import os
import secrets
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from potra.server.environment import cannot_start
from potra.wording.catalogue import gettext as _

KEY_FILE = "secret.key"
SHORTEST = 32


def given_key() -> str:
    key = os.environ.get("POTRA_SECRET_KEY", "").strip()
    if 0 < len(key) < SHORTEST:
        raise cannot_start(_("POTRA_SECRET_KEY must have at least {least} characters.").format(least=SHORTEST))
    return key


def local_key(folder: Path) -> str:
    """POTRA_SECRET_KEY, or else the key in the data folder. The folder and its key are made on first use."""
    path = folder / KEY_FILE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if key := given_key():
            return key
        if not path.exists():
            with FileLock(folder / "key.lock"):
                if not path.exists():
                    save_key(folder, secrets.token_urlsafe(48))
        key = path.read_text("utf-8-sig", errors="replace").strip()
    except OSError as error:
        message = _("The data folder {folder} cannot be used: {why}. Choose another with --data.")
        raise cannot_start(message.format(folder=folder, why=error.strerror)) from error
    if not key:
        message = _("{file} is empty. Restore it from a backup, or delete it, which signs everyone out.")
        raise cannot_start(message.format(file=path))
    return key


def save_key(folder: Path, key: str) -> None:
    draft = folder / f"{KEY_FILE}.new"
    draft.touch(mode=0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / KEY_FILE)


def agree_on_key() -> None:
    """On PostgreSQL every machine needs the same key.

    It is kept in the database, unless POTRA_SECRET_KEY gives it; then only a check of it is.
    """
    from potra.table import keys
    from potra.table.locking import locked
    from potra.table.models import Setting

    with locked():
        stored = dict(Setting.objects.values_list("name", "value"))
        if not given_key():
            settings.SECRET_KEY = stored.get("key", settings.SECRET_KEY)
        check = keys.fingerprint("key", "")
        if stored.get("key_check", check) != check:
            raise cannot_start(_("This database belongs to another key. Give that one in POTRA_SECRET_KEY."))
        Setting.objects.get_or_create(name="key_check", defaults={"value": check})
        if given_key():
            Setting.objects.filter(name="key").delete()
        else:
            Setting.objects.get_or_create(name="key", defaults={"value": settings.SECRET_KEY})
