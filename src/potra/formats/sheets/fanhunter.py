"""Fanhunter sheets, read and written."""

from potra.errors import Notice, adding_facts
from potra.fanhunter import Sheet, Trait, TraitKind
from potra.formats.numbers import read_whole
from potra.formats.sheets.draft import PlacedItem, Reading
from potra.formats.sheets.labels import Game, Section
from potra.formats.sheets.reader import read_draft
from potra.formats.sheets.writer import named_row, write_sheet
from potra.wording.catalogue import pgettext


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
    )
    warnings = draft.warnings("missing_pool")
    if draft.looks_like(Game.GOMINOLAS):
        warnings.insert(0, Notice("other_game", {"game": Game.GOMINOLAS.value}))
    if full is not None and pool > full:
        warnings.append(Notice("pool_over_full", {"left": pool, "full": full}))
    return Reading(sheet, (*warnings, *sheet.warnings()))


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
    rows = (named_row(headings[trait.kind], trait.name, str(trait.level), traits=(trait,)) for trait in sheet.traits)
    pool = f"Potra {sheet.pool}" + ("" if sheet.full_pool is None else f"/{sheet.full_pool}")
    return write_sheet(sheet, pool, rows, read_fanhunter_sheet)
