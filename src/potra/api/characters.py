"""Characters, their sheets and their balances."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.calls import Body, Call, EntryOut, Named, Written, caller, find, written
from potra.table import characters, ledger, timeline
from potra.table.access import Viewer
from potra.table.models import Character, Entry, Game
from potra.table.systems import system_of
from potra.table.writing import Done
from potra.wording import explain

router = Router(tags=["characters"])


class SheetIn(Body):
    sheet: str = Field(description="The sheet as people type it.")
    npc: bool | None = None
    hidden: bool | None = Field(None, description="Left out of the players' lists.")


class SheetTaken(Named):
    balance: int
    warnings: list[str]


class CharacterOut(Named):
    game: str
    npc: bool
    hidden: bool
    player: str | None
    yours: bool
    balance: int | None = Field(description="Potra or sweets left. Null except for its player and the masters.")
    held: int | None = Field(description="How much of it is in sealed choices. Null except for whoever runs it.")
    traits: dict[str, int] | None
    counters: dict[str, int] | None
    sheet: str | None


class AmountIn(Body):
    amount: int
    reason: str = ""
    counter: str | None = Field(None, description="A counter's name. Absent means potra or sweets.")


class Moved(Written):
    balance: int


class Line(BaseModel):
    kind: str
    change: int
    after: int
    recount: bool
    entry: EntryOut | None


class History(BaseModel):
    history: list[Line]
    before: str | None


def character_out(viewer: Viewer, profile: characters.Profile) -> dict[str, Any]:
    sheet = profile.sheet
    return {
        **vars(profile),
        "traits": sheet and sheet.levels,
        "counters": sheet and dict(sheet.counters),
        "sheet": sheet and system_of(viewer.game).write(sheet),
    }


def _taken(done: Done[Character], warnings: Any) -> dict[str, Any]:
    character = done.value
    balance = ledger.balance_at(character, system_of(done.viewer.game).resource, done.upto)
    return {"id": character.id, "name": character.name, "balance": balance, "warnings": list(map(explain, warnings))}


def _moved(done: Done[Entry]) -> dict[str, Any]:
    return {**written(done), "balance": done.value.movements.get().after}


@router.post("/games/{id}/characters", response=SheetTaken)
def add_character(request: Call, id: str, body: SheetIn) -> Any:
    viewer, game = find(request, Game, id)
    viewer.must_be_master()
    reading = system_of(game).read(body.sheet)
    done = characters.add_character(caller(request), id, reading.sheet, npc=bool(body.npc), hidden=bool(body.hidden))
    return _taken(done, reading.warnings)


@router.get("/characters/{id}", response=CharacterOut)
def get_character(request: Call, id: str) -> Any:
    viewer, character = find(request, Character, id)
    return character_out(viewer, characters.profile(viewer, character))


@router.post("/characters/{id}/sheet", response=SheetTaken)
def replace_sheet(request: Call, id: str, body: SheetIn) -> Any:
    """Balances stay as they are, whatever the new sheet says."""
    viewer, _character = find(request, Character, id)
    viewer.must_be_master()
    reading = system_of(viewer.game).read(body.sheet)
    done = characters.edit_character(caller(request), id, reading.sheet, npc=body.npc, hidden=body.hidden)
    return _taken(done, reading.warnings)


@router.post("/characters/{id}/awards", response=Moved)
def award(request: Call, id: str, body: AmountIn) -> Any:
    """Add to a balance. A negative amount takes away."""
    return _moved(characters.award(caller(request), id, body.amount, reason=body.reason, counter=body.counter))


@router.post("/characters/{id}/corrections", response=Moved)
def correct(request: Call, id: str, body: AmountIn) -> Any:
    """State a balance outright. Annulling something from before this refunds nothing."""
    return _moved(characters.correct(caller(request), id, body.amount, reason=body.reason, counter=body.counter))


@router.get("/characters/{id}/history", response=History)
def balance_history(request: Call, id: str, before: str | None = None) -> Any:
    """Newest first."""
    lines, older = timeline.history(*find(request, Character, id), before)
    return {"history": [vars(each) for each in lines], "before": older}
