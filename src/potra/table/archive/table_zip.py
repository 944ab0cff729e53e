"""A zip of tables, one JSON object to a line, with a manifest. docs/formats.md describes it."""

import base64
import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime
from itertools import islice
from typing import IO, Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from potra import __version__
from potra.errors import PotraError
from potra.table.core.errors import bad_input, too_large

MANIFEST = "manifest.json"
LONGEST_LINE = 32 * 1024 * 1024
BATCH = 500

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, OverflowError, RuntimeError)

Row = dict[str, Any]


def name_of(model: type[models.Model]) -> str:
    """Return the name of a model's table in the zip."""
    return str(model._meta.model_name)


def batch_size(model: type[models.Model], usual: int = BATCH) -> int:
    """Return how many rows to handle at once: few, if they are pictures."""
    return 4 if any(isinstance(field, models.BinaryField) for field in model._meta.fields) else usual


def rows_in(found: models.QuerySet[Any]) -> Iterator[Row]:
    """Iterate over a query's rows as dictionaries, without loading them all."""
    return found.values().iterator(chunk_size=batch_size(found.model))


def write(target: IO[bytes], manifest: Row, tables: Iterable[tuple[str, Iterable[Row]]]) -> None:
    """Write the tables, each a name and its rows, and the manifest with their counts."""
    counts = {}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as bundle:
        for name, rows in tables:
            counts[name] = 0
            with bundle.open(f"tables/{name}.jsonl", "w", force_zip64=True) as file:
                for row in rows:
                    file.write(json.dumps(row, ensure_ascii=False, default=_as_text).encode() + b"\n")
                    counts[name] += 1
        whole = {**manifest, "potra": __version__, "made": timezone.now().isoformat(), "tables": counts}
        bundle.writestr(MANIFEST, json.dumps(whole, indent=2, ensure_ascii=False))


def _as_text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    raise TypeError(f"{type(value).__name__} has no place in a bundle")


class Bundle:
    """A zip of tables, opened for reading. Use it inside `reading`, which words whatever is wrong with the file."""

    def __init__(self, source: IO[bytes], kind: str, newest: int, most_bytes: int | None = None) -> None:
        self._zip = zipfile.ZipFile(source)
        if most_bytes and sum(each.file_size for each in self._zip.infolist()) > most_bytes:
            raise too_large(
                _("Unpacked, that is more than %(size)d MB, which is the limit.") % {"size": most_bytes >> 20}
            )
        with self._zip.open(MANIFEST) as file:
            self.manifest: Row = json.loads(file.read(1024 * 1024))
        if self.manifest["format"] != kind:
            raise bad_input(
                _("That is a backup of a whole server, for the host's page or “potra admin restore”.")
                if self.manifest["format"] == "potra-backup"
                else _("That is one game's archive, not a backup. Import it from the list of your games.")
            )
        if self.manifest["version"] > newest:
            raise bad_input(_("That file was made by a newer Potra. Upgrade this one first."))
        self.counts: dict[str, int] = dict(self.manifest["tables"])

    def rows(self, name: str) -> Iterator[Row]:
        """Yield a table's rows. Reading to the end checks the zip's checksum and the manifest's count."""
        if name not in self.counts:
            return
        count = 0
        with io.BufferedReader(self._zip.open(f"tables/{name}.jsonl")) as file:  # type: ignore[type-var]
            while line := file.readline(LONGEST_LINE):
                count += 1
                yield dict(json.loads(line, parse_constant=_no_constant))
        if count != self.counts[name]:
            raise ValueError(f"{name}: {count} rows, not {self.counts[name]}")


def _no_constant(name: str) -> None:
    raise ValueError(name)


@contextmanager
def reading(*also: type[Exception]) -> Iterator[None]:
    """Turn the errors that a damaged file causes, and those in `also`, into one clear refusal."""
    damage: tuple[type[Exception], ...] = (*_DAMAGE, *also)
    try:
        yield
    except damage as error:
        if isinstance(error, PotraError):
            raise
        raise bad_input(_("That file is damaged, or Potra did not make it. Nothing has been changed.")) from error


def instance_from(model: type[models.Model], row: Mapping[str, Any]) -> models.Model:
    """Return an unsaved instance for a row that was read. A column that the row lacks takes its default."""
    values = dict(row)
    for field in model._meta.fields:
        value = values.get(field.attname)
        if value is not None and isinstance(field, models.DateTimeField):
            values[field.attname] = datetime.fromisoformat(value)
        elif value is not None and isinstance(field, models.DateField):
            values[field.attname] = date.fromisoformat(value)
        elif value is not None and isinstance(field, models.BinaryField):
            values[field.attname] = base64.b64decode(value, validate=True)
    return model(**values)


def insert(model: type[models.Model], instances: Iterable[models.Model]) -> None:
    """Save the instances, in batches."""
    waiting = iter(instances)
    while batch := list(islice(waiting, batch_size(model))):
        model._base_manager.bulk_create(batch)
