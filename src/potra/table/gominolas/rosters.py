"""A game's characters as a roster lists them, each with its player and pequis."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import QuerySet

from potra.formats import roster
from potra.names import alphabetical
from potra.table.core import bulk_ledger
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Game
from potra.table.models.organising import Casting
from potra.table.models.record import SWEETS
from potra.table.reads import stories
from potra.table.reads.player_names import intended_player_name
from potra.table.systems.registry import GOMINOLAS

FILES = {
    "xlsx": (roster.write_roster_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "csv": (roster.write_roster_csv, "text/csv; charset=utf-8"),
}


def active_characters(viewer: Viewer) -> QuerySet[Character]:
    """Return the visible characters that can play, and so have a bag to fill and a card to print."""
    return viewer.characters().filter(retired=False, blank=False)


def castings(game: Game) -> dict[str, Casting]:
    """Return the roster details of the game's characters, by character id."""
    return {each.character_id: each for each in Casting.objects.filter(character__game=game)}


def save_castings(changed: Iterable[Casting], *fields: str) -> None:
    """Insert the castings, or update those `fields` of the ones that exist."""
    Casting.objects.bulk_create(changed, update_conflicts=True, unique_fields=["character"], update_fields=fields)


def roster_lines(viewer: Viewer) -> list[tuple[Character, roster.Character]]:
    """Return each active character and its roster line, with its present bag, sorted by name."""
    viewer.must_be_master()
    viewer.must_use_system("gominolas")
    bags, told = bulk_ledger.balances(viewer.game, SWEETS), stories.stories(viewer)
    found = []
    for each in sorted(
        active_characters(viewer).select_related("seat", "casting"), key=lambda each: alphabetical(each.name)
    ):
        line = getattr(each, "casting", None) or Casting()
        sheet = replace(GOMINOLAS.sheet_of(each), bag=bags.get(each.id, 0))
        player = intended_player_name(each) or (each.seat.name if each.seat else "")
        found.append((each, roster.Character(sheet, player, pequis=line.pequis, story=told.get(each.id, ()))))
    return found
