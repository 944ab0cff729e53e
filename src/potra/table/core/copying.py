"""Copying rows into a new game."""

from collections import defaultdict
from typing import Any, TypeVar

from django.db.models import Model

from potra.table.models.base import Row, new_id

M = TypeVar("M", bound=Model)

# They hold a picture's id without being foreign keys.
_PICTURE_FIELDS = ("portrait", "cover")


class Copier:
    """Makes unsaved copies of rows, which point at the copies of whatever the originals pointed at."""

    def __init__(self) -> None:
        self.new_ids: dict[str, str] = defaultdict(new_id)

    def copy(self, row: M, **changes: Any) -> M:
        """Return the copy of a row, with those changes. Whatever it still points at must be copied too."""
        values = {}
        for field in row._meta.concrete_fields:
            value = getattr(row, field.attname)
            if field.is_relation or field.name in _PICTURE_FIELDS or (field.primary_key and isinstance(row, Row)):
                values[field.attname] = value and self.new_ids[value]
            elif not field.primary_key:
                values[field.attname] = value
        return type(row)(**values | changes)
