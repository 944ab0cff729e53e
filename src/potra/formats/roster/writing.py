"""Exporting rosters, in the current language, as files that read back the same."""

import csv
import io
from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import TypeVar

from potra.formats.decoding import clean_text
from potra.formats.roster.cells import read_level, read_list
from potra.formats.roster.characters import BagSource, Character
from potra.formats.roster.escaping import ERROR, escape_cell
from potra.formats.roster.grid import Row
from potra.formats.roster.headers import Header, read_header
from potra.formats.roster.story_columns import split_tag, with_tag
from potra.formats.roster.summary_rows import Summary, exact_name, summary_rows
from potra.formats.sheets.markup import in_backticks
from potra.formats.story import StoryColumn, tidy, topic_of
from potra.gominolas import CHARACTERISTICS, Trait
from potra.wording.catalogue import pgettext

_MOST_SKILL_COLUMNS = 60

T = TypeVar("T")
Table = list[list[str | int]]


def write_roster_csv(characters: Iterable[Character]) -> bytes:
    """Return a CSV with semicolons, and the mark by which Excel knows UTF-8.

    An apostrophe goes before what could be a formula.
    """
    text = io.StringIO()
    rows = ([escape_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in _table(list(characters)))
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def write_roster_xlsx(characters: Iterable[Character]) -> bytes:
    """Return a workbook of one tab, in which every text is stored as text."""
    from potra.formats.roster.xlsx_writer import workbook

    return workbook(_table(list(characters)), pgettext("in a roster", "Characters"))


def _table(characters: Sequence[Character]) -> Table:
    sheets = [each.sheet for each in characters]
    skills = [[trait for trait in sheet.traits if not trait.is_characteristic] for sheet in sheets]
    columns: list[tuple[str, Sequence[str | int]]] = [
        (pgettext("in a roster", "Character"), [_line(sheet.name) for sheet in sheets]),
        (pgettext("in a roster", "Player"), [_line(each.player) for each in characters]),
        *((code, [_level(sheet.trait(code)) for sheet in sheets]) for code in CHARACTERISTICS),
    ]
    if (names := _skill_columns(skills)) is None:
        listed = [_listed((trait.name, str(_level(trait))) for trait in own) for own in skills]
        columns.append((pgettext("on a sheet", "Skills"), listed))
    else:
        by_name = [{trait.name: trait for trait in own} for own in skills]
        columns += [(_skill_header(name), [_level(own.get(name)) for own in by_name]) for name in names]
    levels = range(2, len(columns))
    modifiers = [_listed((each.name, f"{each.value:+}") for each in sheet.modifiers) for sheet in sheets]
    weapons = [
        _listed((each.name, f"{each.modifier:+}/x{each.multiplier}") for each in sheet.weapons) for sheet in sheets
    ]
    columns += [
        (pgettext("on a sheet", "Modifiers"), modifiers),
        (pgettext("on a sheet", "Weapons"), weapons),
        (pgettext("in a roster", "Pequis"), ["" if each.pequis is None else each.pequis for each in characters]),
        (pgettext("on a sheet", "Sweets"), [_bag(each) for each in characters]),
    ]
    amounts = range(len(columns) - 2, len(columns))
    if any(sheet.notes for sheet in sheets):
        notes = ["\n".join(map(_line, sheet.notes)) for sheet in sheets]
        columns.append((pgettext("in a roster", "Sheet notes"), notes))
    stories = [{part.column: tidy(part.text) for part in each.story} for each in characters]
    for column in _common_order(list(map(list, stories))) or dict.fromkeys(each for own in stories for each in own):
        texts = [own.get(column, "") for own in stories]
        columns.append((_story_header(column, texts), texts))
    rows: Table = list(map(list, zip(*(cells for _header, cells in columns), strict=True)))
    _quote_summary_names(rows, levels, amounts)
    return [[header for header, _cells in columns], *rows]


def _quote_summary_names(rows: Table, levels: Sequence[int], amounts: Sequence[int]) -> None:
    """Put backticks round the name of a character, such as Max, whose numbers would pass for a summary of the rest."""
    as_read = [Row(number, tuple(escape_cell(str(cell)) for cell in row)) for number, row in enumerate(rows)]
    summaries = summary_rows(as_read, 0, levels, amounts)
    for number, row in enumerate(rows):
        name, player = str(row[0]), str(row[1])
        if exact_name(name) or (summaries.get(number) is Summary.SURE and not any(map(str.isalpha, player))):
            row[0] = in_backticks(name)


def _line(text: str) -> str:
    # The last two are not characters, and XML cannot hold them.
    return " ".join(clean_text(text).replace("\ufffe", "").replace("\uffff", "").split())


def _level(trait: Trait | None) -> str | int:
    return "" if trait is None else f"{trait.level}*" if trait.marked else trait.level


def _bag(character: Character) -> str | int:
    """Return the bag's cell: the count itself, since the ratio and the base that made it are not in the file."""
    sheet = character.sheet
    if sheet.bag or character.bag_source is not BagSource.MISSING:
        return sheet.bag
    # A name with nothing beside it would be read as a heading.
    return "" if sheet.traits else "—"


def _skill_columns(skills: Sequence[Sequence[Trait]]) -> list[str] | None:
    """Return the skills in an order that keeps every character's own.

    None if there is none, or if they are too many.
    """
    names = _common_order([[trait.name for trait in own] for own in skills])
    return names if names is None or len(names) <= _MOST_SKILL_COLUMNS else None


def _common_order(lists: Sequence[Sequence[T]]) -> list[T] | None:
    """Return everything in the lists once, in an order that keeps that of each, or None if they disagree."""
    order: TopologicalSorter[T] = TopologicalSorter({each: () for own in lists for each in own})
    for own in lists:
        for before, after in pairwise(own):
            order.add(after, before)
    try:
        return list(order.static_order())
    except CycleError:
        return None


def _story_header(column: StoryColumn, texts: Sequence[str]) -> str:
    """Return a story column's header, tagged with its readers unless importing it would place it so anyway."""
    header = _line(column.header)
    topic = topic_of(header)
    is_plain = topic and topic.readers is column.readers and not any(map(read_level, texts))
    return header if is_plain and not split_tag(header)[1] else with_tag(header, column.readers)


def _skill_header(name: str) -> str:
    name = _line(name)
    plain = read_header(escape_cell(name)) == Header(None, name, sure=False)
    return name if plain else in_backticks(name)


def _listed(items: Iterable[tuple[str, str]]) -> str:
    """Return `Pelea 2, Sigilo 1*`, or if that would be misread a line for each, with its name between backticks."""
    pairs = [(_line(name), value) for name, value in items]
    plain = ", ".join(f"{name} {value}" for name, value in pairs)
    exact = "\n".join(f"{in_backticks(name)} {value}" for name, value in pairs)

    def meaning(text: str) -> list[object]:
        return [
            each if isinstance(each, str) else (each.name, each.number, each.multiplier, each.marked)
            for each in read_list(text)
        ]

    return plain if plain[:1].isalpha() and not ERROR.fullmatch(plain) and meaning(plain) == meaning(exact) else exact
