"""Reading a whole roster, which gives every character or every error."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from potra.errors import BadInput, Notice, TooLarge
from potra.formats.roster.budget import FULL, Budget
from potra.formats.roster.cells import is_blank, is_ditto, read_level
from potra.formats.roster.characters import BagSource, Character, Roster
from potra.formats.roster.columns import ONLY_ONE, Column, guess_columns, story_columns
from potra.formats.roster.escaping import TOTALS
from potra.formats.roster.files import read_grid
from potra.formats.roster.grid import MAX_CELLS, Grid, Row
from potra.formats.roster.headers import LISTS, ONE_OF, Role, read_header
from potra.formats.roster.notices import about_file, about_row
from potra.formats.roster.rows import RowReader, error_at, notice_at
from potra.formats.roster.summary_rows import Summary, exact_name, summary_rows
from potra.gominolas import CHARACTERISTICS, bag_for
from potra.names import fold

MOST_ERRORS = 1_000
MOST_WARNINGS = 100

Choices = Mapping[int, Role | str]


class RosterErrors(BadInput):
    """Every error in a roster. Each has the facts `row` and `column` (an index), which may be None."""

    def __init__(self, errors: Sequence[BadInput]) -> None:
        super().__init__("roster_errors", errors=tuple(errors))
        self.errors = tuple(errors)
        if all(isinstance(each, TooLarge) for each in errors):
            self.code = TooLarge.code


@dataclass(frozen=True, slots=True)
class Preview:
    """How a grid reads with these columns. While there are `errors`, `roster` has only the good rows: save nothing."""

    grid: Grid
    columns: tuple[Column, ...]
    roster: Roster
    errors: tuple[BadInput, ...]


def read_roster(
    source: bytes | str | Grid, *, ratio: Fraction | float = 1, base: int = 0, columns: Choices | None = None
) -> Roster:
    """Read a file's bytes or pasted cells. Raises `RosterErrors`, or `BadInput` if there are no cells to be had.

    `ratio` and `base` make bags from pequis (G15). `columns` sets roles by index from 0, in place of the guesses.
    """
    preview = preview_roster(source, ratio=ratio, base=base, columns=columns)
    if preview.errors:
        raise RosterErrors(preview.errors)
    return preview.roster


def preview_roster(
    source: bytes | str | Grid,
    *,
    ratio: Fraction | float = 1,
    base: int = 0,
    columns: Choices | None = None,
    budget: Budget = FULL,
) -> Preview:
    """Read as `read_roster` does, but return the errors in rows and columns, with what is needed to mend them."""
    bag_for(0, ratio=ratio, base=base)  # a bad ratio is one error, not one for each row
    grid = source if isinstance(source, Grid) else read_grid(source, budget=budget)
    if sum(len(row.cells) - row.cells.count("") for row in grid.rows) > MAX_CELLS:
        raise TooLarge("too_many_cells", limit=MAX_CELLS)
    found = guess_columns(grid, columns)
    if sum(len(row.cell(each.index)) for each in found if each.role in LISTS for row in grid.rows) > budget.listed:
        raise TooLarge("lists_too_long", limit=budget.listed)
    story = [each.index for each in found if each.role.readers]
    if sum(bool(row.cell(index)) for index in story for row in grid.rows) > budget.story_cells:
        raise TooLarge("too_much_story", limit=budget.story_cells)
    reader = _Reader(grid, [each for each in found if each.role is not Role.SKIP])
    reader.read(ratio, base)
    characters = tuple(reader.characters.values())
    warnings = [
        *about_file(grid, found, columns or ()),
        *_about_bags(characters, changed=(ratio, base) != (1, 0)),
        *_about_characteristics(characters),
        *reader.warnings[:MOST_WARNINGS],
    ]
    if len(reader.warnings) > MOST_WARNINGS:
        warnings.append(Notice("more_warnings", {"count": len(reader.warnings) - MOST_WARNINGS}))
    skipped = tuple(each.title for each in found if each.role is Role.SKIP)
    roster = Roster(characters, skipped, tuple(warnings), tuple(reader.story_columns.values()))
    return Preview(grid, found, roster, tuple(reader.errors))


def read_ratio(text: str) -> Fraction:
    """Read the sweets for each pequi: `1,5`, `1.5` or `3/2`."""
    typed = text.strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,20}(?:\.[0-9]{0,20}|/[1-9][0-9]{0,20})?|\.[0-9]{1,20}", typed):
        raise BadInput("not_a_ratio", value=text)
    bag_for(0, ratio=Fraction(typed))
    return Fraction(typed)


class _Reader:
    def __init__(self, grid: Grid, used: list[Column]) -> None:
        self.grid = grid
        self.used = used
        self.story_columns = story_columns(used)
        self.single = {each.role: each for each in reversed(used) if each.role in ONLY_ONE}
        self.errors = list(self._column_errors())
        self.warnings: list[Notice] = []
        self.characters: dict[str, Character] = {}
        self.first_rows: dict[str, int] = {}
        # Only among full rows does one lone cell stand out as a heading or a footnote.
        self.rows_are_full = 2 * sum(sum(map(bool, row.cells)) > 3 for row in grid.rows) >= len(grid.rows)

    def _column_errors(self) -> Iterator[BadInput]:
        if Role.NAME not in self.single:
            yield error_at(BadInput("no_name_column"), self.grid.header_row or None)
        for column in self.used:
            if column.role in ONLY_ONE and (first := self.single[column.role]) is not column:
                yield error_at(BadInput("role_twice", role=column.role, other=first.letter), None, column)
            elif column.role in ONE_OF.values() and not read_header(column.header).name:
                yield error_at(BadInput("column_without_header"), None, column)

    def read(self, ratio: Fraction | float, base: int) -> None:
        summaries = self._summaries()
        for row in self._with_dittos_filled():
            if len(self.errors) >= MOST_ERRORS:
                self.errors.append(error_at(BadInput("stopped_at_errors"), row.number))
                return
            if row.spills:
                # Its cells are not quoted back: a phone number may have slid into a column that is read.
                self.errors.append(error_at(BadInput("row_spills"), row.number))
            elif reason := self._reason_to_skip(row):
                self._warn(reason, row)
            elif summaries.get(row.number) is Summary.SURE:
                self._warn("totals_row", row)
            elif any(row.cell(each.index) for each in self.used):
                if row.number in summaries:
                    self._warn("may_be_totals", row, name=self._cell(row, Role.NAME))
                self.warnings += about_row(row, self.used)
                self._read_row(row, ratio, base)
        if not self.characters and not self.errors:
            self.errors.append(error_at(BadInput("no_characters"), None))

    def _summaries(self) -> dict[int, Summary]:
        """Return the summary rows by number. One with a player, or a name in backticks, is always a character."""
        if Role.NAME not in self.single:
            return {}
        levels = [each.index for each in self.used if each.role.is_characteristic or each.role is Role.SKILL]
        amounts = [each.index for each in self.used if each.role in (Role.BAG, Role.PEQUIS)]
        found = summary_rows(self.grid.rows, self.single[Role.NAME].index, levels, amounts)
        return {
            row.number: found[row.number]
            for row in self.grid.rows
            if row.number in found
            and not any(map(str.isalpha, self._cell(row, Role.PLAYER)))
            and not exact_name(self._cell(row, Role.NAME))
        }

    def _with_dittos_filled(self) -> Iterator[Row]:
        above = None
        for row in self.grid.rows:
            for column in self.used:
                if above and is_ditto(row.cell(column.index)):
                    cells = (*row.cells[: column.index], above.cell(column.index), *row.cells[column.index + 1 :])
                    row = row._replace(cells=cells)
                    self.warnings.append(notice_at("ditto", row.number, column))
            yield (above := row)

    def _warn(self, reason: str, row: Row, **facts: object) -> None:
        self.warnings.append(notice_at(reason, row.number, **facts))

    def _cell(self, row: Row, role: Role) -> str:
        return row.cell(self.single[role].index) if role in self.single else ""

    def _reason_to_skip(self, row: Row) -> str | None:
        """Return the reason why a row with something in it is no character, or None if it is one."""
        name, player = self._cell(row, Role.NAME), self._cell(row, Role.PLAYER)
        if TOTALS.fullmatch(name) and not any(map(str.isalpha, player)):
            return "totals_row"
        if name:
            return "only_a_name" if self.rows_are_full and sum(map(bool, row.cells)) == 1 else None
        if Role.NAME not in self.single:
            return None
        is_last = row.number == self.grid.rows[-1].number
        if any(map(TOTALS.fullmatch, row.cells)) or (is_last and not player and self._adds_up(row)):
            return "totals_row"
        others = [row.cell(each.index) for each in self.used if each.role is not Role.PLAYER and not each.role.readers]
        # Formulas that were dragged down past the last character leave zeros.
        unfilled = all(is_blank(cell) or cell == "0" for cell in others)
        return "no_character_in_row" if unfilled and any(row.cell(each.index) for each in self.used) else None

    def _adds_up(self, last: Row) -> bool:
        def number(row: Row, column: Column) -> int:
            level = read_level(row.cell(column.index))
            return level.value if level else 0

        summed = [each for each in self.used if last.cell(each.index)]
        above = self.grid.rows[:-1]
        return (
            len(above) > 1
            and any(number(last, each) for each in summed)
            and all(number(last, each) == sum(number(row, each) for row in above) for each in summed)
        )

    def _read_row(self, row: Row, ratio: Fraction | float, base: int) -> None:
        read = RowReader(row, self.used, self.story_columns)
        character = read.character(ratio, base)
        names, key = self.single.get(Role.NAME), fold(read.name)
        if names and not fold(row.cell(names.index)[:500]):
            self.errors.append(error_at(BadInput("row_without_name"), row.number, names))
        elif key and (first_row := self.first_rows.setdefault(key, row.number)) != row.number:
            if character and replace(character, row=first_row) == self.characters.get(key):
                self._warn("row_repeated", row, first_row=first_row)
                return
            self.errors.append(error_at(BadInput("name_twice", name=read.name, first_row=first_row), row.number, names))
        elif key and character:
            self.characters[key] = character
        self.errors += read.errors
        self.warnings += read.warnings


def _about_bags(characters: Sequence[Character], *, changed: bool) -> Iterator[Notice]:
    sources = {each.bag_source for each in characters}
    if changed and sources == {BagSource.GIVEN}:
        yield Notice("bags_all_given")
    for source, reason in ((BagSource.MISSING, "bags_missing"), (BagSource.PEQUIS, "bags_empty")):
        names = tuple(each.sheet.name for each in characters if each.bag_source is source and not each.sheet.bag)
        if names:
            yield Notice("first_game") if sources == {BagSource.MISSING} else Notice(reason, {"names": names})


def _about_characteristics(characters: Sequence[Character]) -> Iterator[Notice]:
    levels = [(each.row, each.sheet.levels) for each in characters]
    lacking = {code: tuple(row for row, own in levels if code not in own) for code in CHARACTERISTICS}
    if absent := tuple(code for code, rows in lacking.items() if rows and len(rows) == len(characters)):
        yield Notice("missing_characteristics", {"names": absent})
    for code, rows in lacking.items():
        if rows and code not in absent:
            yield Notice("blank_characteristic", {"name": code, "rows": rows})
