"""A fight as one viewer may see it."""

from typing import TypedDict

from potra.gominolas import Fighter
from potra.table.core.entry_kind import EntryView, Named, only_if
from potra.table.core.viewer import Viewer
from potra.table.gominolas import vitals
from potra.table.gominolas.fight_state import HISTORY_KINDS, FightState, entries_of, open_fights, state_of
from potra.table.gominolas.fights import may_flee
from potra.table.models import Entry
from potra.table.reads.entries import view_entries


class FighterView(Named):
    """A fighter in this turn. Equal places are tied, and one with no place has no go."""

    yours: bool
    place: int | None
    up: bool
    gone: bool
    target: Named | None
    surprise: bool
    may_flee: bool
    condition: str | None
    initiative: int | None
    hit_points: int | None


class FightView(TypedDict):
    """A fight at present. `pending` is the id of the request that it waits for, and `owed` that it waits for you."""

    id: str
    text: str
    ended: bool
    turn: int
    opening: bool
    tied: bool
    turn_over: bool
    decided: bool
    may_bid: bool
    pending: str | None
    owed: bool
    fighters: list[FighterView]


def view_open(viewer: Viewer) -> list[FightView]:
    """Return the open fights: all for a master, and for a player their own."""
    visible = viewer.among(list(open_fights(viewer.game).values_list("id", flat=True)))
    found = [view_fight(viewer, state_of(each)) for each in sorted(visible, key=lambda each: each.number)]
    return [each for each in found if viewer.is_master or any(who["yours"] for who in each["fighters"])]


def view_fight(viewer: Viewer, state: FightState) -> FightView:
    """Return a fight, with its fighters in this turn's order and then those who have no go in it."""
    fight, over = state.fight, state.ended
    places = {key: place for place, tied in enumerate(fight.order, 1) for key in tied}
    up = () if over else fight.up

    def named(key: str) -> Named:
        return {"id": key, "name": state.characters[key].name}

    def view_fighter(fighter: Fighter) -> FighterView:
        key, sees_sheet = fighter.key, viewer.can_see_sheet(fighter.key)
        return {
            **named(key),
            "yours": viewer.controls(state.characters[key]),
            "place": places.get(key),
            "up": key in up,
            "gone": fighter.gone,
            "target": named(fighter.target) if fighter.target else None,
            "surprise": fighter.surprise,
            "may_flee": may_flee(state, key),
            "condition": vitals.visible_condition(fighter.health.condition.value, sees_sheet),
            "initiative": only_if(sees_sheet, fighter.initiative),
            "hit_points": only_if(sees_sheet, fighter.health.points),
        }

    fighters = sorted(fight.fighters, key=lambda each: places.get(each.key, len(places) + 1))
    return {
        "id": state.entry.id,
        "text": state.entry.content.text,
        "ended": over,
        "turn": fight.turn,
        "opening": fight.opening is not None,
        "tied": len(up) > 1,
        "turn_over": not over and not up,
        "decided": fight.decided,
        "may_bid": fight.may_bid and not (over or fight.decided or state.pending),
        "pending": state.pending.id if state.pending else None,
        "owed": not over and _waits_for(viewer, state),
        # A finished fight must not reveal how its fighters have fared since.
        "fighters": [] if over else [view_fighter(each) for each in fighters],
    }


def _waits_for(viewer: Viewer, state: FightState) -> bool:
    """Return whether the fight is waiting for this viewer."""
    awaited, fight = state.fight.up, state.fight
    if state.pending:
        awaited = tuple(str(turn.character_id) for turn in state.pending.turns.all() if turn.sealed is None)
    elif len(awaited) > 1 or fight.decided:
        return viewer.is_master
    elif not awaited:
        return True
    return any(viewer.controls(state.characters[key]) for key in awaited)


def history(viewer: Viewer, fight: Entry, size: int = 50) -> list[EntryView]:
    """Return the fight's latest blows, bids and steps, newest first."""
    entries = entries_of(fight, viewer.entries()).filter(kind__in=HISTORY_KINDS)
    return view_entries(list(entries.reverse()[:size]), viewer)
