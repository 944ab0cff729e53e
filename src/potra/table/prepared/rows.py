"""Turning what the driver gives into what the queryset would have given."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from operator import itemgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, DateTimeField, JSONField, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import Col
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable

M = TypeVar("M", bound=Model)
Row = Sequence[Any]

# What Django's converters come to for a plain column that is not null.
_SHORTCUTS: dict[type, Callable[[Any], Any]] = {
    BooleanField: bool,
    DateTimeField: lambda naive: datetime.combine(naive, naive.time(), UTC),
    JSONField: lambda text: {} if text == "{}" else json.loads(text),
}


def stored(model: type[M], values: dict[str, Any]) -> M:
    """A model filled in as unpickling does it. `__init__` is far slower, and nothing here listens to its signals."""
    made = model.__new__(model)
    made.__dict__ = values
    state = made._state = ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    return made


def reader(found: "QuerySet[Any, Any]", compiler: Any) -> Callable[[Row], Any]:
    """For the rows of `found`, once its compiler has written the SQL."""
    shapes: dict[Any, Callable[[Row], Any]] = {FlatValuesListIterable: itemgetter(0), ValuesListIterable: tuple}
    make = _annotated(compiler) if found._iterable_class is ModelIterable else shapes[found._iterable_class]
    needed = compiler.get_converters([column for column, *_rest in compiler.select])
    conversions = [(place, _conversion(column, converters)) for place, (converters, column) in needed.items()]

    def read(row: Row) -> Any:
        values = list(row)
        for place, convert in conversions:
            if values[place] is not None:
                values[place] = convert(values[place])
        return make(values)

    return read if conversions else make


def _conversion(column: Any, converters: list[Any]) -> Callable[[Any], Any]:
    if isinstance(column, Col) and (shortcut := _SHORTCUTS.get(type(column.output_field))):
        return shortcut

    def convert(value: Any) -> Any:
        for each in converters:
            value = each(value, column, connections[DEFAULT_DB_ALIAS])
        return value

    return convert


def _annotated(compiler: Any) -> Callable[[Row], Model | None]:
    return _maker(compiler.klass_info, compiler.select, compiler.annotation_col_map)


def _maker(info: dict[str, Any], select: list[Any], annotations: dict[str, int]) -> Callable[[Row], Model | None]:
    model = info["model"]
    places = {select[place][0].target.attname: place for place in info["select_fields"]} | annotations
    key, columns = places[model._meta.pk.attname], list(places.items())
    joined = [
        (_maker(each, select, {}), each["local_setter"], each["remote_setter"])
        for each in info.get("related_klass_infos", ())
    ]

    def make(row: Row) -> Model | None:
        if row[key] is None:
            return None
        made: Model = stored(model, {name: row[place] for name, place in columns})
        for make_other, link, link_back in joined:
            link(made, other := make_other(row))
            if other is not None:
                link_back(other, made)
        return made

    return make
