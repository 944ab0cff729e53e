"""Declaring a kind of entry: its facts, who sees what, and how it is declined, expires and is replayed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic, Literal, TypedDict, TypeVar, cast

from potra.table.core.replay import Replay
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Turn

if TYPE_CHECKING:
    from potra.table.core.recorder import Recorder

Facts = TypeVar("Facts", bound=Mapping[str, object])
Details = TypeVar("Details", bound=Mapping[str, object])
T = TypeVar("T")

Status = Literal["pending", "resolved", "cancelled", "declined", "annulled"]


class Named(TypedDict):
    """A character, as an entry names it."""

    id: str
    name: str


class Author(Named):
    """The seat that wrote an entry."""

    role: str


class Awaited(TypedDict):
    """A choice that a request waits for. No character is the masters, and `yours` is the viewer's own to make.

    With `throwing` the choice is made, and it waits for the faces of real dice.
    """

    character: Named | None
    yours: bool
    throwing: bool


class PictureView(TypedDict):
    """A picture in a post."""

    id: str
    width: int
    height: int


class EntryView(TypedDict):
    """An entry as one viewer may see it. What is hidden is None, never absent.

    It also holds its kind's own keys, which `EntryKind.details` gives with their types.
    """

    id: str
    kind: str
    scene: str | None
    at: datetime
    author: Author | None
    character: Named | None
    portrait: str | None
    text: str
    notes: str
    pictures: list[PictureView]
    edited: datetime | None
    version: int
    edited_by_master: bool
    editable: bool
    widenable: bool
    recipients: list[Named] | None
    request: str | None
    part_of: str | None
    status: Status
    resolved_by: str | None
    annulled_because: str | None
    annullable: bool
    awaiting: list[Awaited]
    deadline: datetime | None


class Empty(TypedDict):
    """The facts, or the details, of a kind that has none."""


@dataclass(frozen=True)
class EntryContext(Generic[Facts]):
    """All that a kind may draw on to show one entry to one viewer."""

    entry: Entry
    facts: Facts
    viewer: Viewer
    characters: Mapping[str, Character]
    answer: Entry | None
    sequel: Entry | None
    turns: Sequence[Turn]
    annulled: bool
    # For a kind that `shows_parts`, those of its request that the viewer may see, in order.
    parts: Sequence[EntryView] = ()

    @property
    def sees_sheet(self) -> bool:
        """Whether the viewer may see the sheet of the entry's own character."""
        return self.viewer.can_see_sheet(self.entry.character_id)

    def named(self, character_id: str) -> Named:
        """Return the id and name of the entry's character, of a recipient, or of one in its `cast`."""
        return {"id": character_id, "name": self.characters[character_id].name}


def only_if(allowed: bool, value: T) -> T | None:
    """Return the value, or None for a viewer who is not allowed it."""
    return value if allowed else None


def keys_only_if(part: type, facts: Mapping[str, object] | None, allowed: bool = True) -> dict[str, object]:
    """Return the keys that the TypedDict `part` declares, from `facts`, or None for each if they are not allowed."""
    return {key: facts.get(key) if facts and allowed else None for key in part.__annotations__}


def no_details(context: EntryContext[Any]) -> Empty:
    """Show nothing of the facts."""
    return {}


KINDS: dict[str, "EntryKind[Any, Any]"] = {}
"""Every kind, by its stored name. A kind adds itself when it is declared, and `table.apps` imports them all."""


@dataclass(frozen=True)
class EntryKind(Generic[Facts, Details]):
    """One kind of entry. `name` and the keys of `facts_type` are stored, so they never change.

    `view` lists what a viewer may see of the facts: whatever it does not name stays hidden.
    """

    name: str
    facts_type: type[Facts]
    view: Callable[[EntryContext[Facts]], Details]
    _: KW_ONLY
    # It waits for an answer.
    request: bool = False
    # It is dice thrown or sweets eaten, so the master may annul it.
    annullable: bool = False
    # A request is one character's, unless it is between equals.
    has_character: bool = True
    # It tells, as one, the entries that are `part_of` the request that it answers.
    shows_parts: bool = False
    # It only keeps accounts, so the book leaves it out.
    bookkeeping: bool = False
    # A character can have it without having played, as its "own" entry or as one for the whole "cast".
    paperwork: Literal["own", "cast"] | None = None
    # The related rows that its view reads, as `prefetch_related` takes them, so that a page costs the same few queries.
    prefetch: Sequence[Any] = ()
    # How a request goes on without whoever declines. With none, it ends there.
    on_decline: Callable[["Recorder", Entry, Turn], object] | None = None
    # How a request's missing choices are made when time is up. With none, it takes no deadline.
    on_deadline: Callable[["Recorder", Entry], object] | None = None
    # How a request goes on once the faces of real dice have been entered.
    on_faces: Callable[["Recorder", Entry], object] | None = None
    # Recomputes it with the rules, for `verify`.
    replay: Callable[[Replay[Facts]], object] | None = None
    # Raises if a pending request lacks something that its answer will need. With none, no turn may be sealed.
    check_pending: Callable[[Replay[Facts], Sequence[Turn]], object] | None = None

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.name, self) is not self:
            raise ValueError(f"The kind {self.name} is declared twice")

    def facts(self, entry: Entry | None) -> Facts:
        """Return the facts of an entry of this kind, with their types."""
        if entry is None or entry.kind != self.name:
            raise LookupError(self.name)
        return cast(Facts, entry.facts)

    def details(self, view: EntryView) -> Details:
        """Return the keys that this kind adds to a view, with their types."""
        return cast(Details, view)
