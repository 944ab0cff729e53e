"""What the bot says of its own, such as an answer or a question. A note waits in the same outbox as the entries."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.utils import translation
from pydantic import BaseModel

from potra import wording
from potra.outputs.styled_text import Span
from potra.table.models import Game, Scene
from potra.table.models.chats import Chat, Delivery
from potra.telegram.buttons import Button


class Note(BaseModel):
    """A note's words and buttons."""

    spans: list[Span]
    buttons: list[Button] = []
    # A group's mention has these in place of words, so that a turn which is taken meanwhile is left out.
    scene: str = ""
    turns: list[str] = []


def stored(words: str | Sequence[Span], buttons: Sequence[Button] = ()) -> dict[str, Any]:
    """Return a note as a delivery keeps it."""
    spans = [Span(words)] if isinstance(words, str) else list(words)
    return Note(spans=spans, buttons=list(buttons)).model_dump(mode="json")


def say(chat: Chat, words: str | Sequence[Span], *, game: Game | None = None, buttons: Sequence[Button] = ()) -> None:
    """Queue a note. One that tells of a `game` is dropped if the reader has left it by then."""
    Delivery.objects.create(chat=chat, game=game, note=stored(words, buttons))


def place(game: Game, scene: Scene | None) -> str:
    """Return the name of a game, and of a scene in it."""
    return f"{game.name} · {scene.title}" if scene else game.name


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word everything inside in that language."""
    with translation.override(language), wording.language(language):
        yield
