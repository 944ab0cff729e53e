"""Fanhunter's round tracker, and the house suggestions."""

from datetime import datetime
from typing import Any, Literal

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import NOTHING, Body, Call, Named, Nothing, caller, find
from potra.api.deadlines import Timed
from potra.fanhunter import ATTRIBUTES, house
from potra.table.core.command import CommandResult
from potra.table.fanhunter import fight_views, rounds
from potra.table.models import Character, Scene
from potra.table.systems.registry import FANHUNTER

router = Router(tags=["fanhunter"])


class ChoiceOut(BaseModel):
    action: str
    target: str | None
    weapon: str | None
    range: str
    luck: int
    recipients: list[str] | None
    real_dice: bool


class InOrder(BaseModel):
    character: Named
    group: Named | None
    npc: bool
    reflejos: int | None = Field(description="Null except for its player and the masters.")
    acting: bool
    condition: Literal["unhurt", "hurt", "out"]
    pupas: int | None = Field(description="Null except for its player and the masters.")
    full_pupas: int | None = Field(description="Likewise, and null if the sheet states no total.")
    sealed: bool | None = Field(description="Whether they have chosen. Null turn by turn.")
    needs_ruling: bool | None = Field(description="For the masters: a player's character has no pupas left.")
    last_choice: ChoiceOut | None = Field(description="To offer again. For its player and the masters.")


class Rounds(BaseModel):
    round: int
    order: list[InOrder]
    acting: Named = Field(description="In a declared round, only the first in the order.")
    since: datetime = Field(description="When this turn began.")
    yours: bool
    declared: bool
    request: str | None = Field(description="The entry of the declared round that is open.")
    deadline_in: int | None = Field(description="The seconds that each declared round waits.")


class RoundsOut(BaseModel):
    fight: Rounds | None = Field(description="As it stands now. Null when the scene has none.")


class PaceIn(Timed):
    declared: bool = Field(description="True: everyone chooses at once. False: turn by turn.")


class RoundsIn(Timed):
    characters: list[str]
    declared: bool = Field(False, description="Everyone chooses at once, and `deadline_in` is for each round.")
    by_reflejos: bool = Field(True, description="The house suggestion. False keeps the order given.")


class ActingOrderIn(Body):
    characters: list[str] = Field(description="Everyone who is to be in the fight, in order.")
    by_reflejos: bool = False
    acting: str | None = Field(None, description="Hands that character the turn.")


class JoiningIn(Body):
    characters: list[str]


class ResolvingIn(Body):
    round: int | None = Field(None, description="`already_resolved` if the fight is in another.")


class TurnEndingIn(Body):
    character: str | None = Field(None, description="Whose turn is ending: `already_resolved` if it has passed.")
    round: int | None = None


class Suggestions(BaseModel):
    melee: dict[str, int] = Field(description="The difficulty of hitting this character with Combate, by weapon.")
    shooting: dict[str, int] = Field(description="The difficulty of a shot with Disparo, by range.")
    innate: dict[str, int] = Field(description="The level of an innate skill, by its attribute.")
    starting_pool: int


THIS_ROUND = ResolvingIn(round=None)
THIS_TURN = TurnEndingIn(character=None, round=None)


def _fight_out(done: CommandResult[Scene]) -> Any:
    return {"fight": fight_views.view_fight(done.viewer, done.value)}


@router.get("/scenes/{id}/rounds", response=RoundsOut)
def get_rounds(request: Call, id: str) -> Any:
    return {"fight": fight_views.view_fight(*find(request, Scene, id))}


@router.post("/scenes/{id}/rounds", response=RoundsOut)
def start_rounds(request: Call, id: str, body: RoundsIn) -> Any:
    """The master starts a fight."""
    return _fight_out(rounds.start_rounds(caller(request), id, **body.model_dump()))


@router.post("/scenes/{id}/rounds/next", response=RoundsOut)
def next_in_round(request: Call, id: str, body: TurnEndingIn = THIS_TURN) -> Any:
    """The acting character's player, or the master, ends the turn. After the last comes a new round."""
    return _fight_out(rounds.next_turn(caller(request), id, **body.model_dump()))


@router.post("/scenes/{id}/rounds/order", response=RoundsOut)
def arrange_rounds(request: Call, id: str, body: ActingOrderIn) -> Any:
    """The master changes the order, or who is in it."""
    return _fight_out(rounds.arrange(caller(request), id, **body.model_dump()))


@router.post("/scenes/{id}/rounds/join", response=RoundsOut)
def join_rounds(request: Call, id: str, body: JoiningIn) -> Any:
    """The master adds fighters, each at the place that their Reflejos gives."""
    return _fight_out(rounds.join(caller(request), id, body.characters))


@router.post("/scenes/{id}/rounds/pace", response=RoundsOut)
def set_pace(request: Call, id: str, body: PaceIn) -> Any:
    """The master changes between declared rounds and turn by turn, or sets the deadline of every round."""
    return _fight_out(rounds.set_pace(caller(request), id, **body.model_dump()))


@router.post("/scenes/{id}/rounds/resolve", response=RoundsOut)
def resolve_round(request: Call, id: str, body: ResolvingIn = THIS_ROUND) -> Any:
    """The master resolves a declared round now. Whoever has not chosen follows their standing order."""
    return _fight_out(rounds.resolve_now(caller(request), id, round=body.round))


@router.post("/scenes/{id}/rounds/end", response=RoundsOut)
def end_rounds(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    return _fight_out(rounds.end_rounds(caller(request), id))


@router.get("/characters/{id}/suggestions", response=Suggestions)
def house_suggestions(request: Call, id: str) -> Any:
    """House rules, which bind nobody, worked out from a sheet. For its player and the masters."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system("fanhunter")
    viewer.must_see_sheet(character.id)
    sheet = FANHUNTER.sheet_of(character)
    return {
        "melee": {weapon: house.melee(sheet, weapon) for weapon in house.WEAPONS},
        "shooting": dict(house.RANGES),
        "innate": {name: house.innate_level(sheet.level(name)) for name in ATTRIBUTES},
        "starting_pool": house.starting_pool(sheet),
    }
