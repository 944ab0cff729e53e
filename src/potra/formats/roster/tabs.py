"""One tab of a workbook, as its reader fills it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from potra.errors import TooLarge
from potra.formats.roster.budget import Budget
from potra.formats.roster.grid import MAX_COLUMNS, TOP_ROWS, Row, check_size, clean_cell

NO_RESULT = "#FORMULA?"
_MOST_TABS = 1_000
_COST_OF_HEADER = 15  # in cells: any text in the top rows is tried as a header

# Typing `+2/x3` makes a formula that divides by the cell X3, and typing `+1` one that loses its sign.
_TYPED = re.compile(r"=?([-+][0-9]{1,7})|=?([-+]?[0-9]{1,7}) ?/ ?X([0-9]{1,7})", re.I)


def as_typed(formula: str) -> str | None:
    """Return the modifier or weapon that a spreadsheet took for a formula."""
    found = _TYPED.fullmatch(formula)
    return found and (found[1] or f"{int(found[2]):+}/x{found[3]}")


@dataclass
class BudgetUsed:
    """How much of the budget a workbook's tabs have used between them. A few bytes can stand for millions of cells."""

    budget: Budget
    tabs: int = 0
    cells: int = 0
    length: int = 0

    def add(self, cells: int, length: int = 0) -> None:
        """Count more cells and characters of text, and raise `TooLarge` past the budget."""
        self.cells += cells
        self.length += length
        self.budget.check_text(self.length)
        if self.cells > 3 * self.budget.area:
            raise TooLarge("workbook_has_too_much")


@dataclass
class Tab:
    """One tab's rows.

    One past a limit keeps its `error` and its top rows, since it may not be the tab that is wanted.
    """

    name: str
    used: BudgetUsed
    hidden: bool = False
    rows: list[Row] = field(default_factory=list)
    hidden_columns: set[int] = field(default_factory=set)
    error: TooLarge | None = None

    def __post_init__(self) -> None:
        self.used.tabs += 1
        if self.used.tabs > _MOST_TABS:
            raise TooLarge("workbook_has_too_much")

    def add(self, number: int, cells: dict[int, str], *, hidden: bool, struck: Collection[int] = ()) -> None:
        """Add a row, from its cells by their index from 0."""
        self.used.add(len(cells), sum(map(len, cells.values())))
        cells = {index: text for index, cell in cells.items() if (text := clean_cell(cell))}
        if cells:
            check_size(len(self.rows) + 1 - TOP_ROWS, max(cells) + 1)
            words = {cell for cell in cells.values() if not cell[0].isdigit()} if len(self.rows) < TOP_ROWS else ()
            self.used.add(max(cells) + 1 - len(cells) + _COST_OF_HEADER * len(words))
            texts = tuple(cells.get(index, "") for index in range(max(cells) + 1))
            self.rows.append(Row(number, texts, hidden, struck=tuple(index for index in cells if index in struck)))

    def hide_columns(self, first: int, count: int) -> None:
        """Record that `count` columns are hidden, from the index `first`."""
        self.hidden_columns.update(range(max(first, 0), min(first + count, MAX_COLUMNS)))

    def merge_down(self, merges: list[tuple[int, int, int]]) -> None:
        """Copy each merged cell into the rows that it spans, as for a player with two characters.

        Each of `merges` is a first row, a last row and a column.
        """
        starts: dict[int, list[tuple[int, int]]] = {}
        for first, last, column in merges:
            starts.setdefault(first, []).append((last, column))
        running: dict[int, tuple[int, str]] = {}
        for at, row in enumerate(self.rows):
            running = {column: each for column, each in running.items() if each[0] >= row.number}
            if running:
                width = max(len(row.cells), max(running) + 1)
                self.used.add(width, sum(len(text) for _last, text in running.values()))
                cells = (running[index][1] if index in running else row.cell(index) for index in range(width))
                self.rows[at] = row._replace(cells=tuple(cells))
            for last, column in starts.get(row.number, ()):
                if row.cell(column):
                    running[column] = last, row.cell(column)
