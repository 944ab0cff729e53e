"""Writing an imported game a little at a time, so that other games' writes go on in between.

Until it is published nobody has a seat at it, so nobody can reach it. If it is refused, it is deleted the same way.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import islice

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from potra.table.archive import table_zip
from potra.table.archive.contents import TABLES
from potra.table.core.locking import locked, scrub
from potra.table.models import Entry, Game

ROWS_AT_ONCE = 200
BYTES_AT_ONCE = 1024 * 1024
# Far longer than the largest archive takes. Another process may be importing, so a newer one is left alone.
ABANDONED_AFTER = timedelta(hours=2)

_BEING_DELETED = datetime(2000, 1, 1, tzinfo=UTC)
_ENTRY_LINKS = [each.attname for each in Entry._meta.fields if each.related_model is Entry]


class StagedGame:
    """A game that is being imported, which nobody can reach until it is published."""

    def __init__(self, game_id: str) -> None:
        self.id, self._since = game_id, timezone.now()

    def insert(self, model: type[Model], rows: Iterable[Model]) -> None:
        """Insert one table, in batches. Its rows are produced outside the lock."""
        links: list[list[str | None]] = []
        for batch in _batches(rows):
            for row in batch:
                if isinstance(row, Game):
                    row.importing_since = self._since
                elif isinstance(row, Entry) and any(targets := [getattr(row, each) for each in _ENTRY_LINKS]):
                    # The entry that it answers may come in a later batch.
                    links.append([*targets, row.id])
                    for each in _ENTRY_LINKS:
                        setattr(row, each, None)
            with locked(self.id):
                table_zip.insert(model, batch)
        _link_entries(self.id, links)

    def publish(self) -> None:
        """Make it an ordinary game. The caller holds its lock, and seats its master."""
        if not Game.objects.filter(pk=self.id, importing_since=self._since).update(importing_since=None):
            raise TimeoutError("The import took so long that it was taken to be abandoned")


@contextmanager
def staged(game_id: str) -> Iterator[StagedGame]:
    """Yield a game to fill in, and delete it afterwards unless it has been published."""
    try:
        yield StagedGame(game_id)
    finally:
        _delete_if_unpublished(game_id)


def delete_abandoned() -> None:
    """Delete what was left by a server that stopped in the middle of an import."""
    abandoned = Game.objects.filter(importing_since__lt=timezone.now() - ABANDONED_AFTER)
    for game_id in abandoned.values_list("id", flat=True):
        _delete_if_unpublished(game_id)


def _batches(rows: Iterable[Model]) -> Iterator[list[Model]]:
    batch: list[Model] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += sum(len(each) for each in vars(row).values() if isinstance(each, str | bytes))
        if len(batch) == ROWS_AT_ONCE or size >= BYTES_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _link_entries(game_id: str, links: Iterable[list[str | None]]) -> None:
    """Set entries' links to other entries. Each item has the values of the links, and then the entry's id."""
    statement = f"UPDATE {Entry._meta.db_table} SET {', '.join(f'{each} = %s' for each in _ENTRY_LINKS)} WHERE id = %s"
    waiting = iter(links)
    while batch := list(islice(waiting, ROWS_AT_ONCE)):
        with locked(game_id), connection.cursor() as cursor:
            cursor.executemany(statement, batch)


def _delete_if_unpublished(game_id: str) -> None:
    with locked(game_id):
        if not Game.objects.filter(pk=game_id, importing_since__isnull=False).update(importing_since=_BEING_DELETED):
            return
    linked = Entry.objects.filter(game=game_id).exclude(**dict.fromkeys(_ENTRY_LINKS)).values_list("id", flat=True)
    _link_entries(game_id, ([*(None for _link in _ENTRY_LINKS), each] for each in linked))
    for model, to_game in reversed(TABLES.items()):
        waiting = iter(model._base_manager.filter(**{to_game: game_id}).values_list("pk", flat=True))
        while batch := list(islice(waiting, table_zip.batch_size(model, ROWS_AT_ONCE))):
            with locked(game_id):
                model._base_manager.filter(pk__in=batch).delete()
    scrub()
