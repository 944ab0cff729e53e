"""`potra gominolas kit`: a roster turned into everything that a live game needs on paper."""

import os
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from potra.cli.commands import command, misuse
from potra.cli.files import read_sheet
from potra.cli.options import json_option
from potra.cli.output import Output
from potra.cli.roster import base_option, load_roster, ratio_option, tab_option
from potra.errors import BadInput, Notice
from potra.formats.reports import Span, Style, warning_lines
from potra.formats.roster import BagSource, Character
from potra.names import closest, fold
from potra.wording import explain
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop, ngettext
from potra.wording.phrases import excerpt, suggestion

if TYPE_CHECKING:
    from potra.formats.kit import Part


@command(
    gettext_noop(
        "Make the PDF to print for a live game. It has pocket cards, badges, bag labels, the rules, the masters' "
        "lists, and the story in a packet for each character and a book for the masters. ROSTER is "
        "a spreadsheet of characters, as for the roster command."
    ),
    examples=[
        'potra gominolas kit reparto.xlsx -o kit.pdf --title "Villa Regaliz" --base 10',
        'potra gominolas kit reparto.xlsx -o otra.pdf --only "Sor Tecla" --parts cards',
        'potra gominolas kit reparto.xlsx -o dosier.pdf --only "Sor Tecla" --parts packets',
        'potra gominolas kit -o tapia.pdf --parts obstacles --obstacle "La tapia; 8; FUE + Atletismo"',
    ],
)
@click.argument("roster", required=False)
@click.option("-o", "--output", "path", metavar="FILE", required=True, help=gettext_noop("The PDF to write."))
@click.option("--title", metavar="TEXT", default="", help=gettext_noop("The game's name, printed on its pieces."))
@ratio_option
@base_option
@click.option(
    "--only",
    metavar="NAME",
    multiple=True,
    help=gettext_noop("Reprint just this character's card, badge and label. Repeat it for more."),
)
@click.option(
    "--parts",
    metavar="LIST",
    multiple=True,
    help=gettext_noop(
        "What to print, with commas: cards, badges, labels, rules, roster, recount, blanks, obstacles, items, "
        "packets, book."
    ),
)
@click.option(
    "--obstacle",
    "typed_obstacles",
    metavar="TEXT",
    multiple=True,
    help=gettext_noop("An obstacle, as “Name; difficulty; description”. Repeat it for more."),
)
@click.option("--obstacles", metavar="FILE", help=gettext_noop("A text or CSV file with one such obstacle a line."))
@click.option(
    "--attack-skill",
    "attack_skills",
    metavar="NAME",
    multiple=True,
    help=gettext_noop("A skill used to attack. Repeat it for more. By default they are guessed from their names."),
)
@click.option(
    "--column",
    "choices",
    metavar="COLUMN=ROLE",
    multiple=True,
    help=gettext_noop("Say what a column holds, as for the roster command."),
)
@tab_option
@json_option
def kit(
    roster: str | None,
    path: str,
    title: str,
    ratio: str,
    base: int,
    only: tuple[str, ...],
    parts: tuple[str, ...],
    typed_obstacles: tuple[str, ...],
    obstacles: str | None,
    attack_skills: tuple[str, ...],
    choices: tuple[str, ...],
    tab: str | None,
    output: Output,
) -> None:
    """Write the kit's PDF."""
    from potra.formats.kit import KitCharacter, Part, make_kit, read_obstacles  # too slow a load for the help

    if roster is None and (only or not parts):
        raise misuse(_("Give a roster's file, or choose --parts that need none: rules, blanks or obstacles."))
    wanted = _parts(parts) or ([Part.CARDS, Part.BADGES, Part.LABELS] if only else list(Part))
    target = _target(path)
    all_obstacles = [*(read_sheet(obstacles, read_obstacles) if obstacles else ())]
    all_obstacles += [each for typed in typed_obstacles for each in read_obstacles(typed)]
    cast: Sequence[Character] = ()
    everyone: Sequence[Character] = ()
    notices: list[Notice] = []
    if roster is not None:
        read = load_roster(roster, output, ratio=ratio, base=base, choices=choices, tab=tab)
        everyone = read.characters
        cast = list(dict.fromkeys(_find_character(name, read.characters) for name in only)) or read.characters
        notices += () if only else read.warnings
        notices += _unknown_skills(attack_skills, read.characters)
    characters, whole_cast = (
        [KitCharacter(x.sheet, x.player, story=x.story) for x in some] for some in (cast, everyone)
    )
    with _progress_bar() as progress:
        printout = make_kit(
            title,
            characters,
            all_obstacles,
            parts=wanted,
            attack_skills=attack_skills,
            progress=progress,
            whole_cast=whole_cast,
        )
    _write(target, path, printout.pdf)
    # The roster has its own warning for a bag that nobody filled.
    warned = not only and all(each.sheet.bag or each.bag_source is not BagSource.GIVEN for each in cast)
    notices += [each for each in printout.notices if not (warned and each.reason == "empty_bags")]
    data = {
        "written": path,
        "pages": printout.pages,
        "characters": [each.sheet.name for each in cast],
        "parts": [each for each in Part if each in wanted],
        "warnings": [explain(each) for each in notices],
    }
    saved = ngettext("Saved as {path}: {count} page.", "Saved as {path}: {count} pages.", printout.pages)
    advice = _("Print it on A4, on one side, at actual size.")
    if set(wanted) <= {Part.PACKETS, Part.BOOK}:
        advice = _("Print it on A4, on one side or both.")
    report = [Span(saved.format(path=path, count=printout.pages), Style.STRONG), advice, *warning_lines(notices)]
    output.show(data, report)


def _parts(given: Sequence[str]) -> list["Part"]:
    from potra.formats.kit import Part

    names = [fold(name) for each in given for name in each.split(",")]
    for name in names:
        if name not in list(Part):
            message = _("The parts of a kit are: {parts}.").format(parts=", ".join(Part))
            raise BadInput("unknown_part", message=message + suggestion(closest(name[:40], Part)))
    return [Part(name) for name in names]


def _find_character(name: str, cast: Sequence[Character]) -> Character:
    """Return the character with that name or, failing that, the only one whose name contains it."""
    found = [each for each in cast if fold(each.sheet.name) == fold(name)]
    found = found or [each for each in cast if fold(name) in fold(each.sheet.name)]
    if len(found) == 1:
        return found[0]
    if found:
        message = _("“{name}” fits several characters, such as “{first}” and “{second}”. Give the whole name.")
        message = message.format(name=excerpt(name), first=found[0].sheet.name, second=found[1].sheet.name)
    else:
        message = _("The roster has no character called “{name}”.").format(name=excerpt(name))
        message += suggestion(closest(name[:200], [each.sheet.name for each in cast]))
    raise BadInput("no_such_character", message=message)


def _unknown_skills(names: Sequence[str], cast: Sequence[Character]) -> Iterator[Notice]:
    known = {trait.name for each in cast for trait in each.sheet.traits if not trait.is_characteristic}
    for name in names:
        if fold(name) not in map(fold, known):
            message = _("Nobody has the skill “{name}”.").format(name=excerpt(name))
            yield Notice("unknown_skill", {"message": message + suggestion(closest(name[:200], sorted(known)))})


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(_("Drawing"), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _target(path: str) -> Path:
    """Return the path to write. Only a PDF or an empty file may be replaced, so a slip cannot cost the roster."""
    try:
        target = Path(path).expanduser().resolve()
        if path == "-" or not target.parent.is_dir():
            raise _unwritable(path)
        if target.exists() and not (target.is_file() and _first_bytes(target) in (b"", b"%PDF-")):
            message = _("“{path}” exists and is not a PDF, so it is left alone. Choose another name, such as kit.pdf.")
            raise BadInput("not_replaceable", message=message.format(path=path[-300:]))
    except BadInput:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise _unwritable(path) from error
    return target


def _first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(5)


def _write(target: Path, path: str, content: bytes) -> None:
    """Write the whole file or nothing, so that an earlier kit survives a full disk."""
    draft = target.with_name(f".potra-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise _unwritable(path) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _unwritable(path: str) -> BadInput:
    message = _("“{path}” cannot be written. Check that its folder exists and has room, and that it is not open.")
    return BadInput("unwritable_file", message=message.format(path=path[-300:]))
