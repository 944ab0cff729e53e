"""Reopening the last closed day. Its entries stay on the record, annulled by others that reverse what they moved."""

from collections import defaultdict
from fractions import Fraction

from django.utils.translation import gettext as _

from potra.errors import Refusal
from potra.table.core import bulk_ledger
from potra.table.core.command import command
from potra.table.core.entry_kind import KINDS, EntryKind
from potra.table.core.errors import AlreadyResolved, bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.replay import Replay
from potra.table.gominolas import bag_filling, current_day, day_counts, day_plan, rosters
from potra.table.gominolas.bag_filling import Filling
from potra.table.gominolas.day_closing import DAY_CLOSED, DAY_RECOUNT, ClosingFacts, DayFacts, view_day
from potra.table.gominolas.day_summary import BagResult
from potra.table.models import Balance, Character, Entry, Game
from potra.table.models.organising import Casting

_NOT_PLAY = ("sheet_request", "free_roll")


def _replay_reopening(replay: Replay[DayFacts]) -> None:
    undone = replay.entry.annuls
    if undone is None or undone.kind not in (DAY_CLOSED.name, DAY_RECOUNT.name):
        raise ValueError("annuls")
    replay.agree(replay.facts, day=_day_of(undone))
    for movement in undone.movements.all():
        replay.reverses(movement)


DAY_REOPENED = EntryKind("day_reopened", DayFacts, view_day, replay=_replay_reopening, bookkeeping=True)


def _day_of(entry: Entry) -> int:
    return (DAY_RECOUNT.facts(entry) if entry.kind == DAY_RECOUNT.name else DAY_CLOSED.facts(entry))["day"]


def reopenable(game: Game) -> int | None:
    """Return the last closed day, if nobody has acted since it closed and no balance has changed."""
    closed = current_day.closings(game).last()
    if closed is None:
        return None
    moved = current_day.movements(game).filter(entry__number__gt=closed.number).exclude(entry__kind="opening")
    play = [name for name, kind in KINDS.items() if (kind.request or kind.annullable) and name not in _NOT_PLAY]
    acted = Entry.objects.filter(game=game, number__gt=closed.number, kind__in=(*play, "fight", "annulment")).exists()
    return None if acted or moved.exists() else int(_day_of(closed))


@command(Game, masters=True, system="gominolas")
def reopen_day(recorder: Recorder, game: Game, day: int) -> Entry:
    """Put every balance back as it was, and the counts back in their boxes. Ended fights and cancelled play stay so."""
    closed, today = current_day.closings(game).last(), current_day.today(game)
    if day == today:
        raise AlreadyResolved(_("Day %(day)d is open. Nothing was changed.") % {"day": day})
    if closed is None or day != today - 1:
        raise bad_input(_("Only the last closed day can be reopened."))
    if reopenable(game) is None:
        message = _(
            "Someone has acted, or a balance has changed, since day %(day)d closed, so it cannot be reopened. "
            "Correct what is wrong on each character's page."
        )
        raise Refusal("next_day_begun", message=message % {"day": day})
    entry = _reverse(recorder, closed)
    _reverse(recorder, game.entries.filter(kind=DAY_RECOUNT.name, number__lt=closed.number).latest("number"))
    facts = DAY_CLOSED.facts(closed)
    cast = set(Character.objects.filter(game=game).values_list("id", flat=True))
    lines = [BagResult(**each) for each in facts["bags"] if each["character"] in cast]
    _restore_counts(recorder, facts, lines)
    if replaced := facts.get("replaced"):
        bag_filling.save_filling(game, Filling(Fraction(replaced["ratio"]), replaced["base"]))
        before = {each.character: replaced["castings"].get(each.character, (None, True)) for each in lines}
        castings = (
            Casting(character_id=who, pequis=pequis, bag_given=given) for who, (pequis, given) in before.items()
        )
        rosters.save_castings(castings, "pequis", "bag_given")
    return entry


def _reverse(recorder: Recorder, undone: Entry) -> Entry:
    """Annul one of a closing's entries, and undo what it moved in the ledger."""
    entry = recorder.append(DAY_REOPENED, DayFacts(day=_day_of(undone)), annuls=undone)
    changes: dict[str, dict[str, int]] = defaultdict(dict)
    for who, kind, change in undone.movements.values_list("character_id", "kind", "change"):
        changes[kind][who] = -change
    for kind, by_character in changes.items():
        bulk_ledger.add_all(recorder, entry, kind, by_character)
        # Delete any counter that the closing created.
        in_use = current_day.movements(recorder.game).filter(kind=kind).values("character")
        Balance.objects.filter(character__game=recorder.game, kind=kind).exclude(character__in=in_use).delete()
    return entry


def _restore_counts(recorder: Recorder, facts: ClosingFacts, lines: list[BagResult]) -> None:
    """Put a closed day's figures back in the boxes, leaving empty those that the defaults would give."""
    figures: day_counts.Figures = {
        ("ratio", ""): Fraction(facts["ratio"]),
        ("base", ""): facts["base"],
        ("heal", ""): facts["healed"],
    }
    bags = day_plan.bags(recorder.viewer)
    dead = {each.character.id for each in bags if each.dead}
    awarded = {each.character.id: each.pequis for each in bags}
    for each in lines:
        outright = each.bag_given and (each.bag or each.character not in dead)
        figures["left", each.character] = each.left if each.counted else None
        figures["pequis", each.character] = None if each.pequis == awarded.get(each.character) else each.pequis
        figures["bag", each.character] = each.bag if outright else None
    day_counts.store_figures(recorder, facts["day"], figures)
