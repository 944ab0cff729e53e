"""Reading dice notation. Nothing is thrown here, so a mistake anywhere is found before any die falls.

Every error has the facts `position` (of a character, from 1) and `hint` (which advice fits, such as `keep`).
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from potra.errors import BadInput, TooLarge
from potra.limits import MAX_DICE, MAX_NUMBER

MAX_LENGTH = 500
MAX_BRACKETS = 50
MAX_SIDES = 10_000
NEGATE = "negate"

# Keyboards on phones offer the typographic signs, and paste invisible marks. Each is swapped for one character,
# so that positions hold. A long dash is not among them: phones make it out of two minus signs as well as one.
_AS_TYPED = {"-": "−–‐‑‒➖－", "+": "➕＋", "*": "xX×✕✖∗·⋅", "/": "÷➗∕", " ": "\u200b\u200e\u200f\ufe0f\ufeff"}
_PLAIN = str.maketrans(
    {typed: sign for sign, ways in _AS_TYPED.items() for typed in ways} | {c.upper(): c for c in "dfhkl"}
)
_DICE = re.compile(r"([0-9]*)d(?![hl])([0-9]+|%|fh)?")
_SUFFIX = re.compile(r"\s*(?:(!)|([kd][hl])([0-9]*))")
_DICE_IN_WORDS = re.compile(r"(?<![^\W_x])[0-9]*d(?:[0-9]|%|fh?\b)", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]+")
_WORD = re.compile(r"[^\W\d_]{1,20}|.", re.DOTALL)
_HINTS = {
    "explode": r"!|e[0-9]*$|e[0-9<>]",
    "keep": r"[kdp][hl]?(?![^\W\d])",
    "whole": r"[.,][0-9]",
    "compare": r"[<>=≤≥]",
    "brackets": r"[][{}]",
    "minus": r"—",
    "comment": r"[^\W\d_]{2}",
}


class Dice(NamedTuple):
    """Dice to throw. `selections` are such as `("kh", 3)`; each picks among what the one before it left."""

    notation: str
    number: int
    sides: int
    explode: bool
    fanhunter: bool
    selections: tuple[tuple[str, int], ...]


class Token(NamedTuple):
    """One piece of notation: dice, a number, or one of `+ - * / ( )` and `NEGATE`."""

    position: int
    value: Dice | int | str


class Expression(NamedTuple):
    """A parsed roll: its tokens as written, the same in postfix order without the brackets, and its comment."""

    written: tuple[Token, ...]
    postfix: tuple[Token, ...]
    comment: str


@lru_cache(maxsize=128)  # a bot or a script rolls the same few expressions over and over
def parse(text: str) -> Expression:
    """Parse dice notation, or raise `BadInput` at the first mistake."""
    if len(text) > MAX_LENGTH:
        raise TooLarge("roll_too_long", position=MAX_LENGTH + 1, hint="limit", length=len(text), limit=MAX_LENGTH)
    notation, _, comment = text.partition("#")
    notation = notation.rstrip()
    written = tuple(_checked_tokens(_tokens(notation), end=len(notation) + 1))
    if _repeats(written, text, comment):
        raise BadInput("roll_repeated", position=text.index("#") + 1, hint="repeat")
    return Expression(written, tuple(_postfix(written)), comment.strip())


def _repeats(written: tuple[Token, ...], text: str, comment: str) -> bool:
    """Return whether `#` means “so many times”, as in other rollers: `3#2d6`, `3 # attack 2d6` or `2d6#3`."""
    if not any(isinstance(token.value, Dice) for token in written):
        return bool(_DICE_IN_WORDS.search(comment))
    touches = not text.partition("#")[0][-1].isspace()
    return touches and bool(_DICE_IN_WORDS.match(comment.lstrip("(-")) or comment.rstrip().isdigit())


def _tokens(typed: str) -> Iterator[Token]:
    text = typed.translate(_PLAIN)
    at = dice = 0
    while at < len(text):
        start = at
        if text[at].isspace():
            at += 1
        elif text[at] in "+-*/()":
            at += 1
            yield Token(at, text[start])
        elif (found := _DICE.match(text, at)) and (found[1] or found[2] or not text[at + 1 : at + 2].isalpha()):
            if not found[1] and typed[at - 1 : at].isdigit():
                raise _unknown(typed, at)  # 4d6d1, as other rollers drop dice
            term, at = _dice(found)
            dice += term.number
            if dice > MAX_DICE:
                raise TooLarge("roll_too_many_dice", position=start + 1, hint="limit", limit=MAX_DICE)
            yield Token(start + 1, term)
        elif found := _NUMBER.match(text, at):
            at = found.end()
            yield Token(start + 1, _number(found[0], start))
        else:
            raise _unknown(typed, at)


def _dice(found: re.Match[str]) -> tuple[Dice, int]:
    """Return the dice that begin with `found`, and where they end."""
    kind, at = found[2], found.end()
    if not kind or (kind.isdigit() and not int(kind)):
        raise BadInput("roll_without_sides", position=found.end(1) + 2, hint="sides")
    sides = {"%": 100, "fh": 6}.get(kind) or int(kind)
    if sides > MAX_SIDES:
        raise TooLarge("roll_too_many_sides", position=found.start(2) + 1, hint="limit", limit=MAX_SIDES)
    number = int(found[1] or 1)
    notation = f"{number}d{sides if kind.isdigit() else kind.upper()}"
    explode = fanhunter = kind == "fh"
    selections = []
    while suffix := _SUFFIX.match(found.string, at):
        at = suffix.end()
        if suffix[2]:
            count = _number(suffix[3] or "1", suffix.start(3))
            selections.append((suffix[2], count))
            notation += f"{suffix[2]}{count}"
        elif explode:
            raise BadInput("roll_explodes_twice", position=at, hint="fanhunter" if fanhunter else "explode")
        elif sides == 1:
            raise BadInput("roll_never_ends", position=at, hint="more_sides")
        else:
            explode = True
            notation += "!"
    return Dice(notation, number, sides, explode, fanhunter, tuple(selections)), at


def _number(digits: str, at: int) -> int:
    if int(digits) > MAX_NUMBER:
        raise TooLarge("roll_number_too_large", position=at + 1, hint="limit", limit=MAX_NUMBER)
    return int(digits)


def _unknown(typed: str, at: int) -> BadInput:
    rest = typed[at:]
    hint = next((name for name, pattern in _HINTS.items() if re.match(pattern, rest, re.IGNORECASE)), "notation")
    return BadInput("roll_not_understood", position=at + 1, hint=hint, found=_WORD.findall(rest)[0])


def _checked_tokens(tokens: Iterator[Token], end: int) -> Iterator[Token]:
    """Yield the tokens, checking that they make an expression and telling a minus sign from a subtraction."""
    opened: list[int] = []
    wants_value = empty = True
    for token in tokens:
        position, value = token
        empty = False
        if value == ")" and not opened:
            raise BadInput("roll_never_opened", position=position, hint="pair")
        if value == "(" or not isinstance(value, str):
            if not wants_value:
                raise BadInput("roll_needs_sign", position=position, hint="sign")
            wants_value = value == "("
            if wants_value:
                opened.append(position)
            if len(opened) > MAX_BRACKETS:
                raise TooLarge("roll_too_deep", position=position, hint="limit", limit=MAX_BRACKETS)
        elif wants_value:
            if value != "-":
                raise BadInput("roll_needs_value", position=position, hint="value")
            token = Token(position, NEGATE)
        elif value == ")":
            opened.pop()
        else:
            wants_value = True
        yield token
    if empty:
        raise BadInput("roll_empty", position=1, hint="notation")
    if wants_value:
        raise BadInput("roll_needs_value", position=end, hint="value")
    if opened:
        raise BadInput("roll_never_closed", position=opened[-1], hint="pair")


_PRECEDENCE: dict[object, int] = {"(": 0, ")": 1, "+": 1, "-": 1, "*": 2, "/": 2, NEGATE: 3}


def _postfix(written: tuple[Token, ...]) -> Iterator[Token]:
    """Yield the tokens in postfix order, by the shunting-yard method, which needs no recursion."""
    waiting: list[Token] = []
    for token in written:
        if not isinstance(token.value, str):
            yield token
        elif token.value in ("(", NEGATE):
            waiting.append(token)
        else:
            while waiting and _PRECEDENCE[waiting[-1].value] >= _PRECEDENCE[token.value]:
                yield waiting.pop()
            if token.value == ")":
                waiting.pop()
            else:
                waiting.append(token)
    yield from reversed(waiting)
