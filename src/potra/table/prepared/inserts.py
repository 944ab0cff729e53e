"""Adding a row, with a statement that is written once for each model."""

import json
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model

from potra.table.prepared.drivers import execute
from potra.table.prepared.rows import stored

M = TypeVar("M", bound=Model)

_AS_THEY_ARE = {str, int, bool, type(None)}


def insert(model: type[M], /, **given: Any) -> M:
    """As `model.objects.create`, except that an id given by the database is not read back."""
    sql, defaults, links, fields = _insertion(model)
    linked = [(links[name], given.pop(name)) for name in links.keys() & given.keys()]
    for field, other in linked:
        given[field.attname] = None if other is None else other.pk
    if unknown := given.keys() - defaults.keys():
        raise TypeError(f"{model.__name__} has no {', '.join(sorted(unknown))}")
    row = stored(model, {name: given[name] if name in given else default() for name, default in defaults.items()})
    values = vars(row)
    execute(sql, *[_for_driver(field, values[field.attname]) for field in fields])
    for field, other in linked:
        field.set_cached_value(row, other)
        if field.one_to_one and other is not None:
            field.remote_field.set_cached_value(other, row)
    return row


def _for_driver(field: Any, value: Any) -> Any:
    if isinstance(field, JSONField):
        return None if value is None else json.dumps(value)
    if type(value) in _AS_THEY_ARE:
        return value
    return field.get_db_prep_save(value, connections[DEFAULT_DB_ALIAS])


class _Insertion(NamedTuple):
    sql: str
    defaults: dict[str, Any]
    links: dict[str, Any]
    fields: list[Any]


@cache
def _insertion(model: type[Model]) -> _Insertion:
    every = model._meta.fields
    fields = [each for each in every if each is not model._meta.auto_field]
    columns = ", ".join(f'"{each.column}"' for each in fields)
    return _Insertion(
        f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({", ".join(["%s"] * len(fields))})',
        {each.attname: each.get_default for each in every},
        {each.name: each for each in every if each.is_relation},
        fields,
    )
