"""Sources of dice faces: the `Source` protocol, and the system's randomness."""

import os
import threading
from collections.abc import Iterator
from typing import Protocol

from potra.errors import BadInput

_WORD = 2**32
_BUFFER_BYTES = 1024


class Source(Protocol):
    """Anything that throws one die at a time."""

    def face(self, sides: int) -> int:
        """Return a face from 1 to `sides`."""


class _Buffer(threading.local):
    """Random words not yet used. Each thread has its own, so no word is handed out twice and nothing is locked."""

    words: Iterator[int] = iter(())


_buffer = _Buffer()


def _clear_buffer() -> None:
    _buffer.words = iter(())


# A forked child would otherwise throw the same faces as its parent. Only the forking thread lives on in it.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_clear_buffer)


class _System:
    def face(self, sides: int) -> int:
        if not 1 <= sides <= _WORD:
            raise BadInput("impossible_sides", sides=sides, limit=_WORD)
        # The words past the last whole multiple of `sides` would favour the low faces.
        fair = _WORD - _WORD % sides
        while True:
            for word in _buffer.words:
                if word < fair:
                    return word % sides + 1
            _buffer.words = iter(memoryview(os.urandom(_BUFFER_BYTES)).cast("I").tolist())

    def __repr__(self) -> str:
        return "SYSTEM"


SYSTEM: Source = _System()
"""The system's cryptographic randomness: unbiased, and safe to share between threads and across a fork."""
