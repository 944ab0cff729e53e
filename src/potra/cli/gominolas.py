"""`potra gominolas`: actions, attacks, defences, damage and sheets."""

from dataclasses import asdict

import click

from potra import formats
from potra import gominolas as rules
from potra.cli.commands import Command, command, group, misuse
from potra.cli.files import read_sheet
from potra.cli.options import Number, output_options, sheet_option
from potra.cli.output import Output
from potra.cli.sheets import remarks_as_json, remarks_on, sheet_report
from potra.errors import Notice
from potra.formats.gominolas_reports import action_report, blow_report
from potra.formats.numbers import read_whole
from potra.formats.reports import warning_lines
from potra.wording import explain
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop
from potra.wording.phrases import excerpt


@group(
    gettext_noop("Referee Sistema Gominolas: actions, attacks, defences and sheets."),
    examples=["potra gominolas act --characteristic 1 --skill 2 --eat 3 --bag 9", "potra gominolas damage 10 5"],
    lazy={"roster": "potra.cli.roster:roster", "kit": "potra.cli.kit:kit"},
)
def gominolas() -> None:
    """Group the commands of `potra gominolas`."""


def _action_command(kind: rules.Kind, help: str, examples: list[str]) -> Command:
    """Return the command for one kind of action: act, attack or defend."""

    @command(help, name=kind, examples=examples)
    @click.option(
        "--characteristic", metavar="C", help=gettext_noop("The characteristic's level or, with --sheet, its name.")
    )
    @click.option("--skill", metavar="S", help=gettext_noop("The skill's level or, with --sheet, its name."))
    @click.option(
        "--modifier",
        "modifiers",
        type=Number("modifier"),
        multiple=True,
        help=gettext_noop("A modifier. Repeat it for more."),
    )
    @click.option("--eat", type=Number(), default=0, help=gettext_noop("The sweets eaten, obligatory ones included."))
    @click.option("--bag", type=Number(), help=gettext_noop("The sweets in the bag. It replaces the sheet's."))
    @click.option(
        "--obligatory", type=Number(), help=gettext_noop("The obligatory sweets, in place of the usual cost.")
    )
    @click.option("--difficulty", type=Number(), help=gettext_noop("The total to reach, if it is known yet."))
    @sheet_option
    @output_options
    def run(
        characteristic: str | None,
        skill: str | None,
        modifiers: tuple[int, ...],
        eat: int,
        bag: int | None,
        obligatory: int | None,
        difficulty: int | None,
        path: str | None,
        output: Output,
    ) -> None:
        remarks: list[Notice] = []
        names = {}
        if path is not None:
            reading = read_sheet(path, formats.read_gominolas_sheet)
            read = reading.sheet
            warnings = [each for each in reading.warnings if bag is None or each.reason != "missing_bag"]
            remarks = remarks_on(read, warnings, filter(None, (characteristic, skill)))
            attempt = read.attempt(kind, characteristic, skill, modifiers=modifiers, obligatory=obligatory)
            names = {
                "who": read.name,
                "characteristic": _name_on_sheet(read, characteristic),
                "skill": _name_on_sheet(read, skill),
            }
            bag = read.bag if bag is None else bag
        elif bag is None:
            raise misuse(_("Say how many sweets there are with --bag, or give a sheet with --sheet."))
        else:
            levels = _level(characteristic, "characteristic"), _level(skill, "skill")
            attempt = rules.Attempt(kind, *levels, modifiers, obligatory=obligatory)
        action = attempt.eat(eat, bag=bag)
        verdict = None if difficulty is None else action.against(difficulty)
        remarks += action.warnings()
        data = {
            "total": action.total,
            "obligatory": action.obligatory,
            "bonus": action.bonus,
            "bag_left": action.bag_left,
            "outcome": verdict.outcome if verdict else "pending",
            "category": verdict.category if verdict else None,
        }
        report = [*action_report(action, verdict, **names), *warning_lines(remarks)]
        output.show(data | remarks_as_json(remarks), report)

    return run


def _level(text: str | None, what: str) -> int:
    if text and text[0].isalpha():
        message = _("“{level}” is not a level. To name a trait, give its sheet too.")
        raise misuse(message.format(level=excerpt(text)))
    return 0 if text is None else read_whole(text, what)


def _name_on_sheet(sheet: rules.Sheet, name: str | None) -> str:
    trait = sheet.trait(name) if name else None
    return trait.name if trait else name or ""


act = _action_command(
    rules.Kind.ACT,
    gettext_noop(
        "Add up an action. It may eat half the bag, rounded up; each marked trait makes one sweet obligatory."
    ),
    [
        "potra gominolas act --characteristic 1 --skill 2 --modifier 1 --eat 3 --bag 5 --difficulty 7",
        "potra gominolas act --sheet begona.txt --characteristic fuerza --skill atletismo --eat 5",
    ],
)
attack = _action_command(
    rules.Kind.ATTACK,
    gettext_noop(
        "Add up an attack. The first sweet brings the skill, the second the characteristic, and the rest add 1 each."
    ),
    [
        "potra gominolas attack --characteristic 3 --skill 2 --eat 3 --bag 10",
        "potra gominolas attack --sheet don-anselmo.txt --characteristic des --skill esgrima --modifier 2 --eat 2",
    ],
)
defend = _action_command(
    rules.Kind.DEFEND,
    gettext_noop("Add up a defence. It may eat the whole bag."),
    ["potra gominolas defend --characteristic 1 --skill 1 --eat 6 --bag 6 --format markdown"],
)


@command(
    gettext_noop("Work out the damage from the totals of an attack and a defence."),
    examples=["potra gominolas damage 10 5 --multiplier 3", "potra gominolas damage 2 -1"],
)
@click.argument("attack", type=Number())
@click.argument("defence", type=Number())
@click.option("--multiplier", type=Number(), default=1, help=gettext_noop("The weapon's multiplier: the 3 of +2/x3."))
@output_options
def damage(attack: int, defence: int, multiplier: int, output: Output) -> None:
    """Print the damage of an attack against a defence."""
    blow = rules.damage(attack, defence, multiplier=multiplier)
    output.show({"hit": blow.hit, "category": blow.category, "damage": blow.damage}, blow_report(blow))


@command(
    gettext_noop("Show what Potra understands of a sheet. FILE may be - for standard input."),
    examples=["potra gominolas sheet begona.txt", "potra gominolas sheet hermana-tecla.txt --json"],
)
@click.argument("file")
@output_options
def sheet(file: str, output: Output) -> None:
    """Print a sheet as Potra reads it."""
    reading = read_sheet(file, formats.read_gominolas_sheet)
    read = reading.sheet
    data = {
        "name": read.name,
        "traits": read.levels,
        "bag": read.bag,
        "marked": read.marked,
        "modifiers": [asdict(each) for each in read.modifiers],
        "weapons": [asdict(each) for each in read.weapons],
        "counters": dict(read.counters),
        "facts": dict(read.facts),
        "notes": read.notes,
        "warnings": [explain(each) for each in reading.warnings],
    }
    output.show(data, sheet_report(lambda: formats.write_gominolas_sheet(read), reading.warnings))


for _command in (act, attack, defend, damage, sheet):
    gominolas.add_command(_command)
