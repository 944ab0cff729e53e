"""Telling whoever listens that a game has changed, once the change is committed."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Change:
    """Says that a game changed, and not how. `seats` may notice (None is all), and `unseated` lose their streams."""

    game: str
    seats: frozenset[str] | None
    unseated: frozenset[str] = frozenset()


Listener = Callable[[Change], None]

_listeners: list[Listener] = []
_held: ContextVar[list[Change] | None] = ContextVar("held", default=None)


def listen(listener: Listener) -> Callable[[], None]:
    """Register a listener, and return the way to remove it. It runs in the writer's thread, so it must be quick."""
    _listeners.append(listener)
    return lambda: _listeners.remove(listener)


def announce(change: Change) -> None:
    """Tell every listener of a committed change."""
    if (held := _held.get()) is not None:
        held.append(change)
        return
    for listener in tuple(_listeners):
        try:
            listener(change)
        except Exception:
            # The write is already committed, and its caller must hear so.
            logger.exception("A listener failed")


@contextmanager
def held_back() -> Iterator[None]:
    """Announce the changes made inside only once it ends well, for commands that run within a larger transaction."""
    changes: list[Change] = []
    outer = _held.set(changes)
    try:
        yield
    finally:
        _held.reset(outer)
    for change in changes:
        announce(change)
