"""Game days: saving the counts, closing the day and reopening it."""

from datetime import datetime
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import NOTHING, Body, Call, Named, Nothing, caller, find, view_as_written
from potra.api.gominolas.organising import organiser
from potra.formats.roster import read_ratio
from potra.table.core.errors import bad_input
from potra.table.core.viewer import Viewer
from potra.table.gominolas import current_day, day_closing, day_counts, day_plan, day_reopening, day_summary
from potra.table.gominolas.bag_filling import Filling
from potra.table.gominolas.day_counts import BOXES, TERMS, Count, Figures
from potra.table.gominolas.day_summary import Summary
from potra.table.models import Game

router = Router(tags=["gominolas: organising"])


class Boxes(Body):
    left: int | None = Field(None, description="Sweets counted in the bag. By default, the stored count.")
    pequis: int | None = Field(None, description="For the whole day, with any awarded during it. By default, those.")
    bag: int | None = Field(None, description="The next bag outright, in place of base + pequis × ratio.")


class CountIn(Boxes):
    character: str


class SavedCountIn(CountIn):
    """A key that is absent stays as it is, and null empties it."""

    was: Boxes | None = Field(None, description="What you last read: 409 `edit_conflict` if one that you set differs.")
    shown: int | None = Field(None, description="The `stored` bag that you last read, checked likewise for `left`.")


class TermsIn(Body):
    ratio: str | float | None = Field(None, description="Sweets per pequi: 1.5, `1,5` or `3/2`. By default as saved.")
    base: int | None = Field(None, description="Sweets in each bag before its pequis. By default as saved.")
    heal: bool | None = Field(None, description="Give the living all their hit points back. By default as saved.")

    def figures(self) -> Figures:
        """Return the terms that were given, keyed as `day_counts` keys them."""
        given = {name: getattr(self, name) for name in TERMS if getattr(self, name) is not None}
        if "ratio" in given:
            given["ratio"] = Fraction(read_ratio(str(self.ratio)))
        return {(name, ""): value for name, value in given.items()}


class CountsIn(TermsIn):
    day: int = Field(description="The number of the day being counted.")
    bags: list[SavedCountIn] = []
    was: TermsIn | None = Field(None, description="The terms that you last read, checked as for a bag.")


class ClosingIn(TermsIn):
    day: int = Field(description="The number of the day being closed, so that a repeat cannot close the next.")
    bags: list[CountIn] = Field([], description="Figures to use in place of the saved ones.")
    version: int | None = Field(None, description="From the counts: 409 `edit_conflict` if the outcome has changed.")


class BagOut(BaseModel):
    character: Named
    had: int
    ate: int
    left: int
    counted: bool
    pequis: int
    bag: int = Field(description="The next day's.")
    luck_sweets: int


class CountOut(BagOut):
    """What closing would make of one bag, with what was eaten or awarded since its count was saved."""

    stored: int
    saved: Boxes


class CountsOut(BaseModel):
    day: int
    ratio: str
    base: int
    heal: bool
    bags: list[CountOut]
    summary: Summary
    pending: list[str] = Field(description="The requests that closing would cancel.")
    fights: list[str] = Field(description="The fights that it would end.")
    version: int


class DayOut(BaseModel):
    """A player gets their own bags, and null for the rest."""

    day: int
    at: datetime
    ratio: str | None
    base: int | None
    healed: bool | None
    bags: list[BagOut]
    summary: Summary | None


class DaysOut(BaseModel):
    today: int
    days: list[DayOut] = Field(description="The closed ones, newest first.")
    reopenable: int | None = Field(description="The day that can still be reopened. Null for a player.")


class ReopenedOut(BaseModel):
    day: int


def _must_name_each_once(characters: list[str]) -> None:
    if len(set(characters)) < len(characters):
        raise bad_input(_("A character is in “bags” twice."))


def _counts(viewer: Viewer) -> dict[str, Any]:
    plan = day_plan.plan_closing(viewer)
    saved = day_counts.saved(viewer.game, plan.day)
    views = day_summary.view_bags(plan.lines, {each.character.id: each.character.name for each in plan.bags})
    return {
        **{name: getattr(plan, name) for name in ("day", "heal", "pending", "fights", "version")},
        "ratio": str(plan.filling.ratio),
        "base": plan.filling.base,
        "bags": [
            {**line, "stored": bag.now.bag, "saved": {box: saved.get((box, bag.character.id)) for box in BOXES}}
            for bag, line in zip(plan.bags, views, strict=True)
        ],
        "summary": day_summary.summary(plan.lines, plan.filling.base),
    }


@router.get("/games/{id}/days", response=DaysOut)
def list_days(request: Call, id: str) -> Any:
    """The history of the game's days."""
    viewer, game = find(request, Game, id)
    reopenable = day_reopening.reopenable(game) if viewer.is_master else None
    return {"today": current_day.today(game), "days": day_closing.history(viewer), "reopenable": reopenable}


@router.post("/games/{id}/days", response=DayOut)
def close_day(request: Call, id: str, body: ClosingIn) -> Any:
    """Recount, award pequis, and fill the next bags and luck sweets. It ends fights and cancels what is pending."""
    game = organiser(request, id).game
    _must_name_each_once([each.character for each in body.bags])
    # A day that is not today's is refused by the write, or answered as a repeat.
    kept, heal = day_counts.closing_settings(game, max(0, min(body.day, current_day.today(game))))
    given = body.figures()
    filling = Filling(given.get(("ratio", ""), kept.ratio), given.get(("base", ""), kept.base))
    filling.bag(0)  # refuses a base that is out of range
    counts = {each.character: Count(each.left, each.pequis, each.bag) for each in body.bags}
    terms = {"heal": given.get(("heal", ""), heal), **body.model_dump(include={"version"}, exclude_none=True)}
    return view_as_written(day_closing.close_day(caller(request), id, body.day, counts, filling, **terms))


@router.get("/games/{id}/days/counts", response=CountsOut)
def get_day_counts(request: Call, id: str) -> Any:
    """What the masters have saved towards closing today, and what closing would do."""
    return _counts(organiser(request, id))


@router.post("/games/{id}/days/counts", response=CountsOut)
def save_day_counts(request: Call, id: str, body: CountsIn) -> Any:
    """Save some counts without closing the day, all or none. A repeat is answered with the counts as they are now."""
    organiser(request, id)
    _must_name_each_once([each.character for each in body.bags])
    changes, opened = body.figures(), body.was.figures() if body.was else {}
    for each in body.bags:
        changes |= {(box, each.character): getattr(each, box) for box in BOXES if box in each.model_fields_set}
        if each.was:
            opened |= {(box, each.character): getattr(each.was, box) for box in BOXES}
        if each.shown is not None:
            opened["stored", each.character] = each.shown
    return _counts(day_counts.save_counts(caller(request), id, body.day, [*changes.items()], [*opened.items()]).viewer)


@router.post("/games/{id}/days/{day}/reopen", response=ReopenedOut)
def reopen_day(request: Call, id: str, day: int, body: Nothing = NOTHING) -> Any:
    """Undo the last closing: balances and counts come back. 409 `next_day_begun` once someone has acted."""
    return view_as_written(day_reopening.reopen_day(caller(request), id, day))
