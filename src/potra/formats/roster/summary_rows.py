"""Telling a row of sums or averages from a character, by its arithmetic."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from enum import Enum, auto
from statistics import fmean, median

from potra.formats.roster.escaping import split_backticks
from potra.formats.roster.grid import Row
from potra.gominolas.actions import LEVELS
from potra.names import fold

_NUMBER = re.compile(r"([-+]?[0-9]{1,9}(?:[.,][0-9]{1,20})?)\*?")
_OPERATIONS: list[tuple[re.Pattern[str], Callable[[list[float]], float]]] = [
    (re.compile(r"(?:sub)?total(?:es|s)?|tot|sumas?|sum|sumatorio"), sum),
    (re.compile(r"medias?|promedios?|average|avg|mean"), fmean),
    (re.compile(r"mediana?"), median),
    (re.compile(r"max(?:im[oa]s?|imum)?"), max),
    (re.compile(r"min(?:im[oa]s?|imum)?"), min),
    (re.compile(r"recuento|cuenta|count"), len),
]
_NO_ONES_NAME = frozenset(["total", "totales", "subtotal", "promedio", "average", "mediana", "median"])
_MOST_COLUMNS = 12
_MOST_NAMED = 20  # rows with one of those words, each of which is compared with all the others
_LEAST_UNNAMED = 4  # columns that must add up when no word says that they should

Numbers = list[float | None]


class Summary(Enum):
    """How certain it is that a row sums up others."""

    SURE = auto()
    POSSIBLE = auto()


def summary_rows(rows: Sequence[Row], name: int, levels: Sequence[int], amounts: Sequence[int]) -> dict[int, Summary]:
    """Return the rows that sum up others, by number. `name`, `levels` and `amounts` are indexes of columns."""
    columns = [*amounts, *levels][:_MOST_COLUMNS]
    numbers = [[_number(row.cell(index)) for index in columns] for row in rows]
    words = [_words(row, name) for row in rows]
    named = {at: operations for at, own in enumerate(words) if (operations := _operations(own))}
    found = {}
    for at in list(named)[:_MOST_NAMED]:
        groups = (
            [numbers[each] for each in group if each not in named] for group in _groups(rows, at, words[at], named)
        )
        if any(_gives(operation, group, numbers[at]) for group in groups for operation in named[at]):
            found[rows[at].number] = Summary.SURE
        elif not _NO_ONES_NAME.isdisjoint(words[at]) or _reads_as_a_label(rows[at].cell(name)):
            found[rows[at].number] = Summary.POSSIBLE
    # With no such word a chief may happen to be worth two henchmen, unless its levels are impossible.
    sums, count = [0.0] * len(columns), 0
    for row, own in zip(rows, numbers, strict=True):
        stated = [(each, total) for each, total in zip(own, sums, strict=True) if each is not None]
        only_amounts = any(own) and any(sums[len(amounts) :]) and all(each is None for each in own[len(amounts) :])
        enough = only_amounts or sum(map(bool, own)) >= _LEAST_UNNAMED
        if count > 1 and enough and all(each == total for each, total in stated) and row.number not in found:
            impossible = any(each and each > LEVELS[-1] for each in own[len(amounts) :])
            found[row.number] = Summary.SURE if impossible else Summary.POSSIBLE
        if row.number in found:
            sums, count = [0.0] * len(columns), 0
        elif any(own):
            sums, count = [total + (each or 0) for total, each in zip(sums, own, strict=True)], count + 1
    return found


def exact_name(cell: str) -> str | None:
    """Return the name in a cell such as `` `Max` ``, whose backticks say that the row is a character and no summary."""
    name, rest = split_backticks(cell) or ("", "")
    return name if not rest and _operations([fold(word) for word in re.findall(r"\w+", name[:200])]) else None


def _words(row: Row, name: int) -> list[str]:
    """Return the folded words of a row's name, and a `Total` that stands in another of its first cells."""
    beside = [cell for cell in row.cells[:4] if cell.lower() in _NO_ONES_NAME]
    return [fold(word) for word in (*re.findall(r"\w+", row.cell(name)[:200]), *beside)]


def _reads_as_a_label(name: str) -> bool:
    """Return whether `name` reads like `Media piratas`, and unlike `Media Luna`."""
    first, *rest = name.split() or [""]
    return bool(rest and _operations([fold(first)]) and rest[-1].islower())


def _number(cell: str) -> float | None:
    found = _NUMBER.fullmatch(cell)
    return float(found[1].replace(",", ".")) if found else None


def _operations(words: Sequence[str]) -> list[Callable[[list[float]], float]]:
    return [operation for pattern, operation in _OPERATIONS if any(map(pattern.fullmatch, words))]


def _groups(rows: Sequence[Row], at: int, words: Sequence[str], named: Collection[int]) -> Iterator[Sequence[int]]:
    """Yield the rows that a summary may be about: all, its section above or below, or the side that it names."""
    yield range(len(rows))
    last = max((each for each in range(at) if each not in named), default=0)
    yield range(max((each for each in named if each < last), default=0), at)
    yield range(at, min((each for each in named if each > at), default=len(rows)))
    side = {word for word in words if not _operations([word])}
    yield [each for each, row in enumerate(rows) if side and any(fold(cell[:40]) in side for cell in row.cells[:6])]


def _gives(operation: Callable[[list[float]], float], group: Sequence[Numbers], own: Numbers) -> bool:
    """Return whether `operation` over each column of `group` gives the numbers in `own`."""
    group = [each for each in group if any(each)]
    stated = [(at, value) for at, value in enumerate(own) if value is not None]
    # Among alike characters one more is their average, and may be called Máximo.
    if not group or not any(own) or (operation is not sum and all(each == own for each in group)):
        return False
    if operation is not sum and len(stated) < _LEAST_UNNAMED and all(value.is_integer() for _at, value in stated):
        return False
    for at, value in stated:
        above = [number for each in group if (number := each[at]) is not None] or [0]
        if abs(operation(above) - value) > 0.051:
            return False
    return True
