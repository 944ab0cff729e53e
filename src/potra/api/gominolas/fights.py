"""Gominolas fights."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import NOTHING, Body, Call, EntryOut, Named, Nothing, caller, find, view_as_written
from potra.api.gominolas.actions import EffortIn
from potra.api.gominolas.console import ChoiceIn
from potra.table.gominolas import bids, blows, fight_views, fights
from potra.table.gominolas.action_totals import Effort
from potra.table.gominolas.fight_state import state_of
from potra.table.models import Entry, Game

router = Router(tags=["gominolas fights"])


class FighterOut(Named):
    yours: bool
    place: int | None = Field(description="In this turn's order, from 1. Equal places are tied; null has no go.")
    up: bool
    gone: bool
    target: Named | None
    surprise: bool
    may_flee: bool
    condition: str | None = Field(description="Others see only `unconscious` and `dead`.")
    initiative: int | None
    hit_points: int | None


class FightOut(BaseModel):
    id: str
    text: str
    ended: bool
    turn: int
    opening: bool = Field(description="The first turn, which is one against one.")
    tied: bool = Field(description="Several are up, and the master must say who goes first.")
    turn_over: bool
    decided: bool = Field(description="Fewer than two can act.")
    may_bid: bool
    pending: str | None = Field(description="The attack or the bid that it is waiting for.")
    fighters: list[FighterOut]


class FightWithStoryOut(FightOut):
    entries: list[EntryOut] = Field(description="The latest blows, bids and steps, newest first.")


class FightsOut(BaseModel):
    fights: list[FightOut]


class StartIn(Body):
    fighters: list[str] = Field(description="Whoever starts it, their target, and any others.")
    duel: bool = False
    surprise: bool = Field(False, description="The first fighter's first attack gets +1.")
    reason: str = ""


class JoinIn(Body):
    character: str
    surprise: bool = False


class TurnIn(Body):
    turn: int | None = Field(None, description="The turn that you saw. If the fight has moved on, nothing is done.")


class StepIn(TurnIn):
    step: fights.Step
    character: str
    target: str | None = Field(None, description="For `aim`.")


class StrikeIn(EffortIn, TurnIn):
    character: str
    target: str
    weapon: str | None = None
    attackers: int | None = Field(None, description="For masters: how many gang up, in place of the fight's count.")
    target_modifiers: list[str | int] = Field([], description="For masters: what an unconscious target defends with.")


class StrikeChoiceIn(ChoiceIn):
    weapon: str | None = None


class BidIn(Body):
    character: str | None = None
    eat: int = 0
    left: int | None = None
    shown: int | None = None


ANY_TURN = TurnIn(turn=None)


@router.get("/games/{id}/fights", response=FightsOut)
def list_fights(request: Call, id: str) -> Any:
    """The open fights: all for a master, and for a player their own."""
    viewer, _game = find(request, Game, id)
    return {"fights": fight_views.view_open(viewer)}


@router.post("/games/{id}/fights", response=EntryOut)
def start_fight(request: Call, id: str, body: StartIn) -> Any:
    """By a master."""
    return view_as_written(fights.start(caller(request), id, **body.model_dump()))


@router.get("/fights/{id}", response=FightWithStoryOut)
def get_fight(request: Call, id: str) -> Any:
    viewer, entry = find(request, Entry, id)
    return {**fight_views.view_fight(viewer, state_of(entry)), "entries": fight_views.history(viewer, entry)}


@router.post("/fights/{id}/fighters", response=EntryOut)
def join_fight(request: Call, id: str, body: JoinIn) -> Any:
    """A master brings someone in."""
    return view_as_written(fights.join(caller(request), id, **body.model_dump()))


@router.post("/fights/{id}/steps", response=EntryOut)
def take_step(request: Call, id: str, body: StepIn) -> Any:
    """`aim` names a target early, for ganging up; `first` is a master settling a tie; `pass`; `leave` is fleeing."""
    return view_as_written(fights.take_step(caller(request), id, **body.model_dump()))


@router.post("/fights/{id}/strikes", response=EntryOut)
def strike(request: Call, id: str, body: StrikeIn) -> Any:
    """Seal an attack. It waits for the defence, unless the target is unconscious."""
    terms = body.model_dump(include={"character", "target", "attackers", "target_modifiers", "turn"})
    return view_as_written(blows.strike(caller(request), id, effort=body.effort(body.weapon), **terms))


@router.post("/strikes/{id}/choice", response=EntryOut)
def choose_in_strike(request: Call, id: str, body: StrikeChoiceIn) -> Any:
    """Seal the defence, which reveals both and deals the damage. Or the attack again, if a recount undid it."""
    return view_as_written(blows.choose(caller(request), id, body.effort(body.weapon), character=body.character))


@router.post("/fights/{id}/biddings", response=EntryOut)
def call_bidding(request: Call, id: str, body: TurnIn = ANY_TURN) -> Any:
    """Call a secret bid for initiative, as a turn starts."""
    return view_as_written(bids.call(caller(request), id, turn=body.turn))


@router.post("/biddings/{id}/choice", response=EntryOut)
def choose_bid(request: Call, id: str, body: BidIn) -> Any:
    """Seal a bid. With the last, all are revealed and eaten."""
    effort = Effort(eat=body.eat, left=body.left, shown=body.shown)
    return view_as_written(bids.choose(caller(request), id, effort, character=body.character))


@router.post("/biddings/{id}/close", response=EntryOut)
def close_bidding(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """A master reveals the bids now. Whoever has not chosen bids nothing."""
    return view_as_written(bids.close(caller(request), id))


@router.post("/fights/{id}/next-turn", response=EntryOut)
def next_turn(request: Call, id: str, body: TurnIn = ANY_TURN) -> Any:
    """By any fighter once all have gone, or by a master at any time."""
    return view_as_written(fights.next_turn(caller(request), id, turn=body.turn))


@router.post("/fights/{id}/end", response=EntryOut)
def end_fight(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """By a master. Whatever is pending is cancelled, and wounds stay."""
    return view_as_written(fights.end(caller(request), id))
