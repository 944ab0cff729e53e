"""Gominolas on the day: the console and the card, luck sweets and opposed actions."""

from typing import Any, Literal

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, EntryOut, caller, find, view_as_written
from potra.api.gominolas.actions import ActionOut, EffortIn, MoveIn
from potra.table.gominolas import actions, console, luck, opposed, recounts, rulings, vitals
from potra.table.gominolas.fight_state import fight_of
from potra.table.models import Character, Game

router = Router(tags=["gominolas"])


class VitalsOut(BaseModel):
    bag: int
    hit_points: int
    full_hit_points: int
    condition: str = Field(description="`well`, `wounded`, `badly_wounded`, `unconscious` or `dead`.")
    penalty: int
    luck_sweets: int
    fight: str | None = Field(description="The fight that the character is in.")


class PlayOut(BaseModel):
    pending: list[EntryOut] = Field(description="What waits for someone, oldest first.")
    entries: list[EntryOut] = Field(description="What was settled outside the scenes, newest first.")
    before: str | None = Field(description="Pass it as `before` for older entries. Null when there are none.")


class RecountIn(Body):
    resource: Literal["sweets", "hit_points", "luck_sweets"] = "sweets"
    amount: int
    reason: str = ""
    shown: int | None = Field(None, description="The amount that you showed: 409 `edit_conflict` if it has changed.")


class RulingIn(Body):
    difficulty: int | None = None
    obligatory: int | None = Field(None, description="The cost that replaces the sheet's marks. 0 waives it.")
    modifier: int = 0
    reason: str = ""


class LuckIn(Body):
    reason: str = ""
    retry: bool = Field(False, description="The character has already failed at this, so the rules refuse it.")


class OpposeIn(Body):
    rival: str
    reason: str = ""
    one_phone: bool = Field(False, description="Lets the challenger send the rival's choice, copied from paper.")


class ChoiceIn(EffortIn):
    character: str | None = Field(None, description="Needed only if you could choose for either side.")


class OpposedChoiceIn(ChoiceIn):
    luck: bool = Field(False, description="A luck sweet in place of the effort.")


class PaperIn(Body):
    left: int
    characteristic: int = 0
    skill: int = 0
    marks: int = 0
    modifier: int = 0
    eat: int = 0
    luck: bool = False


class WinnerIn(Body):
    winner: str


PLAIN_LUCK = LuckIn.model_validate({})


@router.get("/games/{id}/play", response=PlayOut)
def play(request: Call, id: str, before: str | None = None) -> Any:
    """What the console shows a master, and a card its player."""
    viewer, _game = find(request, Game, id)
    viewer.must_use_system("gominolas")
    page = console.recent(viewer, before=before)
    return {"pending": console.pending(viewer), "entries": page.entries, "before": page.before}


@router.get("/characters/{id}/vitals", response=VitalsOut)
def get_vitals(request: Call, id: str) -> Any:
    """For the character's player and the masters."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system("gominolas")
    viewer.must_see_sheet(character.id)
    now, state = vitals.of(character), fight_of(character)
    return {
        "bag": now.bag,
        "hit_points": now.health.points,
        "full_hit_points": now.health.full,
        "condition": now.health.condition,
        "penalty": now.health.penalty,
        "luck_sweets": now.luck,
        "fight": state.entry.id if state else None,
    }


@router.post("/characters/{id}/actions", response=ActionOut)
def act_live(request: Call, id: str, body: MoveIn) -> Any:
    """An action in no scene, seen only by those in it and the masters. It is answered like any other."""
    effort, attack = body.effort(body.weapon), body.move == "attack"
    return view_as_written(
        actions.act_live(caller(request), id, effort, attack=attack, target=body.target, reason=body.reason)
    )


@router.post("/characters/{id}/recounts", response=EntryOut)
def recount_character(request: Call, id: str, body: RecountIn) -> Any:
    """State a balance outright. A player may count their own bag; the rest, and so healing, is for masters."""
    terms = body.model_dump(include={"reason", "shown"}, exclude_none=True)
    return view_as_written(recounts.recount(caller(request), id, body.resource, body.amount, **terms))


@router.post("/characters/{id}/rulings", response=EntryOut)
def announce(request: Call, id: str, body: RulingIn) -> Any:
    """A master's terms for the character's next effort, or with a difficulty for their next ordinary action."""
    return view_as_written(rulings.announce(caller(request), id, **body.model_dump()))


@router.post("/characters/{id}/luck", response=EntryOut)
def eat_luck(request: Call, id: str, body: LuckIn = PLAIN_LUCK) -> Any:
    """Eat a luck sweet, for a success of category 0."""
    return view_as_written(luck.eat_luck(caller(request), id, **body.model_dump()))


@router.post("/characters/{id}/opposed", response=EntryOut)
def oppose(request: Call, id: str, body: OpposeIn) -> Any:
    """Start an opposed action. Both sides then choose."""
    return view_as_written(opposed.oppose(caller(request), id, **body.model_dump()))


@router.post("/opposed/{id}/choice", response=EntryOut)
def choose_opposed(request: Call, id: str, body: OpposedChoiceIn) -> Any:
    """Seal one side. Its sweets are held, and with the second choice both are revealed and eaten."""
    return view_as_written(opposed.choose(caller(request), id, body.effort(), character=body.character, luck=body.luck))


@router.post("/opposed/{id}/on-paper", response=EntryOut)
def choose_on_paper(request: Call, id: str, body: PaperIn) -> Any:
    """The rival's choice on the challenger's phone, as bare numbers. A luck sweet is taken off, but not the bag's."""
    effort = opposed.PaperEffort(**body.model_dump(exclude={"luck"}))
    return view_as_written(opposed.choose_on_paper(caller(request), id, effort, luck=body.luck))


@router.post("/opposed/{id}/winner", response=EntryOut)
def break_tie(request: Call, id: str, body: WinnerIn) -> Any:
    """The master settles a tie."""
    return view_as_written(opposed.break_tie(caller(request), id, body.winner))
