"""Queries that are built once.

Django takes ten times longer to turn a queryset into SQL than the database takes to answer it, and a roll makes some
twenty queries with the game locked. So the few on that path are still written as querysets, but compiled only once.
This is the one place that leans on the inside of Django.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from enum import Enum
from functools import cache, lru_cache, wraps
from operator import attrgetter, methodcaller
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet, query
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable

P = ParamSpec("P")
T = TypeVar("T")

MOST_VALUES = 120  # a longer list is rare, and each length would be kept

_BLANK = "\0blank "


def prepared(build: Callable[P, "QuerySet[Any, T]"]) -> Callable[P, list[T]]:
    """Make a function that returns a queryset return its rows, compiling it once for each shape of its arguments.

    A plain string, or a set or list of them, may differ from call to call, so `build` must only compare columns with
    it. Any other argument is part of the shape, and `build` may do as it likes with that. There are no keywords.
    """

    @lru_cache(maxsize=256)
    def compiled(shape: tuple[Any, ...]) -> _Select:
        blanks = (f"{_BLANK}{index}" for index in range(1_000_000))
        stand_ins = [
            next(blanks) if each is str else [next(blanks) for _ in each] if isinstance(each, range) else each
            for each in shape
        ]
        return _Select(build(*stand_ins))  # type: ignore[arg-type, call-arg]

    @wraps(build)
    def run(*arguments: P.args, **_none: P.kwargs) -> list[T]:
        shape: list[Any] = []
        values: list[str] = []
        for each in arguments:
            if isinstance(each, str) and not isinstance(each, Enum):
                shape.append(str)
                values.append(each)
            elif isinstance(each, frozenset | set | list):
                shape.append(range(len(each)))
                values += each
            else:
                shape.append(each)
        if len(values) > MOST_VALUES:
            return list(build(*arguments, **_none))
        return compiled(tuple(shape)).rows(values)

    return run


class _Select:
    def __init__(self, found: "QuerySet[Any, Any]") -> None:
        self._compiler: Any = found.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self._sql, self._parameters = self._compiler.as_sql()
        except EmptyResultSet:
            self._sql = None
            return
        self._blanks = [
            (place, int(each.removeprefix(_BLANK)))
            for place, each in enumerate(self._parameters)
            if isinstance(each, str) and _BLANK in each
        ]
        self._converters = self._compiler.get_converters([column for column, *_rest in self._compiler.select])
        shapes: dict[Any, Callable[[Any], Any]] = {
            FlatValuesListIterable: lambda row: row[0],
            ValuesListIterable: tuple,
        }
        self._make = self._models() if found._iterable_class is ModelIterable else shapes[found._iterable_class]

    def rows(self, values: list[str]) -> list[Any]:
        if self._sql is None:
            return []
        parameters = list(self._parameters)
        for place, index in self._blanks:
            parameters[place] = values[index]
        rows: Collection[Any] | Iterator[Any] = _run(self._sql, parameters, methodcaller("fetchall"))
        if self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        return [self._make(row) for row in rows]

    def _models(self) -> Callable[[Any], Model]:
        select, info = self._compiler.select, self._compiler.klass_info
        own = slice(info["select_fields"][0], info["select_fields"][-1] + 1)
        names = [column.target.attname for column, *_rest in select[own]]
        related = query.get_related_populators(info, select, DEFAULT_DB_ALIAS)  # type: ignore[attr-defined]
        annotations = self._compiler.annotation_col_map.items()

        def make(row: Any) -> Model:
            made: Model = info["model"].from_db(DEFAULT_DB_ALIAS, names, row[own])
            for each in related:
                each.populate(row, made)
            for name, place in annotations:
                setattr(made, name, row[place])
            return made

        return make


M = TypeVar("M", bound=Model)


def insert(row: M) -> M:
    """As `save` for a new row, except that an id given by the database is not read back."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insertion(type(row))
    execute(sql, *(field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields))
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [each for each in model._meta.fields if each is not model._meta.auto_field]
    columns = ", ".join(f'"{each.column}"' for each in fields)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({", ".join(["%s"] * len(fields))})', fields


def execute(sql: str, *parameters: object) -> int:
    """Run one statement, and return how many rows it changed."""
    return int(_run(sql, parameters, attrgetter("rowcount")))


def _run(sql: str, parameters: Sequence[Any], read: Callable[[Any], T]) -> T:
    """Django's cursor costs more than SQLite's answer, so it is left out unless someone is watching the queries."""
    connection = connections[DEFAULT_DB_ALIAS]
    watched = connection.queries_logged or connection.execute_wrappers
    if watched or connection.vendor != "sqlite" or connection.connection is None:
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters or None)
            return read(cursor)
    connection.validate_no_broken_transaction()
    with connection.wrap_database_errors:
        return read(connection.connection.execute(_with_question_marks(sql, len(parameters)), parameters))


@lru_cache(maxsize=1024)
def _with_question_marks(sql: str, count: int) -> str:
    return sql % (("?",) * count) if count else sql
