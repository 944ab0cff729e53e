"""Sources of faces."""

import secrets
from typing import Protocol


class Source(Protocol):
    """Anything that throws one die at a time."""

    def face(self, sides: int) -> int:
        """A face from 1 to `sides`."""


class _System:
    def face(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


SYSTEM: Source = _System()
"""The system's cryptographic randomness, unbiased."""
