"""Free rolls, for damage, scatter and money."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from potra.dice.notation import MAX_SIDES, NEGATE, Dice, Token, parse
from potra.dice.source import SYSTEM, Source
from potra.dice.throwing import Throws, fanhunter_value, throw_dice
from potra.errors import BadFaces, BadInput, TooLarge

MAX_TOTAL = 10**15
"""No step of the working may pass this, so that a total fits a database column and JSON's numbers exactly."""

_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_SPACED_SIGNS = {"+": " + ", "-": " - ", "*": " × ", "/": " / ", NEGATE: "-"}


@dataclass(frozen=True, slots=True)
class Die:
    """One die: every throw of it in order, and what they come to. A dropped die keeps its value but is not added."""

    throws: tuple[int, ...]
    value: int
    dropped: bool = False

    @property
    def last_counts_nothing(self) -> bool:
        """Return whether the die ended on a Fanhunter 1 (F2, F3)."""
        return self.value != sum(self.throws)


@dataclass(frozen=True, slots=True)
class Term:
    """Dice thrown together, such as `4d6kh3`, in the order thrown."""

    notation: str
    sides: int
    dice: tuple[Die, ...]

    @property
    def total(self) -> int:
        """Return the sum of the dice that were not dropped."""
        return sum(die.value for die in self.dice if not die.dropped)


@dataclass(frozen=True, slots=True)
class FreeRoll:
    """A free roll once thrown. `roll(done.expression, done.throws)` referees it again, to an equal result.

    `parts` is the working from left to right: terms, and between them the numbers, signs and brackets as spaced text.
    """

    expression: str
    parts: tuple[Term | str, ...]
    total: int
    comment: str

    @property
    def notation(self) -> str:
        """Return the expression tidied and without its comment: `1d20 + 5` for `D20+5 # to hit`."""
        return "".join(part if isinstance(part, str) else part.notation for part in self.parts)

    @property
    def terms(self) -> tuple[Term, ...]:
        """Return the groups of dice, from left to right."""
        return tuple(part for part in self.parts if isinstance(part, Term))

    @property
    def throws(self) -> tuple[int, ...]:
        """Return every face thrown, in the order that `roll` takes them."""
        return tuple(face for term in self.terms for die in term.dice for face in die.throws)


def roll(expression: str, faces: Source | Sequence[int] | str = SYSTEM) -> FreeRoll:
    """Roll dice notation such as `2d6 + 3 # damage`. Division rounds down.

    `faces` is something to throw with, or every throw from a real table: left to right, with a die's further throws
    straight after it. Those must be exactly what the roll needs, or it is `BadFaces`.
    """
    written, postfix, comment = parse(expression)
    given = parse_throws(faces) if isinstance(faces, str) else faces
    source = _GivenThrows(given) if isinstance(given, Sequence) else given
    terms = {position: _throw(value, source) for position, value in written if isinstance(value, Dice)}
    if isinstance(source, _GivenThrows):
        source.finish()
    return FreeRoll(expression, _parts(written, terms), _total(postfix, terms), comment)


def parse_throws(text: str) -> tuple[int, ...]:
    """Parse the throws of a real table, such as `10,10,3`, in the order thrown."""
    if not text.strip():
        return ()
    throws = [each.strip() for each in text.split(",")]
    for each in throws:
        if not (each.isascii() and each.isdigit() and len(each) <= len(str(MAX_SIDES))):
            raise BadFaces("throw_not_a_number", face=each[:20])
    return tuple(map(int, throws))


class _GivenThrows:
    """A source that hands out the throws of a real table, in order."""

    def __init__(self, throws: Sequence[int]) -> None:
        self.throws = throws
        self.used = 0

    def face(self, sides: int) -> int:
        if self.used == len(self.throws):
            raise BadFaces("too_few_throws", number=self.used + 1, sides=sides)
        face = self.throws[self.used]
        self.used += 1
        if type(face) is not int or not 1 <= face <= sides:
            raise BadFaces("throw_not_on_die", number=self.used, face=str(face)[:20], sides=sides)
        return face

    def finish(self) -> None:
        if self.used < len(self.throws):
            raise BadFaces("too_many_throws", given=len(self.throws), needed=self.used)


def _throw(dice: Dice, source: Source) -> Term:
    thrown = throw_dice(dice.number, dice.sides, source, explode=dice.explode)
    fallen = [_die(throws, dice.fanhunter) for throws in thrown]
    for index in _dropped(fallen, dice.selections) if dice.selections else ():
        fallen[index] = replace(fallen[index], dropped=True)
    return Term(dice.notation, dice.sides, tuple(fallen))


@lru_cache(maxsize=512)  # dice fall in few ways, and making each anew was the largest cost of a roll
def _die(throws: Throws, fanhunter: bool) -> Die:
    return Die(throws, fanhunter_value(throws) if fanhunter else sum(throws))


def _dropped(dice: list[Die], selections: tuple[tuple[str, int], ...]) -> set[int]:
    """Return the indexes of the dice that are left out. A count past the dice keeps, or drops, all of them."""
    kept = list(range(len(dice)))
    for selection, count in selections:
        kept.sort(key=lambda index: dice[index].value, reverse=selection.endswith("h"))
        kept = kept[:count] if selection.startswith("k") else kept[count:]
    return set(range(len(dice))).difference(kept)


def _parts(written: tuple[Token, ...], terms: Mapping[int, Term]) -> tuple[Term | str, ...]:
    parts: list[Term | str] = []
    for position, value in written:
        part = terms.get(position) or _SPACED_SIGNS.get(str(value), str(value))
        if isinstance(part, str) and parts and isinstance(parts[-1], str):
            parts[-1] += part
        else:
            parts.append(part)
    return tuple(parts)


def _total(postfix: tuple[Token, ...], terms: Mapping[int, Term]) -> int:
    stack: list[int] = []
    for position, value in postfix:
        if isinstance(value, Dice):
            stack.append(terms[position].total)
        elif isinstance(value, int):
            stack.append(value)
        elif value == NEGATE:
            stack[-1] = -stack[-1]
        else:
            right = stack.pop()
            if value == "/" and right == 0:
                raise BadInput("roll_divides_by_zero", position=position, hint="divisor")
            stack[-1] = _OPERATIONS[value](stack[-1], right)
            if abs(stack[-1]) > MAX_TOTAL:
                raise TooLarge("roll_total_too_large", position=position, hint="limit", limit=MAX_TOTAL)
    return stack[0]
