"""Reading and checking the environment variables that the host can set."""

import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_data_path

from potra.errors import BadInput
from potra.server import windows_folder
from potra.wording.catalogue import gettext as _

DATABASE_FILE = "potra.sqlite3"
KEY_FILE = "secret.key"
ADDRESS_FILE = "address"


def cannot_start(message: str) -> BadInput:
    """Return the error that stops a server or an admin command with this message."""
    return BadInput("cannot_start", message=message)


def data_folder() -> Path:
    """Return the data folder: POTRA_DATA, or else the user's own."""
    if given := os.environ.get("POTRA_DATA"):
        return Path(given).expanduser().resolve()
    folder = user_data_path("potra", appauthor=False)
    return (windows_folder.find(folder.parent) if sys.platform == "win32" else folder).resolve()


def database_url() -> str:
    """Return POTRA_DATABASE_URL, which is empty for SQLite."""
    return os.environ.get("POTRA_DATABASE_URL", "").strip()


def public_url() -> str:
    """Return POTRA_URL in lower case and with no final slash. It is empty if not set."""
    return as_public_url(os.environ.get("POTRA_URL", ""))


def as_public_url(typed: str) -> str:
    """Return an address as `public_url` does, or raise if it could not be one."""
    given = typed.strip().rstrip("/")
    try:
        parts = urlsplit(given)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        valid = valid and not (parts.path or parts.query or parts.fragment or parts.username)
    except ValueError:
        valid = False
    if given and not valid:
        message = _("POTRA_URL must be an address with no path, such as https://rol.example.org, not “{given}”.")
        raise cannot_start(message.format(given=given))
    return given.lower()


def telegram_api() -> str:
    """Return the address of the Bot API server, with no final slash: POTRA_TELEGRAM_API, or else Telegram's own."""
    given = os.environ.get("POTRA_TELEGRAM_API", "").strip().rstrip("/")
    if given and not given.startswith(("http://", "https://")):
        raise cannot_start(_("POTRA_TELEGRAM_API must be an address that starts with http:// or https://."))
    return given or "https://api.telegram.org"


def database() -> dict[str, Any]:
    """Return Django's settings for PostgreSQL if POTRA_DATABASE_URL is set, or else for SQLite in the data folder."""
    if url := database_url():
        return _postgresql(url)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        # If the file goes missing, SQLite must not make an empty one in its place: only `data.open_table` does.
        "NAME": f"{(data_folder() / DATABASE_FILE).as_uri()}?mode=rw",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that turns into a write fails at once if another writer got there first.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        message = _('PostgreSQL needs Potra\'s “postgres” extra. In its folder, run: pip install ".[postgres]"')
        raise cannot_start(message) from None
    try:
        options = conninfo_to_dict(url) if url.startswith(("postgresql://", "postgres://")) else {}
    except ProgrammingError:
        options = {}
    if not options.get("dbname"):
        # The address is not repeated: it may hold a password.
        raise cannot_start(_("POTRA_DATABASE_URL must look like postgresql://user:password@host:5432/database."))
    names = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}
    named = {setting: options.pop(option, "") for setting, option in names.items()}
    return {
        "ENGINE": "django.db.backends.postgresql",
        **named,
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        # A database that has vanished must give an error, not a wait without end.
        "OPTIONS": {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 10, **options},
    }
