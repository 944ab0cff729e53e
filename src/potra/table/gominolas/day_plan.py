"""Working out what closing the game day would do, without saving anything."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra.gominolas import Condition
from potra.limits import check_whole
from potra.names import alphabetical
from potra.table.core.conflicts import version_of
from potra.table.core.errors import NotFound
from potra.table.core.viewer import Viewer
from potra.table.gominolas import current_day, day_counts, rosters, vitals
from potra.table.gominolas.bag_filling import FIRST_FILLS, PEQUIS, Filling
from potra.table.gominolas.day_counts import Count
from potra.table.gominolas.day_summary import BagResult
from potra.table.gominolas.fight_state import open_fights
from potra.table.models import Character, Entry, Game, Turn
from potra.table.models.record import SWEETS


@dataclass(frozen=True)
class BagState:
    """A character's day so far. `had` is its filled bag and all given since; `pequis` were awarded during the day."""

    character: Character
    now: vitals.Vitals
    had: int
    pequis: int

    @property
    def dead(self) -> bool:
        """Whether the character is dead."""
        return self.now.health.condition is Condition.DEAD

    @property
    def hurt(self) -> bool:
        """Whether the character is alive and has lost hit points."""
        return not self.dead and self.now.health.points < self.now.health.full


@dataclass(frozen=True)
class ClosingPlan:
    """What closing the day would do. `pending` and `fights` are the ids of what it would cancel and end."""

    day: int
    bags: list[BagState]
    lines: list[BagResult]
    filling: Filling
    heal: bool
    pending: list[str]
    fights: list[str]

    @property
    def version(self) -> int:
        """A number that changes when anything in the plan does."""
        lines = [each.facts for each in self.lines]
        return version_of(lines, str(self.filling.ratio), self.filling.base, self.heal, self.pending, self.fights)


def bags(viewer: Viewer) -> list[BagState]:
    """Return every active character's bag, in the order of the printed recount sheet. For masters only."""
    viewer.must_be_master()
    viewer.must_use_system("gominolas")
    cast = sorted(rosters.active_characters(viewer), key=lambda each: alphabetical(each.name))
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
    return [BagState(each, now[each.id], had[each.id], max(0, pequis[each.id])) for each in cast]


def plan_closing(
    viewer: Viewer, counts: Mapping[str, Count] | None = None, filling: Filling | None = None, heal: bool | None = None
) -> ClosingPlan:
    """Work out today's closing from the saved counts and terms, except where others are given. It saves nothing."""
    game, found = viewer.game, bags(viewer)
    day, cast = current_day.today(game), {each.character.id for each in found}
    entered = {who: count for who, count in day_counts.up_to_date(game, day).items() if who in cast}
    for who, count in (counts or {}).items():
        given = {box: value for box, value in asdict(count).items() if value is not None}
        entered[who] = replace(entered.get(who, Count()), **given)
    saved_filling, saved_heal = day_counts.closing_settings(game, day)
    filling = filling or saved_filling
    return ClosingPlan(
        day,
        found,
        _results(found, entered, filling),
        filling,
        saved_heal if heal is None else heal,
        list(unfinished(game).values_list("id", flat=True)),
        list(open_fights(game).values_list("id", flat=True)),
    )


def _results(found: Sequence[BagState], counts: Mapping[str, Count], filling: Filling) -> list[BagResult]:
    """Return what closing would do to each bag. The dead get no sweets unless a bag is given outright."""
    if counts.keys() - {each.character.id for each in found}:
        raise NotFound(_("One of those characters is not in this game."))
    lines = []
    for each in found:
        count = counts.get(each.character.id, Count())
        left = each.now.bag if count.left is None else check_whole(count.left, "bag", least=0)
        pequis = each.pequis if count.pequis is None else check_whole(count.pequis, "pequis", least=0)
        given = 0 if each.dead and count.bag is None else count.bag
        lines.append(
            BagResult(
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


def unfinished(game: Game) -> QuerySet[Entry]:
    """Return the pending requests that closing would cancel. A sheet that awaits approval can wait another day."""
    waiting = set(Turn.objects.filter(game=game).values_list("request_id", flat=True))
    return Entry.objects.filter(pk__in=waiting).exclude(kind="sheet_request").order_by("number")
