"""The bot's commands, what its buttons do, and each game's part in it. Their modules fill these in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from django.utils.functional import Promise

from potra.outputs.styled_text import Span
from potra.table.core.entry_kind import EntryKind, EntryView
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry
from potra.table.news.digest import News
from potra.telegram.buttons import Button

if TYPE_CHECKING:
    from potra.telegram.conversation import Conversation, Destination

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Command:
    """A command, with its name in each language. One with no `help` is not listed."""

    names: dict[str, str]
    run: Callable[["Conversation"], object]
    help: Promise | None
    masters: bool
    # It is about the chat itself, and not a move in a game.
    setting: bool


@dataclass(frozen=True)
class Controls:
    """What goes under an entry: more words, the `choices` that answer it, which may take pages, and other buttons."""

    words: list[Span] = field(default_factory=list)
    choices: Sequence[Button] = ()
    others: Sequence[Button] = ()


@dataclass(frozen=True)
class SystemChat:
    """One game's part in the shared commands."""

    # Rolls the trait that /roll names, or asks which.
    roll_trait: Callable[["Conversation", "Destination", str], object] | None = None
    # Lines that follow a sheet, for what it does not hold.
    sheet_lines: Callable[[Character], list[str]] = lambda character: []
    # What takes the place of a request's controls while it waits for the viewer's real dice.
    throw_controls: Callable[[Viewer, EntryView], Controls] = lambda viewer, request: Controls()
    # The buttons under the note that says that it is someone's turn.
    turn_buttons: Callable[[News], list[Button]] = lambda news: []


COMMANDS: dict[str, Command] = {}
"""By each of their names."""

ACTIONS: dict[str, Callable[..., str | None]] = {}
"""By name. Each takes the conversation and its button's arguments, and may return a line to flash on the screen."""

CONTROLS: dict[str, Callable[[Viewer, EntryView], Controls]] = {}
"""By the kind of entry."""

REPLIES: dict[str, Callable[["Conversation", Entry], object]] = {}
"""What answers a pending request in words, by its kind."""

SYSTEM_CHATS: dict[str, SystemChat] = {}
"""By system key."""


def command(
    english: str, spanish: str = "", help: Promise | None = None, *, masters: bool = False, setting: bool = False
) -> Callable[[F], F]:
    """Register the decorated function as a command. Either name works in either language."""

    def register(run: F) -> F:
        made = Command({"en": english, "es": spanish or english}, run, help, masters, setting)
        COMMANDS.update(dict.fromkeys(made.names.values(), made))
        return run

    return register


def action(run: F) -> F:
    """Register the decorated function as what the buttons that name it do. Sent buttons keep that name."""
    ACTIONS[run.__name__] = run
    return run


def controls_for(kind: EntryKind[Any, Any]) -> Callable[[F], F]:
    """Register the decorated function as the one that gives that kind of entry its buttons."""

    def register(build: F) -> F:
        CONTROLS[kind.name] = build
        return build

    return register


def reply_to(kind: EntryKind[Any, Any]) -> Callable[[F], F]:
    """Register the decorated function as what a reply does, in place of a post, from whoever owes such a request."""

    def register(answer: F) -> F:
        REPLIES[kind.name] = answer
        return answer

    return register


def listed(*, masters: bool = True) -> list[Command]:
    """Return the commands that the help names, the players' first and the chat's settings last."""
    found = [each for name, each in COMMANDS.items() if name == each.names["en"] and each.help]
    found = [each for each in found if masters or not each.masters]
    return sorted(found, key=lambda each: (each.setting, each.masters))
