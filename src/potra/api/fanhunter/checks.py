"""Fanhunter's checks and contests."""

from typing import Any, Literal

from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import (
    NOTHING,
    Addressed,
    Body,
    Call,
    Named,
    Nothing,
    Written,
    caller,
    find,
    view_as_written,
)
from potra.api.deadlines import Timed
from potra.api.fanhunter.real_dice import WithFaces
from potra.fanhunter import Adjustments, odds
from potra.table.core.command import CommandResult
from potra.table.core.errors import bad_input
from potra.table.core.turns import must_be, must_be_pending
from potra.table.fanhunter import check_odds, checks, contests, standing_orders, volunteering
from potra.table.models import Character, Entry
from potra.table.reads.entries import view_entry

router = Router(tags=["fanhunter"])


class Adjusted(Body):
    trait: str
    divide: int = Field(1, description="Divides the trait, rounding down.")
    modifier: int = Field(0, description="Dice added or taken away. It is also what helpers add.")
    divide_total: int = 1
    plain: bool = Field(False, description="Every face counts once.")

    @property
    def adjustments(self) -> Adjustments:
        """The adjustments, as the rules take them."""
        return Adjustments(self.divide, self.modifier, self.divide_total, self.plain)


class CheckIn(Adjusted, Addressed, Timed):
    character: str | None = None
    characters: list[str] | None = Field(None, description="Instead of `character`: each gets a check of their own.")
    difficulty: int | str = Field(description="A number from 1, or one of the six names.")
    hide_difficulty: bool = False
    helpers: list[str] = Field([], description="Ids of those who help *en peña*.")
    reason: str = ""
    success_text: str = Field("", description="In post markup. It comes out with the roll, if that succeeds.")
    failure_text: str = ""
    unseen: bool = Field(False, description="The master rolls at once, with no potra, and no player learns of it.")


class Asked(Written):
    character: Named
    resolved_by: str | None = Field(description="The roll, if it was made unseen.")
    trait: str
    difficulty: int | None
    fails_automatically: bool | None = Field(description="As the sheet stood when it was asked for.")
    hint: str | None = Field(description="A trait with a close name, when the sheet lacks the one asked for.")


class CheckOut(Asked):
    checks: list[Asked] = Field(description="One for each character. The other keys are those of the first.")


class PotraIn(Body):
    luck: int = Field(0, description="Left out by a master standing in, it is what the standing order allows.")

    @property
    def luck_if_given(self) -> int | None:
        """The potra, or None if the body left it out."""
        return self.luck if "luck" in self.model_fields_set else None


class RollIn(PotraIn, WithFaces):
    pass


class RollOut(Written):
    outcome: str
    dice: list[list[int]]
    total: int | None
    difficulty: int | None
    luck_spent: int | None
    luck_left: int | None
    by_master: bool
    real_dice: bool
    outcome_text: str | None = Field(description="What the master wrote for this outcome.")


class VolunteerIn(Addressed, WithFaces):
    trait: str
    luck: int = 0
    reason: str = ""
    text: str = Field("", description="The post that goes with it, if any.")
    notes: str = ""
    pictures: list[str] = Field([], description="As for a post.")
    seen: str | None = Field(None, description="As for a post.")
    character: str | None = Field(None, description="By default a player's own character.")
    real_dice: bool = Field(False, description="With no `faces`, it is an `announced_roll` that waits for them.")


class VolunteeredOut(Written):
    trait: str
    dice: list[list[int]]
    total: int | None = Field(description="Null only with `real_dice`, while it waits for its faces.")
    luck_spent: int | None
    luck_left: int | None
    real_dice: bool
    post: str | None = Field(description="The id of the post that went with it.")


class JudgeIn(Body):
    difficulty: int | str
    hide_difficulty: bool = False
    outcome_text: str = Field("", description="What happens, in post markup.")


class StandingOrder(Body):
    luck: int = Field(description="The most potra that a deadline or the master may spend on one roll.")
    keep: int = Field(0, description="They never take the pool below this.")
    in_fight: Literal["dodge", "attack"] | None = Field(None, description="What to do in a round not chosen in time.")


class Outlook(BaseModel):
    dice: int = Field(description="Before potra. 0 is an automatic failure.")
    spendable: int
    by_luck: list[str] | None = Field(description="The chance for each amount of potra. Null if the difficulty is.")


class SideIn(Adjusted):
    character: str
    luck: int | None = Field(None, description="Seals it at once, for a character that nobody plays.")


class ContestIn(Addressed, Timed):
    sides: list[SideIn]
    real_dice: bool = Field(False, description="Every side is asked for its faces, once all have sealed.")
    reason: str = ""


class SealIn(PotraIn):
    character: str | None = Field(None, description="Needed only if the contest waits for several of yours.")
    real_dice: bool = Field(False, description="This side is asked for its faces, once all have sealed.")


class ContestOut(Written):
    round: int
    cast: list[Named] = Field(description="The sides, which `winner` and `totals` follow once it is thrown.")
    outcome: str = Field(description="`pending` until the last side has chosen; then `won`, `tie` or `nobody`.")
    winner: int | None
    totals: list[int | None] | None
    real_dice: bool


NO_LUCK, NO_FACES, NO_SEAL = PotraIn.model_validate({}), RollIn.model_validate({}), SealIn.model_validate({})


def _if_used(body: Body, *keys: str) -> dict[str, Any]:
    """Return those arguments unless they have their defaults, so that other calls keep their idempotency hash."""
    return body.model_dump(include=set(keys), exclude_defaults=True)


def _contest_out(done: CommandResult[Entry]) -> dict[str, object]:
    """Return a contest with its result's keys at the top, as `ContestOut` has them."""
    view = view_as_written(done)
    contest = contests.CONTEST.details(view)
    result = contest["result"]
    cast = [side["character"] for side in (result or contest)["sides"]]
    return {**view, "outcome": "pending", "winner": None, "totals": None, **(result or {}), "cast": cast}


@router.post("/scenes/{id}/checks", response=CheckOut)
def ask_check(request: Call, id: str, body: CheckIn) -> Any:
    """Ask one character for a check, or several for the same one."""
    if (body.character is None) == (body.characters is None):
        raise bad_input(_("Say who rolls with either “character” or “characters”."))
    who = body.character if body.character is not None else body.characters or []
    terms = body.model_dump(exclude={"character", "characters", "divide", "modifier", "divide_total", "plain"})
    asked = checks.checks_asked(checks.ask_check(caller(request), id, who, adjustments=body.adjustments, **terms))
    return {**asked[0], "checks": asked}


@router.get("/checks/{id}/odds", response=Outlook)
def check_outlook(request: Call, id: str) -> Any:
    """What a pending check would throw, and what potra would buy. For its player and the masters."""
    viewer, check = find(request, Entry, id)
    must_be(check, checks.CHECK.name)
    found = check_odds.odds_for(viewer, view_entry(check, viewer))
    must_be_pending(check)
    return {
        "dice": found.terms.dice,
        "spendable": found.terms.spendable,
        "by_luck": found.by_luck and [odds.as_text(each) for each in found.by_luck],
    }


@router.post("/checks/{id}/roll", response=RollOut)
def roll_check(request: Call, id: str, body: RollIn = NO_FACES) -> Any:
    """A master may roll for a player: within their standing order, or with real dice allowed, with any potra."""
    return view_as_written(checks.roll_check(caller(request), id, body.luck_if_given, **_if_used(body, "faces")))


@router.post("/checks/{id}/seal", response=Written)
def fix_luck(request: Call, id: str, body: PotraIn = NO_LUCK) -> Any:
    """Fix the potra before real dice are thrown. Rolling with any other amount is then 409 `luck_fixed`."""
    return view_as_written(checks.fix_luck(caller(request), id, body.luck_if_given))


@router.post("/scenes/{id}/volunteered-rolls", response=VolunteeredOut)
def volunteer_roll(request: Call, id: str, body: VolunteerIn) -> Any:
    """Roll without being asked, with or without a post. It then waits for the master to judge it."""
    terms = body.model_dump(exclude={"faces", "real_dice"}) | _if_used(body, "faces", "real_dice")
    unthrown: dict[str, Any] = {"dice": [], "total": None, "luck_spent": None, "luck_left": None, "real_dice": True}
    return {**unthrown, **view_as_written(volunteering.volunteer_roll(caller(request), id, **terms))}


@router.post("/volunteered-rolls/{id}/judge", response=RollOut)
def judge_roll(request: Call, id: str, body: JudgeIn) -> Any:
    """The master gives the difficulty. To refuse the roll and give back its potra, cancel it."""
    return view_as_written(volunteering.judge(caller(request), id, **body.model_dump()))


@router.get("/characters/{id}/standing-order", response=StandingOrder)
def get_standing_order(request: Call, id: str) -> Any:
    """For its player and the masters."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system("fanhunter")
    return vars(standing_orders.order_of(viewer, character))


@router.post("/characters/{id}/standing-order", response=StandingOrder)
def give_standing_order(request: Call, id: str, body: StandingOrder) -> Any:
    """Only the character's own player can. It lapses if the character passes to another seat."""
    done = standing_orders.give_order(caller(request), id, **body.model_dump())
    return vars(standing_orders.order_of(done.viewer, done.value)) | body.model_dump(exclude_none=True)


@router.post("/scenes/{id}/contests", response=ContestOut)
def call_contest(request: Call, id: str, body: ContestIn) -> Any:
    entrants = [contests.Entrant(side.character, side.trait, side.adjustments, side.luck) for side in body.sides]
    terms = body.model_dump(exclude={"sides", "real_dice"}) | _if_used(body, "real_dice")
    return _contest_out(contests.call_contest(caller(request), id, entrants, **terms))


@router.post("/contests/{id}/seal", response=ContestOut)
def seal_luck(request: Call, id: str, body: SealIn = NO_SEAL) -> Any:
    """Commit potra unseen. The dice are thrown when the last side has."""
    terms = {"character": body.character, **_if_used(body, "real_dice")}
    return _contest_out(contests.seal_luck(caller(request), id, body.luck_if_given, **terms))


@router.post("/contests/{id}/again", response=ContestOut)
def another_round(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """After a tie, a new contest between those who tied."""
    return _contest_out(contests.another_round(caller(request), id))
