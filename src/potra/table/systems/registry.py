"""The game systems. Shared code names neither game anywhere else."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from potra import fanhunter, formats, gominolas
from potra.table.models import Character, Game
from potra.table.models.record import POTRA, SWEETS

Sheet = TypeVar("Sheet", fanhunter.Sheet, gominolas.Sheet)


@dataclass(frozen=True)
class System(Generic[Sheet]):
    """One game's sheets. `resource` is the ledger kind that rolls spend, and `purse` the sheet's field for it."""

    key: str
    title: str
    resource: str
    purse: str
    stored: TypeAdapter[Sheet]
    read: Callable[[str | bytes], formats.Reading[Sheet]]
    write: Callable[[Sheet], str]

    def sheet_of(self, character: Character) -> Sheet:
        """Return a character's stored sheet, with no balances."""
        return self.stored.validate_python({**character.sheet, "name": character.name})

    def to_store(self, sheet: Sheet) -> dict[str, Any]:
        """Return a sheet as JSON, less its name and what lives in the ledger."""
        stored: dict[str, Any] = self.stored.dump_python(sheet, mode="json", exclude={"name", self.purse, "counters"})
        return stored


FANHUNTER = System(
    key="fanhunter",
    title="Fanhunter",
    resource=POTRA,
    purse="pool",
    stored=TypeAdapter(fanhunter.Sheet),
    read=formats.read_fanhunter_sheet,
    write=formats.write_fanhunter_sheet,
)
GOMINOLAS = System(
    key="gominolas",
    title="Sistema Gominolas",
    resource=SWEETS,
    purse="bag",
    stored=TypeAdapter(gominolas.Sheet),
    read=formats.read_gominolas_sheet,
    write=formats.write_gominolas_sheet,
)
SYSTEMS: dict[str, System[Any]] = {each.key: each for each in (FANHUNTER, GOMINOLAS)}


def system_of(game: Game) -> System[Any]:
    """Return the system that a game is played with."""
    return SYSTEMS[game.system]
