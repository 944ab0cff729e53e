"""Handing a statement to the driver. Django's cursor costs more than the answer, so it is left out where it can be."""

from collections.abc import Sequence
from functools import cache, lru_cache
from types import ModuleType
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections


def execute(sql: str, *parameters: object) -> int:
    """Run one statement, and return how many rows it changed."""
    return _run(sql, parameters, replan=False)[0]


def fetch(sql: str, parameters: Sequence[object], *, replan: bool) -> list[Any]:
    """PostgreSQL keeps one plan for all the values of a statement, unless told to `replan` it."""
    return _run(sql, parameters, replan=replan)[1]


def _run(sql: str, parameters: Sequence[Any], *, replan: bool) -> tuple[int, list[Any]]:
    connection: Any = connections[DEFAULT_DB_ALIAS]
    connection.close_if_health_check_failed()
    driver = connection.connection
    if driver is not None and not connection.queries_logged and not connection.execute_wrappers:
        connection.validate_no_broken_transaction()
        with connection.wrap_database_errors:
            if connection.vendor == "sqlite":
                cursor = driver.execute(_with_question_marks(sql, len(parameters)), parameters)
                return cursor.rowcount, cursor.fetchall()
            return _libpq().session_of(driver).run(sql, parameters, replan=replan)  # type: ignore[no-any-return]
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters or None)
        return cursor.rowcount, cursor.fetchall() if cursor.description else []


@cache
def _libpq() -> ModuleType:
    from potra.table.prepared import libpq  # psycopg is an extra

    return libpq


@lru_cache(maxsize=1024)
def _with_question_marks(sql: str, count: int) -> str:
    return sql % (("?",) * count) if count else sql
