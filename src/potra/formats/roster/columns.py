"""Guessing what each column holds, from its header and its cells."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from potra.errors import BadInput
from potra.formats.roster.cells import is_blank, is_ditto, read_level, read_list, read_weapon
from potra.formats.roster.escaping import ERROR, TOTALS, unescape_cell
from potra.formats.roster.grid import Grid, Row
from potra.formats.roster.headers import LISTS, LONGEST_HEADER, ONE_OF, STORY, Header, Role, group_role, read_header
from potra.formats.roster.story_columns import distinct, split_tag
from potra.formats.story import StoryColumn, topic_of
from potra.gominolas import characteristic_named
from potra.gominolas.actions import LEVELS
from potra.names import fold
from potra.wording.phrases import excerpt
from potra.wording.rosters import column_letter

ONLY_ONE = (Role.NAME, Role.PLAYER, Role.BAG, Role.PEQUIS)
_SAMPLES = 3
_LISTS_TRIED = 12


@dataclass(frozen=True, slots=True)
class Column:
    """One column. `index` counts from 0, `role` is the one in force, and `guess` the one if none were chosen.

    `samples` are a few of its cells, to show in a preview and nowhere else.
    """

    index: int
    header: str
    role: Role
    guess: Role
    samples: tuple[str, ...] = ()

    @property
    def letter(self) -> str:
        """Return the column's letter in the spreadsheet."""
        return column_letter(self.index)

    @property
    def has_lists(self) -> bool:
        """Return whether its samples look like `Pelea 1, Sigilo 2`."""
        return _fraction(list(self.samples), _is_whole_list) > 0.5

    @property
    def title(self) -> str:
        """Return the header, or the letter if it has none."""
        return excerpt(unescape_cell(self.header), 200) or self.letter


def guess_columns(grid: Grid, columns: Mapping[int, Role | str] | None = None) -> tuple[Column, ...]:
    """Return every column that has a header or a value. `columns` sets roles by index, whatever the guess."""
    rows = [row for row in grid.rows if not row.spills and not _says_total(row)]
    values = {
        index: [cell for row in rows if not is_blank(cell := row.cell(index))] for index in range(len(grid.headers))
    }
    guesses: dict[int, Role] = {}
    for index, text in enumerate(grid.headers):
        if text or values[index]:
            group = group_role(grid.groups[index]) if index < len(grid.groups) else None
            known = [cell for cell in values[index] if not ERROR.fullmatch(cell) and not is_ditto(cell)]
            guesses[index] = _guess(read_header(text), known, group, guesses.get(index - 1))
            # A skill may be called Relaciones.
            if (topic := topic_of(text[:LONGEST_HEADER])) and not (known and guesses[index] is Role.SKILL):
                guesses[index] = STORY[topic.readers]
    _keep_one_per_role(grid, guesses, values)
    found = [Column(index, grid.headers[index], role, role, _samples(values[index])) for index, role in guesses.items()]
    chosen = {index: _role(role) for index, role in (columns or {}).items()}
    for index in chosen.keys() - guesses.keys():
        raise BadInput("no_such_column", name=column_letter(index) if index >= 0 else index)
    # Choosing the column of names takes the job from the one that was guessed.
    taken = {role for role in chosen.values() if role in ONLY_ONE or role.is_characteristic}
    return tuple(
        replace(each, role=chosen.get(each.index, Role.SKIP if each.role in taken else each.role)) for each in found
    )


def story_columns(columns: Iterable[Column]) -> dict[int, StoryColumn]:
    """Return the story columns by index, each with a header of its own. One that has none goes by its letter."""
    found = [(each, each.role.readers) for each in columns if each.role.readers]
    headers = distinct(split_tag(each.header)[0] or each.letter for each, _readers in found)
    return {each.index: StoryColumn(readers, header) for (each, readers), header in zip(found, headers, strict=True)}


def _role(name: Role | str) -> Role:
    try:
        return Role(name)
    except ValueError:
        raise BadInput("no_such_role", name=name, names=tuple(Role)) from None


def _says_total(row: Row) -> bool:
    return bool(TOTALS.fullmatch(next(filter(None, row.cells), "")))


def _samples(values: list[str]) -> tuple[str, ...]:
    return tuple(
        excerpt(" ".join(unescape_cell(cell[:200]).split()), 40) for cell in list(dict.fromkeys(values))[:_SAMPLES]
    )


def _fraction(values: list[str], test: Callable[[str], object]) -> float:
    """Return the fraction of `values` that pass `test`."""
    return sum(bool(test(cell)) for cell in values) / len(values) if values else 0


def _is_level(cell: str) -> bool:
    level = read_level(cell)
    return level is not None and level.value in LEVELS


def _is_small(cell: str) -> bool:
    level = read_level(cell)
    return level is not None and abs(level.value) < 10


def _is_signed(cell: str) -> bool:
    return _is_small(cell) and cell.lstrip("'")[0] in "+-−"


def _is_list(cell: str) -> bool:
    return any(not isinstance(each, str) and len(each.number) < 3 for each in read_list(cell[:300]))


def _is_whole_list(cell: str) -> bool:
    """Return whether a cell has nothing but names with levels. An address would pass `_is_list`."""
    pieces = list(read_list(cell[:300]))
    return bool(pieces) and all(not isinstance(each, str) and len(each.number.lstrip("+-")) == 1 for each in pieces)


def _guess(header: Header, values: list[str], group: Role | None, on_left: Role | None) -> Role:
    role = header.role
    if not header.name:
        # A list may go on in the next cells, under a merged or a missing header.
        goes_on = on_left in LISTS and _fraction(values[:_LISTS_TRIED], _is_whole_list) > 0.5
        return on_left if on_left and goes_on else Role.SKIP
    if role is Role.VALUE and on_left in (*LISTS, Role.VALUE) and _fraction(values, _is_value) >= 0.5:
        return role
    if role is Role.MODIFIERS and on_left is Role.WEAPONS and _fraction(values, _is_small) > 0.5:
        return Role.VALUE
    if role is Role.VALUE and fold(header.name).startswith(("nivel", "level")):
        return Role.SKIP
    if role is Role.MARKS and any(map(_names_characteristic, values[:_LISTS_TRIED])):
        return role
    if role is Role.PEQUIS or role is Role.NAME or (role and header.sure):
        return role
    if role in LISTS:
        # `Armas` over plain levels is a skill, and `Herramientas` over prose is nothing of ours.
        plain = group_role(header.name) is role
        if (
            plain
            and role is Role.MODIFIERS
            and fold(header.name).startswith("mod")
            and _fraction(values, _is_small) > 0.5
        ):
            return Role.MODIFIER
        if not values or _fraction(values[:_LISTS_TRIED], _is_list) >= 0.5:
            return role if values or plain else Role.SKILL
        meant = role is Role.WEAPONS or fold(header.name).startswith(("mod", "habilidad", "skill"))
        if plain and meant and _fraction(values, _is_small) < 0.5:
            return role
    return _by_cells(values, group)


def _is_value(cell: str) -> bool:
    return _is_small(cell) or bool(read_weapon(cell))


def _names_characteristic(cell: str) -> bool:
    return any(characteristic_named(word.strip(",;")) for word in cell[:200].split())


def _by_cells(values: list[str], group: Role | None) -> Role:
    if _fraction(values, read_weapon) >= 0.5:
        return Role.WEAPON
    if group in (Role.MODIFIERS, Role.WEAPONS) and (not values or _fraction(values, _is_value) >= 0.5):
        return ONE_OF[group]
    if _fraction(values, _is_signed) > 0.5 and group is not Role.SKILLS:
        return Role.MODIFIER
    counts_rows = len(values) > 4 and values == [str(number + 1) for number in range(len(values))]
    # Half is enough: a slip in a short column must be an error, and not lose the skill.
    return Role.SKILL if not values or (_fraction(values, _is_level) >= 0.5 and not counts_rows) else Role.SKIP


def _keep_one_per_role(grid: Grid, guesses: dict[int, Role], values: Mapping[int, list[str]]) -> None:
    """Leave one column in `guesses` for each role that takes only one."""
    for role in ONLY_ONE:
        rivals = [index for index, guess in guesses.items() if guess is role]
        rivals.sort(key=lambda index: (not values[index], not read_header(grid.headers[index]).sure))
        for index in rivals[1:]:
            # Beside `Personaje`, `Nombre` is the player's.
            is_player = role is Role.NAME and not read_header(grid.headers[index]).sure
            is_player = is_player and read_header(grid.headers[rivals[0]]).sure and Role.PLAYER not in guesses.values()
            guesses[index] = Role.PLAYER if is_player else Role.SKIP
    if Role.NAME not in guesses.values() and any(role.is_characteristic for role in guesses.values()):
        # A table's corner is often left empty, above the names.
        first = min(guesses)
        if (
            not grid.headers[first]
            and _fraction(values[first], lambda cell: cell[0].isalpha() and "@" not in cell) > 0.5
        ):
            guesses[first] = Role.NAME
