"""Where faces come from."""

from potra.dice.source import SYSTEM, Source

__all__ = ["SYSTEM", "Source"]
