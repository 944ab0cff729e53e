"""Compiling a queryset once, with blanks for the values that differ from call to call."""

from collections.abc import Callable
from enum import Enum
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet

from potra.table.prepared.drivers import fetch
from potra.table.prepared.rows import reader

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
        compiler: Any = found.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self._sql, self._parameters = compiler.as_sql()
        except EmptyResultSet:
            self._sql = None
            return
        self._blanks = [
            (place, int(each.removeprefix(_BLANK)))
            for place, each in enumerate(self._parameters)
            if isinstance(each, str) and _BLANK in each
        ]
        self._read = reader(found, compiler)
        # A plan that suits the average scene, such as sorting all of it, would be slow for a page of a long one.
        self._is_page = (found.query.high_mark or 0) > 1

    def rows(self, values: list[str]) -> list[Any]:
        if self._sql is None:
            return []
        parameters = list(self._parameters)
        for place, index in self._blanks:
            parameters[place] = values[index]
        return list(map(self._read, fetch(self._sql, parameters, replan=self._is_page)))
