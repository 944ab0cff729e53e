"""What shared code asks of each game system. A game's `hooks.py` and `demo.py` fill these in at start-up."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from django.db.models import Model

from potra.errors import Notice
from potra.table.core.command import Caller
from potra.table.core.copying import Copier
from potra.table.core.entry_kind import EntryKind
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Game, Scene, Seat

Kinds = Collection[EntryKind[Any, Any]]


@dataclass(frozen=True, kw_only=True)
class Hooks:
    """One system's part in what all games do."""

    # Takes a character who is being retired out of every fight.
    leave_fights: Callable[[Recorder, Character], object]
    # The requests that `leave_fights` takes it out of, which therefore do not stop it from retiring.
    fight_requests: Kinds = ()
    # Brings the fights up to date, after an award, a correction or an annulment has moved a balance.
    after_balance_change: Callable[[Recorder], object] = lambda _recorder: None
    # Raises a ValueError if an imported game's fights cannot be read.
    check_fights: Callable[[Game], object] = lambda _game: None
    # The balances that a copy of a character starts with, where they follow from its sheet, by kind.
    fresh_balances: Callable[[Character], Mapping[str, int]] = lambda _character: {}
    # Whether a fight holds the character in a way that no entry records.
    is_in_turn_order: Callable[[Character], bool] = lambda _character: False
    # Where a first sheet is unlike those of the game's new characters.
    budget_warnings: Callable[[Game, Any], Sequence[Notice]] = lambda _game, sheet: sheet.warnings()
    # Adjusts what follows from a sheet that has been edited. It is given the sheet as it was stored before.
    after_sheet_change: Callable[[Recorder, Character, Mapping[str, object]], object] = lambda *_given: None
    # The ids, among those given, of characters whose sealed choices are hidden even from a viewer who controls them.
    hidden_holds: Callable[[Viewer, Iterable[str]], Collection[str]] = lambda *_given: ()
    # Blanks the words of a person who is being erased in the choices that are still sealed.
    erase_sealed_words: Callable[[Seat], object] = lambda _seat: None
    # Copies of the system's own part of what was prepared, to run a game for another group.
    copy_preparation: Callable[[Game, Copier], Iterable[Model]]
    # The balances, by ledger kind, that a character starts such a game with whatever it first had.
    full_balances: Callable[[Character], Mapping[str, int]] = lambda _character: {}
    # What each banner that the viewer has yet to put away is, in a word, by a key that is stored once it has rung.
    banners: Callable[[Viewer], Mapping[str, str]] = lambda _viewer: {}
    # Kinds whose text their author did not write, so that erasing the author leaves it.
    quoting: Kinds = ()
    # Kinds that may repeat the text of their character's last entry of another kind, each with that other kind.
    repeats_text_of: Mapping[EntryKind[Any, Any], EntryKind[Any, Any]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class DemoGame:
    """One system's game in the demo, with its texts in the current language."""

    name: str
    scene_title: str
    player_sheet: str
    npc_sheet: str
    synopsis: str = ""
    scene_notes: str = ""
    # Writes the first entries, given the master, the player, the scene and the player's character.
    start: Callable[[Caller, Caller, Scene, Character], object]


class DemoPage(NamedTuple):
    """A page of the demo's material."""

    title: str
    text: str


@dataclass(frozen=True, kw_only=True)
class DemoMaterial:
    """One demo game's shelf: a pinned map, a page that has been revealed, and one for its master to reveal."""

    map_picture: Path
    map: DemoPage
    revealed: DemoPage
    private: DemoPage


# Each is by the system's key.
HOOKS: dict[str, Hooks] = {}
DEMOS: dict[str, Callable[[], DemoGame]] = {}
DEMO_MATERIAL: dict[str, Callable[[], DemoMaterial]] = {}


def hooks_of(game: Game) -> Hooks:
    """Return the hooks of the system that a game is played with."""
    return HOOKS[game.system]


def names_of(*kinds: EntryKind[Any, Any]) -> list[str]:
    """Return the stored names of those kinds, for a query."""
    return [each.name for each in kinds]
