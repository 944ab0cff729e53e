"""Reading one row as one character."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction

from potra.errors import BadInput, Notice, PotraError, TooLarge
from potra.formats.numbers import read_whole
from potra.formats.roster.cells import LONGEST_CELL, is_blank, read_amount, read_level, read_list, read_weapon
from potra.formats.roster.characters import BagSource, Character
from potra.formats.roster.columns import Column
from potra.formats.roster.escaping import ERROR, unescape_cell
from potra.formats.roster.grid import Row
from potra.formats.roster.headers import LISTS, Role, read_header
from potra.formats.roster.summary_rows import exact_name
from potra.formats.roster.tabs import NO_RESULT
from potra.formats.sheets.extra_numbers import items_with_extra_numbers
from potra.formats.sheets.trait_lists import ListItem
from potra.formats.story import LONGEST_TEXT, StoryColumn, StoryPart, tidy
from potra.gominolas import CHARACTERISTICS, Modifier, Sheet, Trait, Weapon, bag_for, characteristic_named
from potra.gominolas.actions import USUAL_MODIFIER
from potra.limits import MAX_SHEET_LINES, MAX_TRAITS, check_name_length
from potra.names import fold

_TEXT = (Role.NAME, Role.PLAYER, Role.NOTES)
_ORDER = {code: place for place, code in enumerate(CHARACTERISTICS)}


def notice_at(reason: str, row: int | None, column: Column | None = None, /, **facts: object) -> Notice:
    """Return a warning at that row and column."""
    return Notice("in_roster", _located(Notice(reason, facts), row, column))


def _located(problem: PotraError | Notice, row: int | None, column: Column | None) -> dict[str, object]:
    index, header = (column.index, column.header) if column else (None, "")
    return {"problem": problem, "row": row, "column": index, "header": header}


def error_at(problem: PotraError, row: int | None, column: Column | None = None) -> BadInput:
    """Return `problem` as an error at that row and column."""
    return (TooLarge if isinstance(problem, TooLarge) else BadInput)("in_roster", **_located(problem, row, column))


class RowReader:
    """Reads one row's cells, all that it can, so that one mistake hides no other."""

    def __init__(self, row: Row, columns: Sequence[Column], story_columns: Mapping[int, StoryColumn]) -> None:
        self.row = row
        self.errors: list[BadInput] = []
        self.warnings: list[Notice] = []
        self.texts: dict[Role, str] = {}
        self.amounts: dict[Role, int] = {}
        self.traits: dict[str, Trait] = {}
        self.modifiers: list[Modifier] = []
        self.weapons: list[Weapon] = []
        self.notes: list[str] = []
        self.story: list[StoryPart] = []
        self._story_columns = story_columns
        self._columns = {each.index: each for each in columns}
        # Marks name traits, so they come once those are known.
        for column in sorted(columns, key=lambda each: each.role is Role.MARKS):
            if cell := row.cell(column.index):
                with self._at(column):
                    self._read_cell(column, cell)

    @property
    def name(self) -> str:
        """Return the character's name, or an empty string."""
        return self.texts.get(Role.NAME, "")

    def character(self, ratio: Fraction | float, base: int) -> Character | None:
        """Return the character, with a bag from `ratio` and `base` if none is given, or None on any error."""
        given, pequis = self.amounts.get(Role.BAG), self.amounts.get(Role.PEQUIS)
        with self._at(next((each for each in self._columns.values() if each.role is Role.PEQUIS), None)):
            bag = bag_for(pequis or 0, ratio=ratio, base=base, given=given)
        if len(self.traits) + len(self.modifiers) + len(self.weapons) > MAX_TRAITS:
            self.errors.append(error_at(TooLarge("too_many_traits", limit=MAX_TRAITS), self.row.number))
        if len(self.notes) > MAX_SHEET_LINES:
            self.errors.append(error_at(TooLarge("too_many_lines", limit=MAX_SHEET_LINES), self.row.number))
        if self.errors:
            return None
        traits = sorted(self.traits.values(), key=lambda trait: _ORDER.get(trait.name, len(_ORDER)))
        sheet = Sheet(
            self.name, tuple(traits), bag, tuple(self.modifiers), tuple(self.weapons), notes=tuple(self.notes)
        )
        source = BagSource.GIVEN if given is not None else BagSource.MISSING if pequis is None else BagSource.PEQUIS
        return Character(sheet, self.texts.get(Role.PLAYER, ""), self.row.number, pequis, source, tuple(self.story))

    @contextmanager
    def _at(self, column: Column | None) -> Iterator[None]:
        try:
            yield
        except PotraError as error:
            self.errors.append(error_at(error.with_traceback(None), self.row.number, column))

    def _warn(self, column: Column, reason: str, **facts: object) -> None:
        self.warnings.append(notice_at(reason, self.row.number, column, **facts))

    def _read_cell(self, column: Column, cell: str) -> None:
        role = column.role
        story = self._story_columns.get(column.index)
        if role not in _TEXT and not story and is_blank(cell):
            return
        if len(cell) > LONGEST_CELL and not story:
            raise TooLarge("cell_too_long", limit=LONGEST_CELL)
        if ERROR.fullmatch(cell):
            raise BadInput("formula_without_result" if cell == NO_RESULT else "formula_error", value=cell)
        cell = unescape_cell(cell)
        if story:
            self._read_story(story, cell)
        elif role is Role.NOTES:
            self.notes += filter(None, (" ".join(line.split()) for line in cell.splitlines()))
        elif role in _TEXT:
            text = " ".join(cell.split())
            self.texts[role] = check_name_length((role is Role.NAME and exact_name(text)) or text)
        elif role in (Role.BAG, Role.PEQUIS):
            self.amounts[role] = read_amount(cell, role.value)
        elif role in LISTS:
            self._read_list(column, cell)
        elif role is Role.MARKS:
            self._read_marks(cell)
        elif role is Role.VALUE:
            self._check_owned(column)
        else:
            self._read_numbers(column, role, read_header(column.header).name, cell)

    def _read_story(self, column: StoryColumn, cell: str) -> None:
        if len(cell) > LONGEST_TEXT:
            raise TooLarge("story_too_long", limit=LONGEST_TEXT)
        if text := tidy(cell):
            self.story.append(StoryPart(column.readers, column.header, text))

    def _read_numbers(self, column: Column, role: Role, name: str, cell: str) -> None:
        level = read_level(cell)
        if role is Role.WEAPON:
            numbers = read_weapon(cell) or (level and (level.value, 1))
            if not numbers:
                raise BadInput("not_a_weapon", value=cell)
            self.weapons.append(Weapon(name, *numbers))
        elif role is Role.MODIFIER:
            value = level.value if level else read_whole(cell, "modifier")
            if value or (level and level.signed):
                self._add_modifier(column, Modifier(name, value))
        elif level:
            marked = level.marked or read_header(column.header).marked
            self._add_trait(Trait(role.value if role.is_characteristic else name, level.value, marked))
        else:
            raise BadInput("not_a_level", value=cell)

    def _read_list(self, column: Column, cell: str) -> None:
        if values := self._values_beside(column):
            self._read_pair(column, " ".join(cell.split()), values)
        elif column.role is not Role.SKILLS and (read_weapon(cell) or read_level(cell)):
            role = Role.WEAPON if column.role is Role.WEAPONS or read_weapon(cell) else Role.MODIFIER
            if cell != "0":
                self._read_numbers(column, role, read_header(column.header).name, cell)
        else:
            pieces = list(read_list(cell))
            some_unsigned = any(not isinstance(each, str) and not each.signed for each in pieces)
            for item, text in items_with_extra_numbers(cell, [each for each in pieces if not isinstance(each, str)]):
                if "`" not in cell:
                    self._warn(column, "several_numbers", text=text, name=item.name, level=item.number)
            for piece in pieces:
                with self._at(column):
                    self._read_piece(column, piece, some_unsigned)

    def _read_piece(self, column: Column, piece: ListItem | str, some_unsigned: bool) -> None:
        if isinstance(piece, str):
            if column.role is not Role.WEAPONS or any(map(str.isdigit, piece)):
                reason = {Role.SKILLS: "not_a_skill_list", Role.MODIFIERS: "not_a_modifier"}.get(column.role)
                raise BadInput(reason or "not_a_weapon", value=piece)
            self.weapons.append(Weapon(piece))
            self._warn(column, "weapon_without_numbers", name=piece)
        elif piece.multiplier or column.role is Role.WEAPONS:
            multiplier = read_whole(piece.multiplier or piece.out_of or "1", "multiplier")
            self.weapons.append(Weapon(piece.name, read_whole(piece.number, "modifier"), multiplier))
        elif column.role is Role.MODIFIERS or (piece.number[0] == "+" and some_unsigned):
            self._add_modifier(column, Modifier(piece.name, read_whole(piece.number, "modifier")))
        else:
            self._add_trait(Trait(piece.name, read_whole(piece.number, "level"), piece.marked))

    def _values_beside(self, column: Column) -> list[tuple[Column, str]]:
        found = []
        while (following := self._columns.get(column.index + 1)) and following.role is Role.VALUE:
            column = following
            if not is_blank(cell := self.row.cell(column.index)):
                found.append((column, unescape_cell(cell)))
        return found

    def _read_pair(self, column: Column, name: str, values: list[tuple[Column, str]]) -> None:
        """Read a name whose numbers are in the next columns: `Habilidad 1` and `Nivel 1`, or `Arma` and `Daño`."""
        if column.role is not Role.WEAPONS:
            role = Role.SKILL if column.role is Role.SKILLS else Role.MODIFIER
            with self._at(values[0][0]):
                cell = values[0][1] + "*" * (name.endswith("*") and not values[0][1].endswith("*"))
                self._read_numbers(column, role, name.rstrip("* "), cell)
            return
        weapon = Weapon(name)
        for beside, cell in values:
            with self._at(beside):
                level, numbers = read_level(cell), read_weapon(cell)
                if numbers:
                    weapon = Weapon(name, numbers[0] or weapon.modifier, numbers[1])
                elif not level:
                    raise BadInput("not_a_weapon", value=cell)
                elif re.search("dano|damage|multipl", fold(beside.header)):
                    weapon = replace(weapon, multiplier=level.value)
                else:
                    weapon = replace(weapon, modifier=level.value)
        self.weapons.append(weapon)

    def _check_owned(self, column: Column) -> None:
        owner: Column | None = column
        while owner and owner.role is Role.VALUE:
            owner = self._columns.get(owner.index - 1)
        if not owner or owner.role not in LISTS or is_blank(self.row.cell(owner.index)):
            raise BadInput("value_without_name")

    def _read_marks(self, cell: str) -> None:
        for piece in re.split(r"[,;/\n]", cell.replace("*", "")):
            whole = not piece.strip() or _key(piece) in self.traits
            for name in [piece] if whole else [word for word in piece.split() if word not in ("y", "e", "and")]:
                if trait := self.traits.get(_key(name)):
                    self.traits[_key(name)] = replace(trait, marked=True)
                elif name.strip():
                    raise BadInput("mark_without_trait", name=piece.strip())

    def _add_trait(self, trait: Trait) -> None:
        first = self.traits.setdefault(key := fold(trait.name), trait)
        if first.level != trait.level:
            raise BadInput("two_levels_in_row", name=trait.name, level=trait.level, first_level=first.level)
        if trait.marked and not first.marked:
            self.traits[key] = replace(first, marked=True)

    def _add_modifier(self, column: Column, modifier: Modifier) -> None:
        self.modifiers.append(modifier)
        if modifier.value > USUAL_MODIFIER:
            self._warn(column, "rare_modifier", name=modifier.name, value=modifier.value)


def _key(name: str) -> str:
    return fold(characteristic_named(name) or name)
