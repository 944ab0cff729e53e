"""Gominolas actions, attacks and defences."""

from typing import Any, Literal

from ninja import Query, Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Addressed, Body, Call, caller, find, view_as_written
from potra.gominolas import Kind
from potra.table.core.entry_kind import EntryView
from potra.table.gominolas import action_totals, actions
from potra.table.models import Character

router = Router(tags=["gominolas"])


class EffortIn(Body):
    characteristic: str | None = None
    skill: str | None = None
    modifiers: list[str | int] = Field([], description="Names of modifiers on the sheet, or bare numbers.")
    eat: int = 0
    obligatory: int | None = Field(None, description="For masters: the cost that replaces the sheet's marks.")
    left: int | None = Field(None, description="The bag as just counted, before eating. A change is a recount.")
    shown: int | None = Field(
        None,
        description="The count that you showed. If `left` equals it, nothing is recounted, however old it is. "
        "Otherwise, 409 `bag_changed` if the bag has changed since.",
    )

    def effort(self, weapon: str | None = None) -> action_totals.Effort:
        """Return the effort that the body describes."""
        return action_totals.Effort(
            self.characteristic,
            self.skill,
            tuple(self.modifiers),
            weapon,
            self.eat,
            self.obligatory,
            self.left,
            self.shown,
        )


class MoveIn(EffortIn):
    move: Literal["act", "attack"] = "act"
    weapon: str | None = None
    target: str | None = Field(None, description="The character that it is aimed at, who then answers it.")
    reason: str = ""


class ActionIn(MoveIn, Addressed):
    character: str


class VerdictIn(Body):
    difficulty: int


class ActionOut(BaseModel):
    id: str = Field(description="The action's.")
    outcome: str
    total: int | None
    obligatory: int | None
    bonus: int | None
    bag_left: int | None
    difficulty: int | None
    category: int | None
    damage: int | None
    defence: dict[str, Any] | None
    hint: str | None = Field(description="A trait with a close name, when the sheet lacks one that was named.")


class AllowanceIn(BaseModel):
    move: Literal["act", "attack", "defend"] = "act"
    characteristic: str | None = None
    skill: str | None = None


class AllowanceOut(BaseModel):
    least: int
    most: int
    obligatory: int


BARE = EffortIn.model_validate({})


def _under_action_id(verdict: EntryView) -> dict[str, Any]:
    return {**verdict, "id": verdict["request"]}


@router.get("/characters/{id}/allowance", response=AllowanceOut)
def allowance(request: Call, id: str, asked: Query[AllowanceIn]) -> Any:
    """How many sweets the character must and may eat."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system("gominolas")
    effort = action_totals.Effort(asked.characteristic, asked.skill)
    allowed = action_totals.prepare(viewer, character, Kind(asked.move), effort).allowance
    return {"least": allowed.least, "most": allowed.most, "obligatory": allowed.obligatory}


@router.post("/scenes/{id}/actions", response=ActionOut)
def act(request: Call, id: str, body: ActionIn) -> Any:
    """Fix a total and eat its sweets. The difficulty comes afterwards."""
    done = actions.act(
        caller(request),
        id,
        body.character,
        body.effort(body.weapon),
        attack=body.move == "attack",
        target=body.target,
        reason=body.reason,
        recipients=body.recipients,
    )
    return view_as_written(done)


@router.post("/actions/{id}/verdict", response=ActionOut)
def give_verdict(request: Call, id: str, body: VerdictIn) -> Any:
    """By the master, or by the character that it is aimed at."""
    return _under_action_id(view_as_written(actions.give_verdict(caller(request), id, body.difficulty)))


@router.post("/actions/{id}/defence", response=ActionOut)
def defend(request: Call, id: str, body: EffortIn = BARE) -> Any:
    """The target of an attack defends, unseen and with no cap. The defence's total is the difficulty."""
    return _under_action_id(view_as_written(actions.defend(caller(request), id, body.effort())))
