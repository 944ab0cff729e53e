"""Importing a roster into a game."""

from collections.abc import Mapping, Sequence

from potra.table.core import authorship, bulk_ledger
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind, keys_only_if
from potra.table.core.recorder import Recorder
from potra.table.gominolas import bag_filling, roster_columns, roster_plan, rosters, story_texts
from potra.table.gominolas.roster_plan import Cast, RowChange, Tally
from potra.table.models import Character, Entry, Game
from potra.table.models.record import HIT_POINTS, LUCK_SWEETS, SWEETS
from potra.table.play import sheets
from potra.table.systems.registry import GOMINOLAS


def _view_roster(context: EntryContext[Tally]) -> dict[str, object]:
    return keys_only_if(Tally, context.facts, context.viewer.is_master)


ROSTER = EntryKind("roster", Tally, _view_roster, bookkeeping=True, paperwork="cast")


@command(Game, masters=True, system="gominolas")
def import_roster(recorder: Recorder, game: Game, cast: Cast, *, renames: Mapping[str, str] | None = None) -> Entry:
    """Add the new names and update the known ones. Characters that the roster lacks stay, unless they are renamed."""
    changes = roster_plan.plan(recorder.viewer, cast, renames)
    _store_sheets(recorder, [each for each in changes if each.sheet_changed])
    rosters.save_castings((each.casting for each in changes), "player", "pequis", "bag_given")
    story_texts.save(recorder, cast.story_columns, {each.character.id: each.story for each in changes})
    bag_filling.save_filling(game, cast.filling)
    roster_columns.remember(game, cast.columns, cast.chosen)
    entry = recorder.append(ROSTER, roster_plan.tally(changes))
    bags = {each.character.id: each.bag for each in changes if each.bag != each.bag_before}
    bulk_ledger.recount_all(recorder, entry, SWEETS, bags)
    pequis = {each.character.id: each.pequis for each in changes if each.pequis is not None}
    for kind, amounts in bag_filling.by_pequis_kind(game, pequis).items():
        bulk_ledger.recount_all(recorder, entry, kind, amounts)
    return entry


def _store_sheets(recorder: Recorder, changes: Sequence[RowChange]) -> None:
    """Save the sheets, in bulk except where a character has a player, wounds or spent luck.

    Those go one by one, so that the change is logged and the balances follow CON and SUE.
    """
    has_vitals = bulk_ledger.balances(recorder.game, HIT_POINTS) | bulk_ledger.balances(recorder.game, LUCK_SWEETS)
    unplayed = []
    for each in changes:
        if each.before and (each.before.seat_id or each.before.id in has_vitals):
            sheets.update_sheet(recorder, each.before, GOMINOLAS.sheet_of(each.character))
        else:
            unplayed.append(each.character)
            if each.before:
                authorship.record(recorder.viewer.seat, each.before, sheet=authorship.sheet_words(each.character.sheet))
    Character.objects.bulk_create(
        unplayed, update_conflicts=True, unique_fields=["id"], update_fields=["name", "sheet"]
    )
    authorship.record_new(recorder.viewer.seat, (each.character for each in changes if not each.before))
