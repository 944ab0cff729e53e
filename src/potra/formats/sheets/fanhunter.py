"""Fanhunter sheets, read and written."""

import re
from dataclasses import replace

from potra.errors import Notice, adding_facts
from potra.fanhunter import Sheet, Trait, TraitKind
from potra.formats.numbers import read_whole
from potra.formats.sheets.draft import Draft, PlacedItem, Reading
from potra.formats.sheets.labels import Game, Section
from potra.formats.sheets.reader import read_draft
from potra.formats.sheets.writer import counter_row, named_row, write_sheet
from potra.names import fold
from potra.wording.catalogue import pgettext
from potra.wording.fanhunter import weapon_numbers

_FULL_PUPAS = re.compile(r"pupas\(?(?:max(?:imas)?|total(?:es)?|iniciales)\W*")
_PUPAS_LEFT = re.compile(r"pupas\(?(?:actuales|restantes)\W*")


def read_fanhunter_sheet(source: str | bytes) -> Reading[Sheet]:
    """Read a sheet as people type and save it. Raises `BadInput`, with the fact `line` where there is one."""
    draft = read_draft(source, Game.FANHUNTER)
    pool, full = draft.balance("pool")
    sheet = Sheet(
        name=draft.name,
        traits=tuple(map(_trait, draft.traits.values())),
        pool=pool,
        full_pool=full,
        counters=tuple(draft.counters),
        facts=tuple(draft.facts),
        notes=tuple(draft.notes),
        weapons=tuple(draft.weapons),
    )
    sheet = _with_armour(_with_pupas(sheet, draft), draft)
    warnings = draft.warnings("missing_pool")
    if sheet.full_pupas is not None and sheet.pupas > sheet.full_pupas:
        warnings.append(Notice("pupas_over_full", {"left": sheet.pupas, "full": sheet.full_pupas}))
    if draft.looks_like(Game.GOMINOLAS):
        warnings.insert(0, Notice("other_game", {"game": Game.GOMINOLAS.value}))
    if full is not None and pool > full:
        warnings.append(Notice("pool_over_full", {"left": pool, "full": full}))
    return Reading(sheet, (*warnings, *sheet.warnings()))


def _with_pupas(sheet: Sheet, draft: Draft) -> Sheet:
    """Return the sheet with its total of pupas, from `Pupas 15/20` or from a line such as `Pupas máximas 20`."""
    full = draft.stated_pupas.get(sheet.pupas_counter or "")
    counters: list[tuple[str, int]] = []
    for name, count in sheet.counters:
        typed = name not in draft.stated_pupas
        if typed and count > 0 and _FULL_PUPAS.fullmatch(fold(name)) and full in (None, sheet.pupas, count):
            full = count
        elif typed and not sheet.pupas_counter and _PUPAS_LEFT.fullmatch(fold(name)):
            counters.append(("Pupas" if "Pupas" not in dict(counters) else name, count))
        else:
            counters.append((name, count))
    return replace(sheet, counters=tuple(counters), full_pupas=full)


def _with_armour(sheet: Sheet, draft: Draft) -> Sheet:
    """Return the sheet with the armour that its equipment names. One among the traits wins, and the other is a note."""
    if not draft.armour or sheet.armour == draft.armour[1] > 0:
        return sheet
    if sheet.armour or sheet.trait(draft.armour[0]):
        return replace(sheet, notes=(*sheet.notes, "{} {}".format(*draft.armour)))
    return replace(sheet, traits=(*sheet.traits, Trait(*draft.armour)))


def _trait(placed: PlacedItem) -> Trait:
    kind = TraitKind.POWER if placed.section is Section.POWERS else TraitKind.SKILL
    with adding_facts(line=placed.line):
        return Trait(placed.item.name, read_whole(placed.item.number, "level"), kind)


def write_fanhunter_sheet(sheet: Sheet) -> str:
    """Return a sheet as clean text in the current language.

    It reads back equal, but for line breaks and invisible characters in a text.
    """
    headings = {
        TraitKind.ATTRIBUTE: pgettext("on a sheet", "Attributes"),
        TraitKind.SKILL: pgettext("on a sheet", "Skills"),
        TraitKind.POWER: pgettext("on a sheet", "Powers"),
    }
    rows = [named_row(headings[trait.kind], trait.name, str(trait.level), traits=(trait,)) for trait in sheet.traits]
    for weapon in sheet.weapons:
        rows.append(
            named_row(pgettext("on a sheet", "Weapons"), weapon.name, weapon_numbers(weapon), weapons=(weapon,))
        )
    for name, count in sheet.counters:
        full = sheet.full_pupas if name == sheet.pupas_counter else None
        rows.append(counter_row(name, count, f"/{full}" if full else "", full_pupas=full))
    pool = f"Potra {sheet.pool}" + ("" if sheet.full_pool is None else f"/{sheet.full_pool}")
    return write_sheet(sheet, pool, rows, read_fanhunter_sheet)
