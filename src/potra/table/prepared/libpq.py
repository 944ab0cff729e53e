"""Statements that PostgreSQL plans once for each connection, each sent in one call to libpq.

Planning takes longer than running them. And a psycopg cursor lets go of the GIL several times for each statement, so
that a busy server spends its time changing threads.
"""

import threading
from collections.abc import Sequence
from typing import Any

from psycopg import Connection, adapters, errors
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ExecStatus, Format, TransactionStatus
from psycopg.pq.abc import PGresult

MOST_KEPT = 200
MOST_PARAMETERS = 16  # a longer list seldom comes again at the same length

_thread = threading.local()


def session_of(driver: Connection) -> "Session":
    session: Session | None = getattr(_thread, "session", None)
    if session is None or session.driver is not driver:
        session = _thread.session = Session(driver)
    return session


class Session:
    def __init__(self, driver: Connection) -> None:
        self.driver = driver
        # Django's loader of times is written in Python, and adds nothing on a connection that it keeps in UTC.
        context, times = driver.cursor(), adapters.types["timestamptz"].oid
        context.adapters.register_loader(times, adapters.get_loader(times, Format.TEXT))  # type: ignore[arg-type]
        self._transformer = Transformer(context)
        self._names: dict[tuple[str, Any], bytes] = {}

    def run(self, sql: str, parameters: Sequence[Any], *, replan: bool) -> tuple[int, list[Any]]:
        """How many rows it changed, and those that it gave."""
        transformer, pgconn = self._transformer, self.driver.pgconn
        # psycopg leaves BEGIN until a transaction's first statement.
        begins = not self.driver.autocommit and pgconn.transaction_status == TransactionStatus.IDLE
        if begins and parameters:
            _checked(pgconn.exec_(b"BEGIN"))
        values: Any = transformer.dump_sequence(parameters, [PyFormat.TEXT] * len(parameters))
        if begins and not parameters:
            result = pgconn.exec_(f"BEGIN; {sql}".encode())
        elif replan or not 0 < len(values) <= MOST_PARAMETERS:
            result = pgconn.exec_params(_numbered(sql, len(values)), values, transformer.types)
        else:
            result = pgconn.exec_prepared(self._name(sql, transformer.types or ()), values)
        transformer.set_pgresult(_checked(result))
        return result.command_tuples or 0, transformer.load_rows(0, result.ntuples, tuple)

    def _name(self, sql: str, types: tuple[int, ...]) -> bytes:
        if (sql, types) not in self._names:
            if len(self._names) >= MOST_KEPT:
                _checked(self.driver.pgconn.exec_(b"DEALLOCATE ALL"))
                self._names.clear()
            name = b"potra%d" % len(self._names)
            _checked(self.driver.pgconn.prepare(name, _numbered(sql, len(types)), types))
            self._names[sql, types] = name
        return self._names[sql, types]


def _numbered(sql: str, count: int) -> bytes:
    return (sql % tuple(f"${place + 1}" for place in range(count)) if count else sql).encode()


def _checked(result: PGresult) -> PGresult:
    if result.status in (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK):
        return result
    error = errors.error_from_result(result)
    # With no state it comes from libpq itself: the connection is gone.
    raise error if error.sqlstate else errors.OperationalError(str(error))
