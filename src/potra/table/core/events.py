"""Telling whoever listens that a game has changed, once the change is committed."""

import logging
from collections.abc import Callable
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


def listen(listener: Listener) -> Callable[[], None]:
    """Register a listener, and return the way to remove it. It runs in the writer's thread, so it must be quick."""
    _listeners.append(listener)
    return lambda: _listeners.remove(listener)


def announce(change: Change) -> None:
    """Tell every listener of a committed change."""
    for listener in tuple(_listeners):
        try:
            listener(change)
        except Exception:
            # The write is already committed, and its caller must hear so.
            logger.exception("A listener failed")
