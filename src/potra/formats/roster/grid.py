"""A roster as cells of text under their headers, whatever file it came from."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from potra.errors import BadInput, TooLarge
from potra.formats.decoding import clean_text
from potra.formats.roster.budget import FULL, Budget
from potra.formats.roster.cells import read_level
from potra.formats.roster.headers import Role, group_role, header_score, names_a_skill, read_header

MAX_ROWS = FULL.rows
MAX_COLUMNS = 500
MAX_CELLS = 500_000  # with something in them
MAX_BYTES = 10 * 1024 * 1024
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
TOP_ROWS = 50  # the headers are looked for in this many, empty ones aside

_PLAIN_ROLES = (Role.PLAYER, Role.BAG, Role.PEQUIS)
_PERSONAL_DATA = re.compile("@|[0-9]{3}|[a-z] [0-9](?!-)")  # an address, a phone, a skill with its level


class Row(NamedTuple):
    """One row of cells. `number` is the spreadsheet's, and it `spills` if its line has more cells than the headers'.

    `struck` has the index of each cell that is struck through, wholly or in part.
    """

    number: int
    cells: tuple[str, ...]
    hidden: bool = False
    spills: bool = False
    struck: tuple[int, ...] = ()

    def cell(self, index: int) -> str:
        """Return the cell at `index`, or an empty string past the row's end."""
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Grid:
    """A roster's headers, and the rows below that are not empty. It holds the skipped columns too: never store it.

    `header_row` is 0 if there are no headers. `groups` has the heading above each header, such as `Armas`.
    `other_sheets` are the workbook's other tabs that look like rosters.
    """

    headers: tuple[str, ...]
    rows: tuple[Row, ...]
    header_row: int = 0
    groups: tuple[str, ...] = ()
    hidden_columns: tuple[int, ...] = ()
    sheet: str = ""
    other_sheets: tuple[str, ...] = ()
    hidden_sheet: bool = False
    struck_headers: tuple[int, ...] = ()

    def as_text(self) -> str:
        """Return the grid as one line of text, for a form to carry from the preview to the saving."""
        parts = [getattr(self, name) for name in self.__slots__]
        return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str, budget: Budget = FULL) -> "Grid":
        """Return the grid that `as_text` wrote. The text has been in a browser, so it is checked as a file would be."""
        budget.check_text(len(text) * 3 // 4)  # with room for the JSON's own marks
        try:
            headers, rows, header_row, groups, hidden, sheet, others, hidden_sheet, crossed = json.loads(text)
            check_size(len(rows), max([len(headers), len(groups), len(hidden), *(len(row[1]) for row in rows)]))
            budget.check_table(len(rows), max([len(headers), *(len(row[1]) for row in rows)]))
            return cls(
                _texts(headers),
                tuple(
                    Row(_index(at), _texts(cells), bool(unseen), bool(spills), tuple(map(_index, struck)))
                    for at, cells, unseen, spills, struck in rows
                ),
                _index(header_row),
                _texts(groups),
                tuple(map(_index, hidden)),
                clean_text(sheet),
                _texts(others),
                bool(hidden_sheet),
                tuple(map(_index, crossed)),
            )
        except TooLarge:
            raise
        except (ValueError, TypeError, LookupError, RecursionError) as error:
            raise BadInput("preview_damaged") from error


def _texts(cells: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(clean_cell, cells))


def _index(number: object) -> int:
    if not isinstance(number, int) or number < 0:
        raise ValueError(number)
    return number


def clean_cell(cell: str) -> str:
    """Return a cell without invisible characters or surrounding space."""
    return (cell if str.isascii(cell) and cell.isprintable() else clean_text(cell)).strip()


def check_size(rows: int = 0, columns: int = 0) -> None:
    """Raise `TooLarge` if any roster would be too large with so many rows or columns."""
    if rows > MAX_ROWS:
        raise TooLarge("too_many_rows", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise TooLarge("too_many_columns", limit=MAX_COLUMNS)


def trim_cells(cells: Sequence[str]) -> tuple[str, ...]:
    """Return `cells` without the empty ones at the end."""
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return tuple(cells[:end])


def roster_score(rows: Sequence[Row]) -> int:
    """Return the best `header_score` among the top rows."""
    return max((header_score(row.cells[:MAX_COLUMNS]) for row in rows[:TOP_ROWS]), default=0)


def build_grid(rows: Sequence[Row], *, ragged: bool = False) -> Grid:
    """Find the headers, and return the grid. In a `ragged` file a separator in a text may have pushed cells along."""
    if not rows:
        raise BadInput("empty_roster")
    if _is_sideways(rows):
        raise BadInput("roster_sideways")
    width = max(len(trim_cells(row.cells)) for row in rows)
    check_size(columns=width)
    upper, lower = _header_rows(rows)
    if lower is None:
        check_size(len(rows))
        return Grid(("",) * width, tuple(row._replace(cells=trim_cells(row.cells)) for row in rows))
    # Titles and headers come again in a file that was made for printing, or joined from two.
    above = {_row_key(row) for row in rows if row.number <= lower.number}
    room = max(len(lower.cells), len(upper.cells)) if ragged else width
    body = [
        row._replace(cells=(cells := trim_cells(row.cells)), spills=len(cells) > room)
        for row in rows
        if _row_key(row) not in above
    ]
    check_size(len(body))
    groups = [""]
    for index in range(width):
        groups.append(upper.cell(index) or groups[-1])
    return Grid(
        tuple(_headers(upper, lower, width)),
        tuple(body),
        lower.number,
        tuple(group if group_role(group) else "" for group in groups[1:]),
        struck_headers=lower.struck,
    )


def _row_key(row: Row) -> str:
    """Return a key that is equal for rows with the same cells, whatever their case."""
    return "\0".join(row.cells).rstrip("\0").casefold()


def _headers(upper: Row, lower: Row, width: int) -> Iterator[str]:
    """Yield each column's header from two rows of them.

    They are groups over headers, as `Habilidades` over `Pelea`, or headers over asides, as `FUE` over `0-4`.
    """
    over_asides = _names_characteristics(upper)
    for index in range(width):
        top, bottom = upper.cell(index), lower.cell(index)
        above, below = read_header(top).role, read_header(bottom).role
        spans = group_role(top) or (not upper.cell(index + 1) and lower.cell(index + 1))
        says_more = (over_asides and not spans) or (above in _PLAIN_ROLES and below in (None, Role.NAME))
        yield " ".join((top if top and (says_more or not bottom) else bottom).split())


def _names_characteristics(row: Row) -> bool:
    return any((role := read_header(cell).role) and role.is_characteristic for cell in row.cells)


def _has_levels(row: Row) -> bool:
    return any(read_level(cell) for cell in row.cells)


def _header_rows(rows: Sequence[Row]) -> tuple[Row, Row | None]:
    """Return the upper and lower rows of headers. The upper may be empty, and the lower is None with no headers."""
    top, nothing = rows[:TOP_ROWS], Row(0, ())
    scores = [header_score(row.cells[:MAX_COLUMNS]) for row in top]
    if max(scores) < 2:
        # With words that we do not know, the first full row will do, unless it is plainly someone's.
        widths = [sum(map(bool, row.cells)) for row in top]
        first = next(row for row, width in zip(top, widths, strict=True) if 2 * width > max(widths))
        has_data = _has_levels(first) or any(map(_PERSONAL_DATA.search, first.cells))
        return nothing, None if has_data else first
    # Once the characters have begun, none of them can outbid the headers by being called Nombre.
    begun = (at for at in range(1, len(top)) if max(scores[:at]) > 3 and _has_levels(top[at]))
    at = scores.index(max(scores[: next(begun, len(top))]))
    best = top[at]
    if at + 1 < len(top) and _go_together(best, below := top[at + 1]):
        return best, below
    if at and _go_together(top[at - 1], best):
        return top[at - 1], best
    return nothing, best


def _go_together(upper: Row, lower: Row) -> bool:
    """Return whether two rows are one set of headers, with the likes of `Habilidades` over several columns."""
    if lower.number != upper.number + 1 or _has_levels(lower) or _has_levels(upper):
        return False
    if any(_PERSONAL_DATA.search(cell) and not read_header(cell).role for cell in lower.cells):
        return False
    name = next((at for at, cell in enumerate(upper.cells) if read_header(cell).role is Role.NAME), None)
    under = "" if name is None else lower.cell(name)
    if under and (_names_characteristics(upper) or read_header(under).role is not Role.NAME):
        return False
    return (name is not None and header_score(upper.cells) > 1 and _row_key(upper) != _row_key(lower)) or any(
        group_role(cell) or read_header(cell).role in _PLAIN_ROLES for at, cell in enumerate(upper.cells) if at
    )


def _is_sideways(rows: Sequence[Row]) -> bool:
    """Return whether one of the first columns reads more like headers than any row does."""
    across = roster_score(rows)
    if across > 3:
        return False
    for index in range(min(3, max(len(row.cells) for row in rows[:TOP_ROWS]))):
        cells = [row.cell(index) for row in rows[:TOP_ROWS]]
        roles = {read_header(cell).role for cell in cells}
        # One characteristic is not enough: someone may be called Sue.
        telling = sum(role.is_characteristic for role in roles if role) > 1 or not roles.isdisjoint(_PLAIN_ROLES)
        skills = sum(names_a_skill(read_header(cell)) for cell in cells if "`" not in cell and "*" not in cell)
        if (telling and header_score(cells) > across) or (across < 3 and skills > 1 and 2 * skills >= len(cells)):
            return True
    return False
