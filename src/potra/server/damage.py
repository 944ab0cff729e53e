"""Looking for damage in the database itself. `table.audit` checks that the record adds up."""

from collections import deque

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, connection

from potra.server import schema
from potra.table.archive import table_zip
from potra.wording.catalogue import gettext as _


def find() -> str | None:
    """Check SQLite's pages and indexes, then read every row as a backup would. Return a message if any is damaged."""
    try:
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                (verdict,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
                if verdict != "ok":
                    return explain(verdict.rpartition("\n")[2])
                if orphan := cursor.execute("PRAGMA foreign_key_check").fetchone():
                    return explain(f"{orphan[0]} → {orphan[2]}")
        for model in apps.get_app_config(schema.APP).get_models(include_auto_created=True):
            deque(table_zip.rows_in(model._base_manager.all()), maxlen=0)
    except (DatabaseError, ValueError) as error:
        return explain(str(error))
    return None


def is_cause_of(error: Exception) -> bool:
    """Return whether a database error means that the file is damaged."""
    return type(error) is DatabaseError  # SQLite's other failures all raise one of its subclasses


def explain(why: str) -> str:
    """Return the message for a damaged database, with its cure."""
    message = _(
        "The database ({where}) failed, and is damaged: {why}. Stop Potra and put your latest backup back, "
        "with “potra admin restore FILE --replace”."
    )
    return message.format(where=database_name(), why=why.strip().partition("\n")[0][:200])


def database_name() -> str:
    """Return what messages call the database: PostgreSQL, or SQLite's file."""
    return "PostgreSQL" if connection.vendor == "postgresql" else str(settings.POTRA_DATABASE_FILE)
