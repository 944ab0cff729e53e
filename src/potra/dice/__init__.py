"""Where faces come from, and free rolls in dice notation."""

from potra.dice.rolls import Die, FreeRoll, Term, parse_throws, roll
from potra.dice.source import SYSTEM, Source

__all__ = ["SYSTEM", "Die", "FreeRoll", "Source", "Term", "parse_throws", "roll"]
