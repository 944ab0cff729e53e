"""Characters, their sheets and their balances."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from potra.api.common.calls import NOTHING, Body, Call, EntryOut, Named, Nothing, Written, caller, find, view_as_written
from potra.api.common.view_as import ViewAs, find_as
from potra.table.core import ledger
from potra.table.core.command import CommandResult
from potra.table.core.errors import NotFound
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Game
from potra.table.play import awards, characters, retiring, sheets
from potra.table.reads import profiles, timeline
from potra.table.systems.registry import system_of
from potra.wording import explain

router = Router(tags=["characters"])


class SheetIn(Body):
    sheet: str = Field(description="The sheet as people type it.")
    npc: bool | None = None
    hidden: bool | None = Field(None, description="Left out of the players' lists.")


class SheetChange(SheetIn):
    version: int | None = Field(None, description="A `sheet_version`: 409 `edit_conflict` if it is out of date.")


class ApprovalIn(Body):
    version: int | None = Field(
        None, description="A `sheet_version`: 409 `edit_conflict` if approving would overwrite a newer change."
    )


class SheetTaken(Named):
    balance: int
    warnings: list[str]
    request: str | None = Field(description="A change of this sheet that waits for a master.")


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
    portrait: str | None = Field(description="A picture's id.")
    description: str
    master_notes: str | None = Field(description="Null except for the masters.")
    blank: bool = Field(description="An empty seat, whose player has yet to bring a sheet.")
    retired: bool
    group: str | None = Field(description="The id of the group of alike NPCs that it is one of.")
    sheet_version: int | None = Field(description="It changes when the sheet does. Null when `sheet` is.")
    description_version: int = Field(description="It changes with `description` and `master_notes`.")


class ExtraIn(Body):
    name: str
    level: int = Field(description="For every attribute or characteristic, and for `skills`.")
    skills: list[str] = Field([], max_length=100)
    balance: int | None = Field(None, description="By default no potra, or 10 sweets.")
    hidden: bool = False


class DescriptionIn(Body):
    description: str | None = Field(None, description="Public. Absent leaves it as it is.")
    master_notes: str | None = Field(None, description="For the masters alone. Absent leaves them as they are.")
    version: int | None = Field(None, description="A `description_version`: 409 `edit_conflict` if it is out of date.")


class RetirementIn(Body):
    retired: bool = True


class RefusalIn(Body):
    reason: str = ""


class ProposalOut(BaseModel):
    request: EntryOut
    sheet: str = Field(description="As it would be once approved.")


class Changes(BaseModel):
    changes: list[EntryOut]
    before: str | None


class Id(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str


RETIRED, NO_REASON, ANY_VERSION = RetirementIn(), RefusalIn(), ApprovalIn.model_validate({})


class AmountIn(Body):
    amount: int
    reason: str = ""
    counter: str | None = Field(None, description="A counter's name. Absent means potra or sweets.")


class CorrectionIn(AmountIn):
    shown: int | None = Field(None, description="The amount that you last saw: 409 `edit_conflict` if it has changed.")


class AwardsIn(AmountIn):
    characters: list[str] | None = Field(None, description="Absent means every player character that is in play.")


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


def character_out(viewer: Viewer, profile: profiles.Profile) -> dict[str, Any]:
    """Return a profile in the shape of `CharacterOut`."""
    sheet = profile.sheet
    return {
        **vars(profile),
        "portrait": profile.portrait or None,
        "traits": sheet and sheet.levels,
        "counters": sheet and dict(sheet.counters),
        "sheet": sheet and system_of(viewer.game).write(sheet),
    }


def _sheet_taken(done: CommandResult[Character], warnings: Any) -> dict[str, Any]:
    """Return the `SheetTaken` for a command that stored a sheet, as things were when it ran."""
    character = done.value
    balance = ledger.balance_at(character, system_of(done.viewer.game).resource, done.upto)
    return {
        "id": character.id,
        "name": character.name,
        "balance": balance,
        "warnings": list(map(explain, warnings)),
        "request": sheets.pending_request_at(character, done.upto),
    }


def _if_sent(body: Body, key: str) -> dict[str, Any]:
    """Return that argument only if it was sent, so that other calls keep their idempotency hash."""
    return body.model_dump(include={key}, exclude_none=True)


def _moved(done: CommandResult[Entry]) -> dict[str, Any]:
    """Return the `Moved` for an award or a correction."""
    return {**view_as_written(done), "balance": done.value.movements.get().after}


@router.post("/games/{id}/characters", response=SheetTaken)
def add_character(request: Call, id: str, body: SheetIn) -> Any:
    viewer, game = find(request, Game, id)
    viewer.must_be_master()
    reading = system_of(game).read(body.sheet)
    done = characters.add_character(caller(request), id, reading.sheet, npc=bool(body.npc), hidden=bool(body.hidden))
    return _sheet_taken(done, reading.warnings)


@router.get("/characters/{id}", response=CharacterOut)
def get_character(request: Call, id: str, view_as: ViewAs = None) -> Any:
    viewer, character = find_as(request, Character, id, view_as)
    return character_out(viewer, profiles.profile(viewer, character))


@router.post("/characters/{id}/sheet", response=SheetTaken)
def replace_sheet(request: Call, id: str, body: SheetChange) -> Any:
    """Balances stay as they are, whatever the new sheet says, unless it is an empty seat's first.

    From its player, the name and notes change at once, and the rest becomes a `request` that waits for a master.
    It replaces any earlier one.
    """
    viewer, found = find(request, Character, id)
    viewer.must_see_sheet(id)
    reading = system_of(viewer.game).read(body.sheet)
    warnings = sheets.first_sheet_warnings(viewer.game, reading) if found.blank else reading.warnings
    done = sheets.edit_sheet(
        caller(request), id, reading.sheet, npc=body.npc, hidden=body.hidden, **_if_sent(body, "version")
    )
    return _sheet_taken(done, warnings)


@router.post("/characters/{id}/awards", response=Moved)
def award(request: Call, id: str, body: AmountIn) -> Any:
    """Add to a balance. A negative amount takes away. A player may move their own counters, except experience."""
    return _moved(awards.award(caller(request), id, body.amount, reason=body.reason, counter=body.counter))


@router.post("/characters/{id}/corrections", response=Moved)
def correct(request: Call, id: str, body: CorrectionIn) -> Any:
    """State a balance outright. Annulling something from before this refunds nothing."""
    shown = _if_sent(body, "shown")
    return _moved(awards.correct(caller(request), id, body.amount, reason=body.reason, counter=body.counter, **shown))


@router.get("/characters/{id}/history", response=History)
def balance_history(request: Call, id: str, before: str | None = None) -> Any:
    """Newest first."""
    lines, older = timeline.history(*find(request, Character, id), before)
    return {"history": [vars(each) for each in lines], "before": older}


@router.post("/games/{id}/npcs", response=SheetTaken)
def add_npc(request: Call, id: str, body: ExtraIn) -> Any:
    """A non-player character from just a name and a level."""
    return _sheet_taken(characters.add_extra(caller(request), id, **body.model_dump()), ())


@router.post("/games/{id}/awards", response=Id)
def award_everyone(request: Call, id: str, body: AwardsIn) -> Any:
    """The same award for several characters: all get it, or none does. Answers with the game's id."""
    awards.award_all(caller(request), id, body.amount, reason=body.reason, counter=body.counter, to=body.characters)
    return {"id": id}


@router.post("/characters/{id}/description", response=Id)
def describe_character(request: Call, id: str, body: DescriptionIn) -> Any:
    """Its player may write the description. The notes are the masters'."""
    return characters.describe(
        caller(request), id, **body.model_dump(exclude={"version"}), **_if_sent(body, "version")
    ).value


@router.get("/characters/{id}/changes", response=Changes)
def sheet_changes(request: Call, id: str, before: str | None = None) -> Any:
    """The log of the sheet, newest first: entries of kind `sheet`, and a `cancellation` for each change refused."""
    changes, older = sheets.change_log(*find(request, Character, id), before)
    return {"changes": changes, "before": older}


@router.get("/characters/{id}/sheet-request", response=ProposalOut)
def get_sheet_request(request: Call, id: str) -> Any:
    """The change that waits for a master, or 404 if there is none."""
    viewer, character = find(request, Character, id)
    if proposal := sheets.proposal(viewer, character):
        return {"request": proposal.entry, "sheet": system_of(viewer.game).write(proposal.sheet)}
    raise NotFound


@router.post("/sheet-requests/{id}/approve", response=Written)
def approve_sheet(request: Call, id: str, body: ApprovalIn = ANY_VERSION) -> Any:
    """Makes the changes asked for, and leaves alone whatever else has changed on the sheet since."""
    return view_as_written(sheets.approve(caller(request), id, **_if_sent(body, "version")))


@router.post("/sheet-requests/{id}/turn-down", response=Written)
def turn_down_sheet(request: Call, id: str, body: RefusalIn = NO_REASON) -> Any:
    """A master refuses the change, or its player takes it back."""
    return view_as_written(sheets.turn_down(caller(request), id, reason=body.reason))


@router.post("/characters/{id}/retire", response=Id)
def retire_character(request: Call, id: str, body: RetirementIn = RETIRED) -> Any:
    """Take a character out of play, or with `retired: false` bring it back.

    It leaves its fights, and its own requests that still wait are cancelled and refunded.
    """
    return retiring.retire(caller(request), id, body.retired).value


@router.post("/characters/{id}/delete", response=Id)
def delete_character(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """Only for one that has taken no part in the story."""
    characters.remove(caller(request), id)
    return {"id": id}
