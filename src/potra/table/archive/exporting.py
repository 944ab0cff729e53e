"""A game as one archive, for a master to keep or to take to another server."""

from collections.abc import Iterator
from typing import IO

from django.db.models import Model

from potra.table.archive import table_zip
from potra.table.archive.contents import FORMAT, TABLES, VERSION
from potra.table.core.locking import snapshot
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Game, Seat, Turn


def export_game(viewer: Viewer, target: IO[bytes]) -> None:
    """Write the game's archive to `target`. Only a master may."""
    viewer.must_be_master()
    game = viewer.game
    manifest = {"format": FORMAT, "version": VERSION, "name": game.name, "system": game.system, "seat": viewer.seat.id}
    with snapshot():
        table_zip.write(target, manifest, ((table_zip.name_of(model), _rows(viewer, model)) for model in TABLES))


def _rows(viewer: Viewer, model: type[Model]) -> Iterator[table_zip.Row]:
    found = model._base_manager.filter(**{TABLES[model]: viewer.game.id}).order_by("pk")
    own = (
        {each.id for each in Character.objects.filter(game=viewer.game) if viewer.controls(each)}
        if model is Turn
        else ()
    )
    for row in table_zip.rows_in(found):
        if model is Game:
            del row["importing_since"]
        elif model is Seat:
            del row["account_id"], row["left_by_id"]
        # A master may not see a player's sealed choice, in a file any more than on a page. They choose again.
        elif model is Turn and row["character_id"] not in own and row["sealed"] != {"withdrew": True}:
            row |= {"sealed": None, "held_kind": "", "held": 0, "throw_due": None}
        # Nor the dice of a throw that is half made.
        if model is Turn:
            row["thrown"] = []
        yield row
