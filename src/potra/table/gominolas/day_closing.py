"""Closing a game day: the bags are counted, pequis awarded, and the next day's bags filled (G14, G15, G26)."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _

from potra.table.core import bulk_ledger, ledger
from potra.table.core.command import command
from potra.table.core.conflicts import EditConflict
from potra.table.core.entry_kind import EntryContext, EntryKind, EntryView, keys_only_if, only_if
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.gominolas import bag_filling, current_day, day_plan, day_summary, fights, rosters
from potra.table.gominolas.bag_filling import Filling
from potra.table.gominolas.day_counts import Count
from potra.table.gominolas.day_summary import BagFacts, BagResult, BagView
from potra.table.models import Entry, Game
from potra.table.models.organising import Casting
from potra.table.models.record import HIT_POINTS, LUCK_SWEETS, SWEETS
from potra.table.reads.entries import view_entries
from potra.table.systems.shared_kinds import CANCELLATION


class DayFacts(TypedDict):
    """The day that an entry is about."""

    day: int


class Replaced(TypedDict):
    """The game's filling, and each character's pequis and `bag_given`, as they were before a closing."""

    ratio: str
    base: int
    castings: dict[str, tuple[int | None, bool]]


class ClosingFacts(DayFacts):
    """A closed day. One closed by an earlier version has no record of what it `replaced`."""

    ratio: str
    base: int
    healed: bool
    bags: list[BagFacts]
    replaced: NotRequired[Replaced]


class ClosingView(TypedDict):
    """A closed day, of which a player sees only the number and their own bags."""

    day: int | None
    ratio: str | None
    base: int | None
    healed: bool | None
    bags: list[BagView]
    summary: dict[str, float | None] | None


def view_day(context: EntryContext[DayFacts]) -> dict[str, object]:
    """Show everyone the number of the day."""
    return keys_only_if(DayFacts, context.facts)


def _view_closing(context: EntryContext[ClosingFacts]) -> ClosingView:
    viewer, facts = context.viewer, context.facts
    lines = [BagResult(**each) for each in facts["bags"] if viewer.can_see_sheet(each["character"])]
    cast = viewer.characters() if viewer.is_master else viewer.characters().filter(pk__in=viewer.plays)
    return {
        "day": facts.get("day"),
        "ratio": only_if(viewer.is_master, facts.get("ratio")),
        "base": only_if(viewer.is_master, facts.get("base")),
        "healed": only_if(viewer.is_master, facts.get("healed")),
        "bags": day_summary.view_bags(lines, dict(cast.values_list("id", "name"))),
        "summary": asdict(day_summary.summary(lines, facts["base"])) if viewer.is_master else None,
    }


DAY_RECOUNT = EntryKind("day_recount", DayFacts, view_day, bookkeeping=True)
DAY_CLOSED = EntryKind("day_closed", ClosingFacts, _view_closing, bookkeeping=True, paperwork="cast")


@command(Game, masters=True, system="gominolas")
def close_day(
    recorder: Recorder,
    game: Game,
    day: int,
    counts: Mapping[str, Count],
    filling: Filling | None = None,
    *,
    heal: bool | None = None,
    version: int | None = None,
) -> Entry:
    """Close `day` as `plan_closing` works it out. With a `version`, only if the plan has not changed."""
    current_day.must_be_today(game, day)
    plan = day_plan.plan_closing(recorder.viewer, counts, filling, heal)
    found, lines, filling, heal = plan.bags, plan.lines, plan.filling, plan.heal
    if not found:
        raise bad_input(_("There are no bags to count. Import the roster first."))
    if version not in (None, plan.version):
        message = _("A count or a bag has changed since you looked, so the day is still open. Check the new figures.")
        raise EditConflict(message=message)
    # Recounted first, so that cancelling refunds nothing: an action's sweets were eaten, verdict or not.
    recount = recorder.append(DAY_RECOUNT, DayFacts(day=day))
    bulk_ledger.recount_all(recorder, recount, SWEETS, {each.character: each.left for each in lines})
    _end_play(recorder)
    facts: ClosingFacts = {
        "day": day,
        "ratio": str(filling.ratio),
        "base": filling.base,
        "healed": heal,
        "bags": [each.facts for each in lines],
        "replaced": _replaced(game),
    }
    entry = recorder.append(DAY_CLOSED, facts)
    owed = {line.character: line.pequis - bag.pequis for bag, line in zip(found, lines, strict=True)}
    for kind, changes in bag_filling.by_pequis_kind(game, owed).items():
        bulk_ledger.add_all(recorder, entry, kind, changes)
    bulk_ledger.recount_all(recorder, entry, SWEETS, {each.character: each.bag for each in lines})
    # Stated even where it is unchanged, so that annulling one of today's actions adds nothing to tomorrow's.
    opened = bulk_ledger.balances(game, LUCK_SWEETS)
    luck = {each.character: each.luck_sweets for each in lines if each.character in opened}
    bulk_ledger.recount_all(recorder, entry, LUCK_SWEETS, luck)
    if heal:
        healed = {each.character.id: each.now.health.full for each in found if each.hurt}
        bulk_ledger.recount_all(recorder, entry, HIT_POINTS, healed)
    bag_filling.save_filling(game, filling)
    filled = (Casting(character_id=each.character, pequis=each.pequis, bag_given=each.bag_given) for each in lines)
    rosters.save_castings(filled, "pequis", "bag_given")
    return entry


def _replaced(game: Game) -> Replaced:
    """Return what closing overwrites outside the ledger, for reopening to put back."""
    filling = bag_filling.filling_of(game)
    castings = {who: (each.pequis, each.bag_given) for who, each in rosters.castings(game).items()}
    return {"ratio": str(filling.ratio), "base": filling.base, "castings": castings}


def _end_play(recorder: Recorder) -> None:
    """End every fight, and cancel the pending requests."""
    fights.end_all(recorder)
    for request in day_plan.unfinished(recorder.game):
        ledger.refund(recorder, recorder.answer(request, CANCELLATION, character=request.character), [request])


def history(viewer: Viewer) -> list[EntryView]:
    """Return the closed days, newest first. A player sees only their own bags."""
    viewer.must_use_system("gominolas")
    closings = viewer.entries().filter(kind=DAY_CLOSED.name, annulment=None).order_by("-number")
    return view_entries(list(closings), viewer)
