"""A sheet's table with a row for each trait, whose header says which column has the level."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from potra.formats.sheets.labels import Game, Label, Section, heading_of, label_of
from potra.formats.sheets.trait_lists import starts_with_level
from potra.names import fold

_MOST_COLUMNS = 12
_CELL_GAPS = ("\t", ";", " {2,}", ", ?", " [-–/] ")
_LAST_NUMBERS = re.compile(r" (?=[-+]?[0-9][-+0-9* ]{0,60}$)")
# The likeliest first, against a folded header.
_LEVEL_HEADERS = [
    re.compile(r"(?:nivel|valor)?(?:actual|final)|(?:nivel|valor)total|(?:current|final|total)(?:level|value)"),
    re.compile(r"(?:nivel|niv|nvl?|level|lvl|lv)\.?"),
    re.compile(r"valor|value|dados|dice|puntuacion|score|rango|rank|grado"),
    re.compile(r"total"),
    re.compile(r"puntos|points|pts\.?"),
]
_COST = re.compile(r"coste?|precio|price|px|xp")
_OF_TRAITS = (Section.INNATE, Section.SKILLS, Section.POWERS)


@dataclass(frozen=True, slots=True)
class TableRow:
    """One trait in a table.

    `rest` has the other cells, each after its header. It is `doubtful` if one of them could be the level.
    """

    name: str
    level: str
    rest: str
    doubtful: bool


@dataclass(frozen=True, slots=True)
class Table:
    """A table's layout. `name` and `levels` index the `headers`, and the first of `levels` is the one that is read."""

    headers: tuple[str, ...]
    gap: str
    name: int
    levels: tuple[int, ...]
    section: Section | None

    def row(self, text: str) -> TableRow | None:
        """Return the trait in `text`, if it is a row of this table."""
        cells = _cells(text, self.gap)
        # Several tabs may line a column up, or stand for empty cells. Only the count of cells can tell.
        if len(cells) != len(self.headers):
            cells = [cell for cell in cells if cell]
        if len(cells) > len(self.headers) or len(cells) <= max(self.name, self.levels[0]):
            return None
        name, level = cells[self.name], cells[self.levels[0]]
        if not any(map(str.isalpha, name)) or not starts_with_level(level):
            return None
        others = [at for at, cell in enumerate(cells) if cell and at not in (self.name, self.levels[0])]
        rivals = [at for at in others if at in self.levels or len(cells) < len(self.headers)]
        rest = ", ".join(f"{self.headers[at]} {cells[at]}" for at in others)
        only_a_cost = bool(_COST.fullmatch(fold(self.headers[self.levels[0]])))
        return TableRow(
            name, level, rest, only_a_cost or any(cells[at] != level and cells[at].isdigit() for at in rivals)
        )


def read_table_header(text: str, game: Game, *, named: bool) -> Table | None:
    """Return the table whose header is `text`, if it is one.

    Once the sheet is `named`, `Nombre` may head the traits.
    """
    if len(text) > 200 or any(map(str.isdigit, text)):
        return None
    gap = next((each for each in _CELL_GAPS if re.search(each, text)), " ")
    headers = [cell for cell in (text.split() if gap == " " else _cells(text, gap)) if cell]
    if not 1 < len(headers) <= _MOST_COLUMNS:
        return None
    levels = [at for pattern in _LEVEL_HEADERS for at, each in enumerate(headers) if pattern.fullmatch(fold(each))]
    levels = levels or [at for at, each in enumerate(headers) if _COST.fullmatch(fold(each))]
    names = _name_columns(headers, game, named=named) if levels else []
    if levels and not names and gap == "\t" and len(headers) > 2 and 0 not in levels:
        names = [] if label_of(headers[0], game) or heading_of(headers[0]) else [0]
    if len(names) != 1 or len(set(map(fold, headers))) < len(headers):
        return None
    return Table(tuple(headers), gap, names[0], tuple(levels), heading_of(headers[names[0]]))


def _name_columns(headers: Sequence[str], game: Game, *, named: bool) -> list[int]:
    """Return the columns that may hold the traits' names: the first, in `Habilidad | Atributo | Nivel`."""
    titled = [at for at, each in enumerate(headers) if named and label_of(each, game) is Label.NAME]
    for sections in ((Section.SKILLS, Section.POWERS), _OF_TRAITS):
        if found := [at for at, each in enumerate(headers) if heading_of(each) in sections]:
            return [at for at in titled if at < found[0]] or found
    return titled


def _cells(text: str, gap: str) -> list[str]:
    return [cell.strip(" :") for cell in (_LAST_NUMBERS.split(text) if gap == " " else re.split(gap, text))]
