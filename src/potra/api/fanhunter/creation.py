"""Making a Fanhunter character, and spending its experience."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.characters import Id
from potra.api.common.calls import Body, Call, caller, find
from potra.fanhunter import house
from potra.fanhunter.creation import LUCK_PRICE
from potra.table.fanhunter import budgets, experience, ready_made
from potra.table.models import Character, Game
from potra.table.play import sheets
from potra.table.reads.profiles import profile
from potra.table.systems.registry import FANHUNTER
from potra.wording import explain

router = Router(tags=["characters"])


class BudgetIn(Body):
    attribute_points: int = 0
    skill_points: int = 0
    skills: list[str] = Field([], description="With none, the usual ones are suggested and any will do.")
    pupas: int | None = Field(None, description="Null leaves the total to each sheet.")


class BudgetOut(BaseModel):
    attribute_points: int
    skill_points: int
    skills: list[str]
    suggested_skills: list[str]
    pupas: int | None


class DraftIn(Body):
    sheet: str


class DraftOut(BaseModel):
    attribute_points_left: int
    skill_points_left: int
    starting_pool: int
    warnings: list[str]


class ReadyMadeOut(BaseModel):
    name: str
    description: str
    sheet: str


class Catalogue(BaseModel):
    ready_made: list[ReadyMadeOut]


class NamesIn(Body):
    names: list[str] = Field(max_length=100)


class OfferOut(BaseModel):
    trait: str
    level: int = Field(description="The next one.")
    price: int


class Prices(BaseModel):
    experience: int
    luck_price: int
    offers: list[OfferOut]


class PurchaseIn(Body):
    levels: dict[str, int] = Field({}, max_length=100, description="The level to reach, by the trait's name.")
    luck: int = Field(0, description="Potra dice.")


class Purchase(Id):
    request: str | None = Field(description="For `/sheet-requests/{id}/approve`. Null for a master, who buys at once.")


def _game(request: Call, id: str, *, masters: bool = False) -> Game:
    viewer, game = find(request, Game, id)
    if masters:
        viewer.must_be_master()
    viewer.must_use_system(FANHUNTER.key)
    return game


@router.get("/games/{id}/budget", response=BudgetOut)
def get_budget(request: Call, id: str) -> Any:
    """The points and skills of a new character."""
    budget = budgets.budget_of(_game(request, id))
    return budgets.budget_parts(budget) | {"suggested_skills": budget.suggested_skills}


@router.post("/games/{id}/budget", response=Id)
def set_budget(request: Call, id: str, body: BudgetIn) -> Any:
    """Change the keys that are sent."""
    return budgets.set_budget(caller(request), id, **body.model_dump(exclude_unset=True)).value


@router.post("/games/{id}/budget/check", response=DraftOut)
def check_draft(request: Call, id: str, body: DraftIn) -> Any:
    """Say how a first sheet stands against the budget. It stores nothing."""
    game = _game(request, id)
    reading, budget = FANHUNTER.read(body.sheet), budgets.budget_of(game)
    return {
        "attribute_points_left": budget.attribute_points_left(reading.sheet),
        "skill_points_left": budget.skill_points_left(reading.sheet),
        "starting_pool": house.starting_pool(reading.sheet),
        "warnings": list(map(explain, sheets.first_sheet_warnings(game, reading))),
    }


@router.get("/games/{id}/ready-made", response=Catalogue)
def list_ready_made(request: Call, id: str) -> Any:
    """For a master: the ready-made characters that the game does not have yet."""
    found = ready_made.not_in(_game(request, id, masters=True))
    return {
        "ready_made": [
            {"name": each.sheet.name, "description": each.description, "sheet": FANHUNTER.write(each.sheet)}
            for each in found
        ]
    }


@router.post("/games/{id}/ready-made", response=Id)
def add_ready_made(request: Call, id: str, body: NamesIn) -> Any:
    """Add ready-made characters, free for a player to take."""
    return ready_made.add_ready_made(caller(request), id, body.names).value


@router.get("/characters/{id}/experience", response=Prices)
def list_prices(request: Call, id: str) -> Any:
    """A character's experience, and the house price of each thing that it could buy."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system(FANHUNTER.key)
    viewer.must_see_sheet(id)
    sheet = profile(viewer, character).sheet
    offers = experience.offers(viewer, sheet)
    return {
        "experience": experience.experience_counter(sheet)[1],
        "luck_price": LUCK_PRICE,
        "offers": [{"trait": each.trait.name, "level": each.trait.level + 1, "price": each.price} for each in offers],
    }


@router.post("/characters/{id}/experience", response=Purchase)
def spend_experience(request: Call, id: str, body: PurchaseIn) -> Any:
    """Ask to buy levels and potra. It is paid on approval, and replaces any purchase that still waits."""
    done = experience.spend(caller(request), id, levels=body.levels, luck=body.luck)
    return {"id": id, "request": sheets.pending_request_at(done.value, done.upto)}
