"""Where faces come from, and free rolls in dice notation."""

from importlib import import_module
from typing import TYPE_CHECKING

from potra.dice.source import SYSTEM, Source

__all__ = ["SYSTEM", "Die", "FreeRoll", "Source", "Term", "parse_throws", "roll"]

if TYPE_CHECKING:
    from potra.dice.rolls import Die, FreeRoll, Term, parse_throws, roll
else:

    def __getattr__(name):
        """Import free rolls on first use, so that a check in the terminal does not wait for them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module("potra.dice.rolls"), name))

    def __dir__():
        return sorted({*globals(), *__all__})
