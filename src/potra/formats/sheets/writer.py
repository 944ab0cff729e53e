"""Writing a sheet as clean text that reads back the same."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from potra import fanhunter, gominolas
from potra.errors import PotraError
from potra.formats.decoding import clean_text
from potra.formats.sheets.draft import Reading
from potra.formats.sheets.markup import in_backticks
from potra.wording.catalogue import pgettext

Sheet = TypeVar("Sheet", fanhunter.Sheet, gominolas.Sheet)

_MOST_TRIED, _LONGEST_TRIED = 300, 40_000  # rows, and characters


class Row(NamedTuple):
    """One line: its heading, its plain form, the parts of its quoted form, and the fields of a sheet with only it."""

    heading: str
    plain: str
    parts: tuple[str, ...]
    alone: dict[str, Any]


def named_row(heading: str, name: str, value: str, **alone: Any) -> Row:
    """Return the row for a name and its value. `alone` are the fields of a sheet that has nothing else."""
    return Row(heading, f"{name} {value}", (name, value), alone)


def counter_row(name: str, count: int, out_of: str = "", **alone: Any) -> Row:
    """Return the row for a counter."""
    return named_row(pgettext("on a sheet", "Counters"), name, f"{count}{out_of}", counters=((name, count),), **alone)


def write_sheet(sheet: Sheet, balance: str, own_rows: Iterable[Row], read: Callable[[str], Reading[Sheet]]) -> str:
    """Return a sheet as text: the name, the `balance` line, the game's own rows, and the facts and notes.

    What would be misread, such as a skill called Potra, goes between backticks. The reader itself is the judge of that.
    """
    rows = [*_name_row(sheet), Row("", balance, (), {}), *own_rows, *_last_rows(sheet)]

    def reads_as(text: str, wanted: Sheet) -> bool:
        try:
            return read(text).sheet == wanted
        except PotraError:
            return False

    def safe_alone(row: Row) -> bool:
        return reads_as(_text([row], lambda row: True), replace(type(sheet)(), **row.alone))

    # Trying each row by itself takes a reading for each, which is too slow for a huge sheet.
    small = len(rows) <= _MOST_TRIED and sum(len(row.plain) for row in rows) <= _LONGEST_TRIED
    for is_plain in (lambda row: True, safe_alone)[: 1 + small]:
        if reads_as(text := _text(rows, is_plain), sheet):
            return text
    return _text(rows, lambda row: False)


def _text(rows: list[Row], is_plain: Callable[[Row], bool]) -> str:
    lines = []
    heading = ""
    for row in rows:
        if row.heading != heading:
            heading = row.heading
            lines += ["", f"{heading}:"]
        line = row.plain if not row.parts or is_plain(row) else in_backticks(*row.parts)
        lines.append(clean_text(line).replace("\n", " "))
    return "\n".join(lines) + "\n"


def _name_row(sheet: Sheet) -> Iterator[Row]:
    if sheet.name:
        label = pgettext("on a sheet", "Name")
        yield Row("", f"{label}: {sheet.name}", (label, sheet.name), {"name": sheet.name})


def _last_rows(sheet: Sheet) -> Iterator[Row]:
    for fact in sheet.facts:
        yield Row(pgettext("on a sheet", "Details"), ": ".join(fact), fact, {"facts": (fact,)})
    for note in sheet.notes:
        yield Row(pgettext("on a sheet", "Notes"), note, (note,), {"notes": (note,)})
