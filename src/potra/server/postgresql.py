"""What Potra needs of a PostgreSQL database, whatever its defaults are."""

from typing import Any

from django.db import connection

from potra.server.environment import cannot_start
from potra.wording.catalogue import gettext as _


def set_up_session(connection: Any, **_signal: object) -> None:
    """Override a new connection's default isolation and date style.

    A write must see all that was committed while it waited for its lock, and psycopg reads only ISO times.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET default_transaction_isolation TO 'read committed'; SET DateStyle TO ISO")


def must_hold_any_text() -> None:
    """Refuse a database that is not in UTF-8."""
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        (encoding,) = cursor.fetchone()
    if encoding != "UTF8":
        message = _(
            "That PostgreSQL database is in {encoding}, which cannot hold all that players write. "
            "Make one with: createdb --encoding UTF8 --template template0 NAME"
        )
        raise cannot_start(message.format(encoding=encoding))
