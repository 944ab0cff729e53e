"""`potra gominolas roster`: an organiser's spreadsheet, checked, with its bags worked out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from potra.cli.commands import command, misuse
from potra.cli.files import read_bytes
from potra.cli.options import Number, json_option
from potra.cli.output import Output, write
from potra.errors import BadInput
from potra.formats import roster as rosters
from potra.formats.reports import Line, Span, Style, printable, warning_lines
from potra.formats.roster import BagSource, Character, Column, Grid, Role, Roster
from potra.formats.story import Readers, by_readers
from potra.gominolas import CHARACTERISTICS, Trait
from potra.names import fold
from potra.wording import explain
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop, ngettext, pgettext
from potra.wording.gominolas import sweets_count
from potra.wording.phrases import excerpt
from potra.wording.stories import readers_name

_WRITERS = {".xlsx": rosters.write_roster_xlsx, ".csv": rosters.write_roster_csv}
_WIDEST_NAME = 28

ratio_option = click.option(
    "--ratio", metavar="R", default="1", help=gettext_noop("Sweets for each pequi. By default 1.")
)
base_option = click.option(
    "--base", type=Number(), default=0, help=gettext_noop("Sweets in a bag before its pequis. By default 0.")
)
tab_option = click.option(
    "--tab", metavar="NAME", help=gettext_noop("The workbook's tab. By default, the one most like a roster.")
)


@command(
    gettext_noop(
        "Check a spreadsheet of characters, and fill their bags. FILE is .xlsx, .ods or CSV, or - for standard input."
    ),
    examples=[
        "potra gominolas roster --template reparto.xlsx",
        "potra gominolas roster reparto.xlsx --ratio 1,5 --base 4",
        "potra gominolas roster reparto.xlsx --column Miedos=player_story --column Pistas=masters",
        "potra gominolas roster reparto.xlsx --column B=name --column Cocina=skip -o limpio.csv",
    ],
)
@click.argument("file", required=False)
@ratio_option
@base_option
@click.option(
    "--column",
    "choices",
    metavar="COLUMN=ROLE",
    multiple=True,
    help=gettext_noop(
        "Say what a column holds, by its letter or header: name, player, FUE to SUE, skill, skills, modifier, "
        "modifiers, weapon, weapons, value, marks, bag, pequis, notes or skip. For story, say who reads it: "
        "public, player_story or masters. Repeat it for more."
    ),
)
@tab_option
@click.option("-o", "--output", "export", metavar="FILE", help=gettext_noop("Export to a new .xlsx or .csv file."))
@click.option("--template", metavar="FILE", help=gettext_noop("Write a new .xlsx or .csv file to fill in."))
@json_option
def roster(
    file: str | None,
    ratio: str,
    base: int,
    choices: tuple[str, ...],
    tab: str | None,
    export: str | None,
    template: str | None,
    output: Output,
) -> None:
    """Print a roster and perhaps export it, or write a template."""
    if template is not None and file is None and export is None:
        output.show({"written": template}, [_save(template, rosters.template_characters())])
        return
    if file is None or template is not None:
        raise misuse(_("Give either a roster's file, or --template with a file to write."))
    read = load_roster(file, output, ratio=ratio, base=base, choices=choices, tab=tab)
    saved = [] if export is None else [_save(export, read.characters)]
    data = {
        "characters": [_as_json(each) for each in read.characters],
        "skipped_columns": read.skipped_columns,
        "shopping_total": read.shopping_total,
        "luck_sweets": read.luck_sweets,
        "warnings": [explain(each) for each in read.warnings],
    }
    output.show(data, [*_table(read), "", *_summary(read), *warning_lines(read.warnings), *saved])


def load_roster(
    path: str, output: Output, *, ratio: str = "1", base: int = 0, choices: Sequence[str] = (), tab: str | None = None
) -> Roster:
    """Return the roster at `path`. Unless the output is JSON, its errors are printed a line each."""
    exact = rosters.read_ratio(ratio)
    grid = rosters.read_grid(read_bytes(path, rosters.MAX_BYTES), sheet=tab)
    columns = dict(_column_role(each, grid) for each in choices)
    try:
        return rosters.read_roster(grid, ratio=exact, base=base, columns=columns)
    except rosters.RosterErrors as found:
        if output.format == "json":
            raise
        write("\n".join(printable(explain(each)) for each in found.errors), error=True)
        message = ngettext(
            "The roster has {count} error. Mend it, or say what a column holds with --column.",
            "The roster has {count} errors. Mend them, or say what a column holds with --column.",
            len(found.errors),
        )
        raise BadInput("roster_errors", message=message.format(count=len(found.errors))) from found


def _column_role(text: str, grid: Grid) -> tuple[int, str]:
    """Return the column's index and the role that a `COLUMN=ROLE` option gives."""
    name, equals, role = text.rpartition("=")
    if not equals:
        raise misuse(_("--column takes a column and what it holds, such as C=player."))
    columns = rosters.guess_columns(grid)
    found = [each for each in columns if fold(name) == fold(each.title)]
    found = found or [each for each in columns if fold(name) == fold(each.letter)]
    if not found:
        raise BadInput("no_such_column", name=name)
    # `player` is also how the JSON names a story's reader, and prose is nobody's name.
    if fold(role) == Role.PLAYER and _is_story(found[0], grid):
        return found[0].index, Role.PLAYER_STORY
    return found[0].index, next((each for each in Role if fold(each) == fold(role)), role)


def _is_story(column: Column, grid: Grid) -> bool:
    """Return whether a column is story by its header, or has mostly sentences."""
    cells = list(filter(None, (row.cell(column.index) for row in grid.rows)))
    sentences = [each for each in cells if len(each.split()) > 6 or re.search(r"[^\W\d]{4}[.!?…]$", each)]
    return bool(column.guess.readers) or 2 * len(sentences) > len(cells)


def _save(path: str, characters: Sequence[Character]) -> str:
    """Write a roster to a new file, and return the line that says so.

    It replaces no file: an export lacks the skipped columns, and a template everything.
    """
    writer = _WRITERS.get(Path(path).suffix.lower())
    if not writer:
        raise misuse(_("The name of the file to write must end in .xlsx or .csv."))
    content = writer(characters)
    try:
        with Path(path).expanduser().open("xb") as file:
            file.write(content)
    except (OSError, ValueError, RuntimeError) as error:
        if isinstance(error, FileExistsError):
            message = _("“{path}” exists already. Choose another name, or delete it first.")
        else:
            message = _("“{path}” cannot be written. Check that its folder exists, and that you may write there.")
        raise BadInput("unwritable_file", message=message.format(path=path[-300:])) from error
    return _("Saved as {path}.").format(path=path)


def _as_json(character: Character) -> dict[str, Any]:
    sheet = character.sheet
    return {
        "name": sheet.name,
        "player": character.player,
        "row": character.row,
        "traits": sheet.levels,
        "marked": sheet.marked,
        "bag": sheet.bag,
        "bag_source": character.bag_source,
        "pequis": character.pequis,
        "modifiers": [asdict(each) for each in sheet.modifiers],
        "weapons": [asdict(each) for each in sheet.weapons],
        "notes": sheet.notes,
        "story": by_readers(character.story),
        "warnings": [explain(each) for each in sheet.warnings()],
    }


def _level(trait: Trait | None) -> str:
    return f"{trait.level}{'*' * trait.marked}" if trait else "-"


def _table(read: Roster) -> Iterator[Line]:
    """Yield the roster within 80 columns: each character's numbers on one line, and the rest below it."""
    from rich.cells import cell_len, set_cell_size

    title = pgettext("in a roster", "Character")
    width = min(max(map(cell_len, (title, *(each.sheet.name for each in read.characters)))), _WIDEST_NAME)

    def line(name: str, levels: Sequence[str], bag: str) -> str:
        return f"{name}{' ' * (width - cell_len(name))}  {' '.join(each.ljust(3) for each in levels)}  {bag}"

    yield Span(line(title, list(CHARACTERISTICS), pgettext("on a sheet", "Sweets")), Style.STRONG)
    for each in read.characters:
        sheet, name = each.sheet, each.sheet.name
        if cell_len(name) > width:
            name = set_cell_size(name, width - 1) + "…"
        bag = f"{sheet.bag:>3}" + (f" ({_pequis(each.pequis or 0)})" if each.bag_source is BagSource.PEQUIS else "")
        text = line(name, [f" {_level(sheet.trait(code))}" for code in CHARACTERISTICS], bag)
        yield [Span(name, Style.STRONG), text[len(name) :]]
        yield from _wrapped(
            [
                *([f"({each.player})"] if each.player else []),
                *(f"{trait.name} {_level(trait)}," for trait in sheet.traits if not trait.is_characteristic),
                *(f"{modifier.name} {modifier.value:+}," for modifier in sheet.modifiers),
                *(f"{weapon.name} {weapon.modifier:+}/x{weapon.multiplier}," for weapon in sheet.weapons),
            ]
        )


def _wrapped(pieces: list[str]) -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        if lines and len(lines[-1]) + len(piece) < 79:
            lines[-1] += f" {piece}"
        else:
            lines.append(f"  {piece}")
    return [*lines[:-1], *(last.removesuffix(",") for last in lines[-1:])]


def _pequis(count: int) -> str:
    return ngettext("{count} pequi", "{count} pequis", count).format(count=count)


def _summary(read: Roster) -> Iterator[Line]:
    count = len(read.characters)
    total = ngettext("{count} character. To buy: {sweets}.", "{count} characters. To buy: {sweets}.", count)
    yield Span(total.format(count=count, sweets=sweets_count(read.shopping_total)), Style.STRONG)
    if read.luck_sweets:
        luck = ngettext("And {count} luck sweet.", "And {count} luck sweets.", read.luck_sweets)
        yield luck.format(count=read.luck_sweets)
    for readers in Readers:
        if headers := [excerpt(each.header) for each in read.story_columns if each.readers is readers]:
            yield _("Story ({readers}): {names}").format(
                readers=readers_name(readers).lower(), names=", ".join(headers)
            )
    if read.skipped_columns:
        yield _("Skipped columns: {names}").format(names=", ".join(map(excerpt, read.skipped_columns)))
