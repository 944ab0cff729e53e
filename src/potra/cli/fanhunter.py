"""`potra fanhunter`: checks, contests and sheets."""

import re
from dataclasses import asdict, dataclass, field, replace
from os.path import isfile
from typing import Any

import click

from potra import fanhunter as rules
from potra import formats
from potra.cli.commands import command, group, misuse
from potra.cli.files import read_sheet
from potra.cli.options import Callback, Number, output_options, sheet_option
from potra.cli.output import Output
from potra.cli.sheets import remarks_as_json, remarks_on, sheet_report
from potra.dice import SYSTEM
from potra.errors import Notice, PotraError
from potra.fanhunter.contests import check_side_count
from potra.formats.fanhunter_reports import check_report, contest_report
from potra.formats.numbers import read_whole
from potra.formats.reports import warning_lines
from potra.wording import explain
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop
from potra.wording.phrases import excerpt

_LUCK = re.compile(r"\+\s*(-?[0-9]+)\s*$")


@group(
    gettext_noop("Referee Fanhunter: checks, contests, attacks, odds and sheets."),
    examples=["potra fanhunter check 3 normal --luck 1 --pool 6", "potra fanhunter contest 3 2+1"],
    lazy={"odds": "potra.cli.odds:odds", "attack": "potra.cli.attack:attack"},
)
def fanhunter() -> None:
    """Group the commands of `potra fanhunter`."""


def adjustment_options(callback: Callback) -> Callback:
    """Add `--divide`, `--modifier`, `--divide-total` and `--plain`, named as the fields of `Adjustments`."""
    options = (
        click.option("--divide", type=Number(), default=1, help=gettext_noop("Divide the trait, rounding down.")),
        click.option(
            "--modifier", type=Number(), default=0, help=gettext_noop("Dice to add, or to take away if negative.")
        ),
        click.option("--divide-total", type=Number(), default=1, help=gettext_noop("Divide the total, rounding down.")),
        click.option(
            "--plain", is_flag=True, help=gettext_noop("Plain dice: sixes are not thrown again, and ones count.")
        ),
    )
    for option in reversed(options):
        callback = option(callback)
    return callback


@dataclass(frozen=True)
class Thrower:
    """Whoever throws: a level and, if it came from a sheet, the potra, the name and the sheet's notices."""

    level: int
    pool: int | None = None
    who: str = ""
    remarks: list[Notice] = field(default_factory=list)


def read_thrower(level: str, path: str | None) -> Thrower:
    """Return the thrower for `level`: a trait's name if there is a sheet at `path`, and otherwise a number."""
    if path is None:
        if level[:1].isalpha():
            message = _("“{level}” is not a number of dice. To name a trait, give its sheet too.")
            raise misuse(message.format(level=excerpt(level)))
        return Thrower(read_whole(level, "level"))
    reading = read_sheet(path, formats.read_fanhunter_sheet)
    sheet = reading.sheet
    trait = sheet.trait(level)
    name = trait.name if trait else level
    who = f"{sheet.name}: {name}" if sheet.name else name
    return Thrower(sheet.level(level), sheet.pool, who, remarks_on(sheet, reading.warnings, [level]))


@command(
    gettext_noop(
        "Throw against a difficulty. LEVEL is a number of dice or, with --sheet, a trait. DIFFICULTY is a number, or "
        "chupao (4), fácil (8), normal (12), chungo (18), muy chungo (26) or estúpido (36)."
    ),
    examples=[
        "potra fanhunter check 3 normal",
        'potra fanhunter check 2 "muy chungo" --luck 3 --pool 6',
        "potra fanhunter check Sigilo 10 --sheet chispas.txt --modifier -1",
        "potra fanhunter check 3 chungo --faces 6+6+3,1,4 --format bbcode",
    ],
)
@click.argument("level")
@click.argument("difficulty")
@click.option("--luck", type=Number(), default=0, help=gettext_noop("Dice of potra to spend."))
@click.option("--pool", type=Number(), help=gettext_noop("The potra there is to spend. It replaces the sheet's."))
@adjustment_options
@click.option("--faces", metavar="F", help=gettext_noop("What real dice showed, such as 6+6+3,1,4."))
@sheet_option
@output_options
def check(
    level: str,
    difficulty: str,
    luck: int,
    pool: int | None,
    faces: str | None,
    path: str | None,
    output: Output,
    **adjustments: Any,
) -> None:
    """Referee a check and print it."""
    thrower = read_thrower(level, path)
    result = rules.check(
        thrower.level,
        difficulty,
        luck=luck,
        pool=thrower.pool if pool is None else pool,
        adjustments=rules.Adjustments(**adjustments),
        faces=SYSTEM if faces is None else rules.parse_faces(faces),
    )
    remarks = [each for each in thrower.remarks if pool is None or each.reason != "missing_pool"]
    data = {
        "outcome": result.outcome,
        "dice": result.dice,
        "total": result.total,
        "difficulty": result.difficulty,
        "luck_spent": result.luck_spent,
        "luck_left": result.luck_left,
    }
    report = [*check_report(result, thrower.who), *warning_lines(remarks)]
    output.show(data | remarks_as_json(remarks), report, real_dice=bool(faces))


@command(
    gettext_noop(
        "Throw two or more sides against each other. A SIDE is LEVEL or FILE:TRAIT, with +LUCK after it to spend potra."
    ),
    examples=[
        "potra fanhunter contest 3 2+1 4",
        "potra fanhunter contest chispas.txt:Sigilo+1 sargento-tocho.txt:Vigilar",
        "potra fanhunter contest 2 1+1 --faces 3,4 --faces 6+2,1",
    ],
)
@click.argument("sides", nargs=-1, metavar="SIDE SIDE...")
@click.option(
    "--faces",
    metavar="F",
    multiple=True,
    help=gettext_noop("What real dice showed: once for each side that throws, in order."),
)
@output_options
def contest(sides: tuple[str, ...], faces: tuple[str, ...], output: Output) -> None:
    """Referee a contest and print it."""
    check_side_count(len(sides))
    entrants = [read_side(text, number) for number, text in enumerate(sides, 1)]
    result = rules.contest(
        [rules.Side(thrower.level, luck, thrower.pool) for thrower, luck in entrants],
        faces=[rules.parse_faces(each) for each in faces] or SYSTEM,
    )
    remarks = [
        replace(remark, facts={**remark.facts, "side": number})
        for number, (thrower, _luck) in enumerate(entrants, 1)
        for remark in thrower.remarks
    ]
    data = {
        "outcome": result.outcome,
        "winner": result.winner,
        "totals": result.totals,
        "sides": [
            {"dice": roll.dice, "luck_spent": roll.luck_spent, "luck_left": roll.luck_left} for roll in result.rolls
        ],
    }
    report = contest_report(result, [thrower.who for thrower, _luck in entrants])
    output.show(data | remarks_as_json(remarks), [*report, *warning_lines(remarks)], real_dice=bool(faces))


def read_side(text: str, number: int) -> tuple[Thrower, int]:
    """Return the thrower and potra of `LEVEL[+LUCK]` or `FILE:TRAIT[+LUCK]`. A path may hold colons and pluses."""
    luck = _LUCK.search(text)
    path, level = split_side(text[: luck.start()] if luck else text)
    try:
        if not level.strip() or (path is None and not level.strip().lstrip("-").isdigit()):
            message = _("“{side}” is not a side. Write 3, 3+1, ficha.txt:Sigilo or ficha.txt:Sigilo+1.")
            raise misuse(message.format(side=excerpt(text)))
        return read_thrower(level, path), read_whole(luck[1], "luck") if luck else 0
    except PotraError as error:
        error.facts["side"] = number
        raise


def split_side(text: str) -> tuple[str | None, str]:
    """Return a side's file and trait, split at the last colon unless an earlier one ends a real file's name."""
    colons = [
        found.start()
        for found in re.finditer(":", text)
        if not re.fullmatch(r"[A-Za-z]:[\\/]", text[: min(found.end() + 1, 4)])
    ]
    if not colons:
        return None, text
    at = next((each for each in reversed(colons[:10]) if isfile(text[:each])), colons[-1])  # noqa: PTH113
    return text[:at], text[at + 1 :]


@command(
    gettext_noop("Show what Potra understands of a sheet. FILE may be - for standard input."),
    examples=["potra fanhunter sheet chispas.txt", "potra fanhunter sheet abuela-laser.txt --json"],
)
@click.argument("file")
@output_options
def sheet(file: str, output: Output) -> None:
    """Print a sheet as Potra reads it."""
    reading = read_sheet(file, formats.read_fanhunter_sheet)
    read = reading.sheet
    data = {
        "name": read.name,
        "traits": read.levels,
        "pool": read.pool,
        "full_pool": read.full_pool,
        "weapons": [asdict(each) for each in read.weapons],
        "armour": read.armour,
        "pupas": read.pupas,
        "full_pupas": read.full_pupas,
        "counters": dict(read.counters),
        "facts": dict(read.facts),
        "notes": read.notes,
        "warnings": [explain(each) for each in reading.warnings],
    }
    output.show(data, sheet_report(lambda: formats.write_fanhunter_sheet(read), reading.warnings))


for _command in (check, contest, sheet):
    fanhunter.add_command(_command)
