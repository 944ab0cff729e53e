"""What the console and the players' cards read on the day, and the recounts made from them.

Live play belongs to no scene: each entry is for the characters in it, and for the masters.
"""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra.gominolas import Fighter
from potra.names import alphabetical, fold
from potra.table.core import bulk_ledger
from potra.table.core.command import command
from potra.table.core.entry_kind import KINDS, EntryView
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.gominolas import current_day, knockouts, vitals
from potra.table.gominolas.fight_kinds import visible_condition
from potra.table.gominolas.fight_state import Standing, fight_of, open_fights, record_of, standing_of
from potra.table.gominolas.fights import may_flee
from potra.table.gominolas.rosters import in_the_cast
from potra.table.models import Character, Entry
from potra.table.models.record import HIT_POINTS, SWEETS
from potra.table.reads import timeline
from potra.table.reads.entries import view_entries
from potra.table.reads.player_names import meant_for
from potra.table.reads.timeline import Page

PAGE = 20
REQUESTS = ("action", "opposition", "ruling", "strike", "bidding")


def player_of(character: Character) -> str:
    """Whoever sits at the character, or else whom the roster or its sheet names."""
    return character.seat.name if character.seat else meant_for(character)


def search(viewer: Viewer, typed: str) -> list[Character]:
    """By a few letters of the character's name or its player's: beginnings of words first."""
    viewer.must_be_master()
    wanted = fold(typed)

    def rank(character: Character) -> int | None:
        name, player = character.name, player_of(character)
        tests = (
            fold(name).startswith(wanted),
            any(fold(word).startswith(wanted) for word in name.split()),
            any(fold(word).startswith(wanted) for word in (player, *player.split())),
            wanted in fold(name),
        )
        return tests.index(True) if any(tests) else None

    ranked = ((rank(each), each) for each in in_the_cast(viewer).select_related("seat", "casting"))
    found = [(place, alphabetical(each.name), each) for place, each in ranked if place is not None]
    return [each for _place, _name, each in sorted(found, key=lambda row: row[:2])]


def pending(viewer: Viewer) -> list[EntryView]:
    """What waits for someone in play, oldest first."""
    return [each for each in timeline.pending(viewer) if each["kind"] in REQUESTS]


def results(viewer: Viewer) -> QuerySet[Entry]:
    """All that was settled outside the scenes, newest first."""
    kinds = [name for name, kind in KINDS.items() if kind.annullable and not kind.request]
    return viewer.entries().filter(scene=None, kind__in=kinds).order_by("-number")


def recent(viewer: Viewer, character: Character | None = None, before: str | None = None, size: int = PAGE) -> Page:
    """A page of `results`, newest first: everyone's, or those that one character had a part in."""
    found = results(viewer)
    if character:
        viewer.must_see_sheet(character.id)
        found = found.filter(recipients__character=character)
    if before:
        try:
            found = found.filter(number__lt=viewer.get(Entry, before).number)
        except NotFound:
            raise bad_input(_("“before” must be the cursor that the previous page gave.")) from None
    newest = list(found[: size + 1])
    return Page(view_entries(newest[:size], viewer), newest[size - 1].id if len(newest) > size else None)


def ties(viewer: Viewer) -> list[EntryView]:
    """Today's recent opposed actions that are tied still."""
    unbroken = viewer.entries().filter(kind="opposed", answers__sequel=None, answers__annulment=None)
    unbroken = unbroken.filter(number__gt=current_day.last_closing(viewer.game))
    return view_entries([each for each in unbroken.order_by("-number")[:PAGE] if not each.facts["winner"]], viewer)


def fights(viewer: Viewer) -> list[EntryView]:
    """The open fights: all for a master, and for a player their own."""
    seen = viewer.among(list(open_fights(viewer.game).values_list("id", flat=True)))
    found = [see_fight(viewer, standing_of(each)) for each in sorted(seen, key=lambda each: each.number)]
    return [each for each in found if viewer.is_master or any(who["yours"] for who in each["fighters"])]


def see_fight(viewer: Viewer, standing: Standing) -> EntryView:
    """The fighters come in this turn's order, and after them those who have no go in it."""
    fight, over = standing.fight, standing.ended
    places = {key: place for place, tied in enumerate(fight.order, 1) for key in tied}
    up = () if over else fight.up

    def named(key: str | None) -> dict[str, str] | None:
        return {"id": key, "name": standing.characters[key].name} if key else None

    def shown(fighter: Fighter) -> EntryView:
        key, knows = fighter.key, viewer.can_see_sheet(fighter.key)
        return {
            **(named(key) or {}),
            "yours": viewer.controls(standing.characters[key]),
            "place": places.get(key),
            "up": key in up,
            "gone": fighter.gone,
            "target": named(fighter.target),
            "surprise": fighter.surprise,
            "may_flee": may_flee(standing, key),
            "condition": visible_condition(fighter.health.condition.value, knows),
            "initiative": fighter.initiative if knows else None,
            "hit_points": fighter.health.points if knows else None,
        }

    fighters = sorted(fight.fighters, key=lambda each: places.get(each.key, len(places) + 1))
    return {
        "id": standing.entry.id,
        "text": standing.entry.content.text,
        "ended": over,
        "turn": fight.turn,
        "opening": fight.opening is not None,
        "tied": len(up) > 1,
        "turn_over": not over and not up,
        "decided": fight.decided,
        "may_bid": fight.may_bid and not (over or fight.decided or standing.pending),
        "pending": standing.pending.id if standing.pending else None,
        "owed": not over and _owed(viewer, standing),
        # A fight that is over is no window on how they have fared since.
        "fighters": [] if over else [shown(each) for each in fighters],
    }


def _owed(viewer: Viewer, standing: Standing) -> bool:
    """Whether the fight is waiting for this viewer."""
    awaited, fight = standing.fight.up, standing.fight
    if standing.pending:
        awaited = tuple(str(turn.character_id) for turn in standing.pending.turns.all() if turn.sealed is None)
    elif len(awaited) > 1 or fight.decided:
        return viewer.is_master
    elif not awaited:
        return True
    return any(viewer.controls(standing.characters[key]) for key in awaited)


def story_of(viewer: Viewer, fight: Entry, size: int = 50) -> list[EntryView]:
    """The fight's latest blows, bids and steps, newest first."""
    told = record_of(fight, viewer.entries()).filter(kind__in=("blow", "bids", "fight_step"))
    return view_entries(list(told.reverse()[:size]), viewer)


@command(Character, system="gominolas")
def recount(
    recorder: Recorder, character: Character, kind: str, amount: int, *, reason: str = "", shown: int | None = None
) -> Entry:
    """A player may count their own bag. Hit points, and so healing, and luck sweets are the masters' to state.

    `shown` is the amount that the caller was looking at: if it has changed since, the recount is refused.
    """
    recorder.viewer.must_see_sheet(character.id)
    if kind != SWEETS:
        recorder.viewer.must_be_master()
    bulk_ledger.must_be_as_shown(kind, shown, vitals.of(character).amounts[kind], amount)
    if kind == HIT_POINTS:
        full = vitals.of(character).health.full
        if amount > full:
            raise bad_input(
                _("%(name)s has %(full)d hit points when unhurt, and cannot have more.")
                % {"name": character.name, "full": full}
            )
        if standing := fight_of(character):
            recorder.notify_entry(standing.entry)
    entry = vitals.state(recorder, character, kind, amount, reason)
    knockouts.stop_waiting_for(recorder, character)
    return entry
