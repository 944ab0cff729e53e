"""Exporting rosters, in the current language, as files that read back the same."""

import csv
import io
from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from potra.formats.decoding import clean_text
from potra.formats.roster.cells import read_list
from potra.formats.roster.characters import BagSource, Character
from potra.formats.roster.escaping import ERROR, escape_cell
from potra.formats.roster.grid import Row
from potra.formats.roster.headers import Header, read_header
from potra.formats.roster.summary_rows import Summary, exact_name, summary_rows
from potra.formats.sheets.markup import in_backticks
from potra.gominolas import CHARACTERISTICS, Modifier, Sheet, Trait, Weapon
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import pgettext

_MOST_SKILL_COLUMNS = 60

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


def template_characters() -> tuple[Character, ...]:
    """Return two example characters to write over.

    They show a mark, a blank skill, a modifier, a weapon and both kinds of bag.
    """

    def traits(levels: Sequence[int], *skills: Trait) -> tuple[Trait, ...]:
        return (*map(Trait, CHARACTERISTICS, levels), *skills)

    athletics, brawling, dodging = _("Athletics"), _("Brawling"), _("Dodging")
    smuggler = Sheet(
        _("Example: the smuggler"),
        traits((1, 2, 3, 2, 1, 1, 1), Trait(athletics, 2, marked=True), Trait(brawling, 1), Trait(dodging, 2)),
        bag=12,
        modifiers=(Modifier(_("Lockpicks"), 1),),
    )
    guard = Sheet(
        _("Example: the guard"),
        traits((3, 3, 2, 1, 2, 0, 0), Trait(brawling, 3), Trait(dodging, 1)),
        weapons=(Weapon(_("Halberd"), 2, 3),),
    )
    return (
        Character(smuggler, _("Who plays her")),
        Character(guard, _("Who plays him"), pequis=10, bag_source=BagSource.MISSING),
    )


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
    order: TopologicalSorter[str] = TopologicalSorter({trait.name: () for own in skills for trait in own})
    for own in skills:
        for before, after in pairwise(own):
            order.add(after.name, before.name)
    try:
        names = list(order.static_order())
    except CycleError:
        return None
    return names if len(names) <= _MOST_SKILL_COLUMNS else None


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
