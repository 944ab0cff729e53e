"""What a game system, and each kind of entry, tells the shared code about itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from potra import fanhunter, gominolas
from potra.formats import Reading
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Turn

EntryView = dict[str, Any]
"""An entry as one viewer may see it. What is hidden is None, never absent."""

Sheet = TypeVar("Sheet", fanhunter.Sheet, gominolas.Sheet)


@dataclass(frozen=True)
class EntryContext:
    """All that a kind may draw on to show one entry to one viewer."""

    entry: Entry
    viewer: Viewer
    characters: Mapping[str, Character]
    answer: Entry | None
    sequel: Entry | None
    turns: Sequence[Turn]
    annulled: bool = False

    @property
    def facts(self) -> Mapping[str, Any]:
        return self.entry.facts  # type: ignore[no-any-return]

    def named(self, character_id: str | None) -> dict[str, str] | None:
        return {"id": character_id, "name": self.characters[character_id].name} if character_id else None


def allow(facts: Mapping[str, Any], allowed: bool, *keys: str) -> EntryView:
    """Those keys of `facts`, or None for each if the viewer is not `allowed` them."""
    return {key: facts.get(key) if allowed else None for key in keys}


@dataclass(frozen=True)
class EntryKind:
    """`show` lists what a viewer may see of the facts, so whatever it does not name stays hidden."""

    show: Callable[[EntryContext], EntryView] = lambda context: {}
    # It waits for an answer.
    request: bool = False
    # It is dice thrown or sweets eaten, so the master may annul it.
    annullable: bool = False


@dataclass(frozen=True)
class System(Generic[Sheet]):
    """`resource` is the ledger kind that rolls spend, and `purse` the sheet's field that opens it."""

    key: str
    title: str
    resource: str
    purse: str
    stored: TypeAdapter[Sheet]
    read: Callable[[str | bytes], Reading[Sheet]]
    write: Callable[[Sheet], str]

    def sheet_of(self, character: Character) -> Sheet:
        return self.stored.validate_python({**character.sheet, "name": character.name})

    def to_store(self, sheet: Sheet) -> dict[str, Any]:
        stored: dict[str, Any] = self.stored.dump_python(sheet, mode="json", exclude={"name", self.purse, "counters"})
        return stored
