"""What the organiser should know about how the file and its columns were read."""

import re
from collections.abc import Collection, Iterator, Sequence

from potra.errors import Notice
from potra.formats.roster.cells import read_level
from potra.formats.roster.columns import ONLY_ONE, Column
from potra.formats.roster.grid import Grid, Row
from potra.formats.roster.headers import LISTS, Role, names_a_skill, read_header
from potra.formats.roster.rows import notice_at

_LEVELS_OF_A_ROW = re.compile(r"(?:[\t;,|][0-9]\*?){3}")


def about_file(grid: Grid, columns: Sequence[Column], chosen: Collection[int]) -> Iterator[Notice]:
    """Yield notices about the file and its columns. None calls a role that was `chosen` a guess."""
    if grid.hidden_sheet:
        yield Notice("hidden_sheet", {"name": grid.sheet})
    if grid.other_sheets:
        yield Notice("other_sheets", {"name": grid.sheet, "names": grid.other_sheets})
    if hidden := tuple(row.number for row in grid.rows if row.hidden):
        yield Notice("hidden_rows", {"rows": hidden})
    if guessed := tuple(each.title for each in columns if each.index not in chosen and _is_guessed_skill(grid, each)):
        yield Notice("guessed_skills", {"names": guessed})
    for column in columns:
        if column.role is not Role.SKIP and column.index in grid.hidden_columns:
            yield notice_at("hidden_column", None, column)
        if column.role is not Role.SKIP and column.index in grid.struck_headers:
            yield notice_at("struck_out", None, column)
        if column.index not in chosen and (reason := _about_guess(grid, column)):
            yield notice_at(reason, None, column)


def _in_group(grid: Grid, column: Column) -> bool:
    return any(grid.groups[column.index : column.index + 1])


def _is_guessed_skill(grid: Grid, column: Column) -> bool:
    is_said = names_a_skill(read_header(column.header)) or _in_group(grid, column)
    return column.role is Role.SKILL and bool(column.samples) and not is_said


def _about_guess(grid: Grid, column: Column) -> str | None:
    said = read_header(column.header).role
    if column.role is not column.guess:
        return "player_column_replaced" if column.guess is Role.PLAYER and column.samples else None
    if column.role is Role.SKIP and said in ONLY_ONE:
        return "second_column"
    if column.role is Role.MODIFIER and said is None and not _in_group(grid, column):
        return "column_of_modifiers"
    if column.role in LISTS and not column.header:
        return "list_goes_on"
    if column.role is not Role.SKIP or said not in (None, *LISTS):
        return None
    if any((level := read_level(cell)) and abs(level.value) < 10 for cell in column.samples):
        return "not_mostly_levels"
    if column.has_lists:
        return "skipped_lists"
    return "skipped_without_header" if grid.header_row and not column.header else None


def about_row(row: Row, used: Sequence[Column]) -> Iterator[Notice]:
    """Yield notices of what is struck through in a row, and of another row that a stray quote may have swallowed."""
    struck = [each for each in used if each.index in row.struck or row.cell(each.index).startswith("~~")]
    if len(struck) > 2 or any(each.role is Role.NAME for each in struck):
        yield notice_at("struck_out", row.number)
    else:
        yield from (notice_at("struck_out", row.number, each) for each in struck)
    if any("\n" in cell and _LEVELS_OF_A_ROW.search(cell) for cell in row.cells):
        yield notice_at("swallowed_row", row.number)
