"""Closing a game day: the bags are counted, pequis awarded, and the next day's bags filled (G14, G15, G26)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra.gominolas import Condition
from potra.limits import whole
from potra.names import alphabetical
from potra.table.core import bulk_ledger, ledger
from potra.table.core.command import command
from potra.table.core.conflicts import EditConflict, version_of
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.gominolas import current_day, day_counts, fights, rosters, vitals
from potra.table.gominolas.day_counts import Count
from potra.table.gominolas.day_summary import Reckoning
from potra.table.gominolas.fight_state import open_fights
from potra.table.gominolas.rosters import FIRST_FILLS, PEQUIS, Filling
from potra.table.models import Character, Entry, Game, Turn
from potra.table.models.organising import Casting
from potra.table.models.record import HIT_POINTS, LUCK_SWEETS, SWEETS
from potra.table.reads.entries import view_entries


@dataclass(frozen=True)
class Bag:
    """A character's day so far. `had` is its filled bag and all given since; `pequis` were awarded during it."""

    character: Character
    now: vitals.Vitals
    had: int
    pequis: int

    @property
    def dead(self) -> bool:
        return self.now.health.condition is Condition.DEAD

    @property
    def hurt(self) -> bool:
        return not self.dead and self.now.health.points < self.now.health.full


@dataclass(frozen=True)
class Closing:
    """What closing the day would do. `pending` and `fights` are the ids of what it would cancel and end."""

    day: int
    bags: list[Bag]
    lines: list[Reckoning]
    filling: Filling
    heal: bool
    pending: list[str]
    fights: list[str]

    @property
    def version(self) -> int:
        """A number that changes when any of it does."""
        lines = [asdict(each) for each in self.lines]
        return version_of(lines, str(self.filling.ratio), self.filling.base, self.heal, self.pending, self.fights)


def bags(viewer: Viewer) -> list[Bag]:
    """Everyone's, in the order of the printed recount sheet."""
    viewer.must_be_master()
    viewer.must_play("gominolas")
    cast = sorted(rosters.in_the_cast(viewer), key=lambda each: alphabetical(each.name))
    moved = current_day.movements(viewer.game).filter(entry__number__gte=current_day.last_closing(viewer.game))
    awards = moved.filter(kind__iexact=PEQUIS, entry__kind="award")
    had, pequis, spending = Counter[str](), Counter[str](), set[str]()
    for who, change in awards.values_list("character_id", "change"):
        pequis[who] += change
    for who, cause, change, after in moved.filter(kind=SWEETS).values_list(
        "character_id", "entry__kind", "change", "after"
    ):
        if cause == "award":
            had[who] += change
        # A count that rises before anything is eaten is the bag being filled by hand.
        elif cause in (*FIRST_FILLS, "day_closed") or (change > 0 and who not in spending):
            had[who] = after
        elif change < 0:
            spending.add(who)
    now = vitals.of_all(cast)
    return [Bag(each, now[each.id], had[each.id], max(0, pequis[each.id])) for each in cast]


def reckon(found: Sequence[Bag], counts: Mapping[str, Count], filling: Filling) -> list[Reckoning]:
    """What closing the day would come to. The dead get no sweets unless a bag is given outright."""
    if counts.keys() - {each.character.id for each in found}:
        raise NotFound(_("One of those characters is not in this game."))
    lines = []
    for each in found:
        count = counts.get(each.character.id, Count())
        left = each.now.bag if count.left is None else whole(count.left, "bag", least=0)
        pequis = each.pequis if count.pequis is None else whole(count.pequis, "pequis", least=0)
        given = 0 if each.dead and count.bag is None else count.bag
        lines.append(
            Reckoning(
                each.character.id,
                had=max(each.had, left),
                left=left,
                counted=count.left is not None,
                pequis=pequis,
                bag=filling.bag(pequis, given),
                bag_given=given is not None,
                luck_sweets=0 if each.dead else each.now.full_luck,
            )
        )
    return lines


def closing(
    viewer: Viewer, counts: Mapping[str, Count] | None = None, filling: Filling | None = None, heal: bool | None = None
) -> Closing:
    """Work out today's closing from the saved counts and terms, except where others are given. It saves nothing."""
    game, found = viewer.game, bags(viewer)
    day, cast = current_day.today(game), {each.character.id for each in found}
    entered = {who: count for who, count in day_counts.up_to_date(game, day).items() if who in cast}
    for who, count in (counts or {}).items():
        given = {box: value for box, value in asdict(count).items() if value is not None}
        entered[who] = replace(entered.get(who, Count()), **given)
    saved_filling, saved_heal = day_counts.terms(game, day)
    filling = filling or saved_filling
    return Closing(
        day,
        found,
        reckon(found, entered, filling),
        filling,
        saved_heal if heal is None else heal,
        list(unfinished(game).values_list("id", flat=True)),
        list(open_fights(game).values_list("id", flat=True)),
    )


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
    """Close `day` as `closing` works it out. With a `version`, only if that is still what it comes to."""
    current_day.must_be_today(game, day)
    plan = closing(recorder.viewer, counts, filling, heal)
    found, lines, filling, heal = plan.bags, plan.lines, plan.filling, plan.heal
    if not found:
        raise bad_input(_("There are no bags to count. Import the roster first."))
    if version not in (None, plan.version):
        message = _("A count or a bag has changed since you looked, so the day is still open. Check the new figures.")
        raise EditConflict(message=message)
    # Recounted first, so that cancelling refunds nothing: an action's sweets were eaten, verdict or not.
    bulk_ledger.recount_all(
        recorder, recorder.append("day_recount", {"day": day}), SWEETS, {x.character: x.left for x in lines}
    )
    _clear_the_table(recorder)
    facts = {"day": day, "ratio": str(filling.ratio), "base": filling.base, "healed": heal}
    entry = recorder.append(
        "day_closed", {**facts, "bags": [asdict(each) for each in lines], "replaced": _replaced(game)}
    )
    owed = {line.character: line.pequis - bag.pequis for bag, line in zip(found, lines, strict=True)}
    for kind, changes in rosters.by_pequis_kind(game, owed).items():
        bulk_ledger.add_all(recorder, entry, kind, changes)
    bulk_ledger.recount_all(recorder, entry, SWEETS, {each.character: each.bag for each in lines})
    # Stated even where it is unchanged, so that annulling one of today's actions adds nothing to tomorrow's.
    opened = bulk_ledger.balances(game, LUCK_SWEETS)
    bulk_ledger.recount_all(
        recorder, entry, LUCK_SWEETS, {x.character: x.luck_sweets for x in lines if x.character in opened}
    )
    if heal:
        bulk_ledger.recount_all(
            recorder, entry, HIT_POINTS, {x.character.id: x.now.health.full for x in found if x.hurt}
        )
    rosters.keep_filling(game, filling)
    filled = (Casting(character_id=each.character, pequis=each.pequis, bag_given=each.bag_given) for each in lines)
    rosters.keep_castings(filled, "pequis", "bag_given")
    return entry


def _replaced(game: Game) -> dict[str, object]:
    """What closing overwrites beside the ledger, for reopening to put back."""
    filling = rosters.filling_of(game)
    castings = {who: [each.pequis, each.bag_given] for who, each in rosters.castings(game).items()}
    return {"ratio": str(filling.ratio), "base": filling.base, "castings": castings}


def unfinished(game: Game) -> QuerySet[Entry]:
    """The play that closing would cancel. A sheet that awaits approval can wait another day."""
    waiting = set(Turn.objects.filter(game=game).values_list("request_id", flat=True))
    return Entry.objects.filter(pk__in=waiting).exclude(kind="sheet_request").order_by("number")


def _clear_the_table(recorder: Recorder) -> None:
    fights.end_all(recorder)
    for request in unfinished(recorder.game):
        ledger.refund(recorder, recorder.answer(request, "cancellation", character=request.character), [request])


def history(viewer: Viewer) -> list[EntryView]:
    """The closed days, newest first. A player sees only their own bags."""
    viewer.must_play("gominolas")
    return view_entries(list(viewer.entries().filter(kind="day_closed", annulment=None).order_by("-number")), viewer)
