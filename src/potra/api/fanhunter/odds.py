"""Exact odds, which need no token. Each is a fraction in lowest terms, as a string."""

from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, ConfigDict, Field

from potra.fanhunter import DIFFICULTIES, Adjustments, Side, odds

router = Router(tags=["odds"], auth=None)


class CheckQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    level: int
    difficulty: str = Field(description="A number from 1, or one of the six names.")
    luck: int = 0
    pool: int | None = None
    target: str | None = Field(None, examples=["90%"])
    divide: int = 1
    modifier: int = 0
    divide_total: int = 1
    plain: bool = False


class CheckOdds(BaseModel):
    success: str
    by_luck: list[str] = Field(description="For 0 potra up to the pool, stopping at 100.")
    cheapest: int | None = Field(description="The least potra that reaches `target`.")


class ContestOdds(BaseModel):
    win: str
    tie: str
    lose: str


class OddsTable(BaseModel):
    difficulties: list[int]
    table: list[list[str]] = Field(description="A row for each number of dice, from 1.")


@router.get("/odds/check", response=CheckOdds)
def check_odds(request: HttpRequest, asked: Query[CheckQuery]) -> Any:
    adjustments = Adjustments(asked.divide, asked.modifier, asked.divide_total, asked.plain)
    level, difficulty, pool = asked.level, asked.difficulty, asked.pool
    Side(level, asked.luck, pool, adjustments).cost()  # refused just as the roll would be
    return {
        "success": odds.as_text(odds.check(level, difficulty, luck=asked.luck, adjustments=adjustments)),
        "by_luck": list(map(odds.as_text, odds.by_luck(level, difficulty, pool or 0, adjustments=adjustments))),
        "cheapest": odds.cheapest(level, difficulty, pool, asked.target, adjustments=adjustments)
        if asked.target
        else None,
    }


@router.get("/odds/contest", response=ContestOdds)
def contest_odds(request: HttpRequest, dice: int, against: int) -> Any:
    return dict(zip(("win", "tie", "lose"), map(odds.as_text, odds.contest(dice, against)), strict=True))


@router.get("/odds/table", response=OddsTable)
def odds_table(request: HttpRequest, dice: int = 15) -> Any:
    rows = [list(map(odds.as_text, row)) for row in odds.table(dice)]
    return {"difficulties": list(DIFFICULTIES.values()), "table": rows}
