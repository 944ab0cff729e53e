"""Gominolas sheets, read and written."""

from collections.abc import Iterator

from potra.errors import BadInput, Notice, adding_facts
from potra.formats.numbers import read_whole
from potra.formats.sheets.draft import PlacedItem, Reading
from potra.formats.sheets.labels import Game, Section
from potra.formats.sheets.reader import read_draft
from potra.formats.sheets.writer import Row, counter_row, named_row, write_sheet
from potra.gominolas import Modifier, Sheet, Trait, Weapon
from potra.wording.catalogue import pgettext


def read_gominolas_sheet(source: str | bytes) -> Reading[Sheet]:
    """Read a sheet as people type and save it. Raises `BadInput`, with the fact `line` where there is one."""
    draft = read_draft(source, Game.GOMINOLAS)
    mistaken = {"game": Game.FANHUNTER.value} if draft.looks_like(Game.FANHUNTER) else None
    try:
        traits = tuple(map(_trait, draft.traits.values()))
    except BadInput as error:
        if mistaken and error.reason == "level_out_of_range":
            raise BadInput("wrong_game", **mistaken, **error.facts) from error
        raise
    sheet = Sheet(
        name=draft.name,
        traits=traits,
        bag=draft.balance("bag")[0],
        modifiers=tuple(_modifier(each) for each in draft.gear if each.section is Section.MODIFIERS),
        weapons=tuple(_weapon(each) for each in draft.gear if each.section is Section.WEAPONS),
        counters=tuple(draft.counters),
        facts=tuple(draft.facts),
        notes=tuple(draft.notes),
    )
    warnings = [Notice("other_game", mistaken)] if mistaken else []
    return Reading(sheet, (*warnings, *draft.warnings("missing_bag"), *sheet.warnings()))


def _trait(placed: PlacedItem) -> Trait:
    with adding_facts(line=placed.line):
        return Trait(placed.item.name, read_whole(placed.item.number, "level"), placed.item.marked)


def _modifier(placed: PlacedItem) -> Modifier:
    with adding_facts(line=placed.line):
        return Modifier(placed.item.name, read_whole(placed.item.number, "modifier"))


def _weapon(placed: PlacedItem) -> Weapon:
    item = placed.item
    with adding_facts(line=placed.line):
        return Weapon(item.name, read_whole(item.number, "modifier"), read_whole(item.multiplier or "1", "multiplier"))


def write_gominolas_sheet(sheet: Sheet) -> str:
    """Return a sheet as clean text in the current language.

    It reads back equal, but for line breaks and invisible characters in a text.
    """
    label = pgettext("on a sheet", "Sweets")
    return write_sheet(sheet, f"{label} {sheet.bag}", _rows(sheet), read_gominolas_sheet)


def _rows(sheet: Sheet) -> Iterator[Row]:
    innate, learnt = pgettext("on a sheet", "Characteristics"), pgettext("on a sheet", "Skills")
    for trait in sheet.traits:
        level = f"{trait.level}{'*' * trait.marked}"
        yield named_row(innate if trait.is_characteristic else learnt, trait.name, level, traits=(trait,))
    for each in sheet.modifiers:
        yield named_row(pgettext("on a sheet", "Modifiers"), each.name, f"{each.value:+}", modifiers=(each,))
    for weapon in sheet.weapons:
        numbers = f"{weapon.modifier:+}/x{weapon.multiplier}"
        yield named_row(pgettext("on a sheet", "Weapons"), weapon.name, numbers, weapons=(weapon,))
    yield from (counter_row(*each) for each in sheet.counters)
