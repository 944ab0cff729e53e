"""`potra fanhunter odds`: a check, a contest of two, or the whole table."""

from fractions import Fraction
from typing import Any

import click

from potra import fanhunter as rules
from potra.cli.commands import command, misuse
from potra.cli.fanhunter import adjustment_options, read_side, read_thrower
from potra.cli.odds_charts import bars, table_report, with_plain_spaces
from potra.cli.options import Number, output_options, sheet_option
from potra.cli.output import Output
from potra.cli.sheets import remarks_as_json
from potra.errors import Notice
from potra.fanhunter.checks import difficulty_number
from potra.formats.reports import Line, Report, Span, Style, warning_lines
from potra.wording import difficulty_label
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop, pgettext
from potra.wording.fanhunter import dice_count
from potra.wording.odds import percent, target_percent

TABLE_LEVELS = range(1, 16)


@command(
    gettext_noop(
        "Work out exact odds. With LEVEL and DIFFICULTY, those of a check, for each amount of potra. With LEVEL and "
        "--against, those of a contest. With neither, the table of dice against the six difficulties."
    ),
    examples=[
        "potra fanhunter odds",
        "potra fanhunter odds 3 chungo --pool 6 --target 90%",
        "potra fanhunter odds Sigilo normal --sheet chispas.txt",
        "potra fanhunter odds 3 --luck 1 --against 4",
    ],
)
@click.argument("level", required=False)
@click.argument("difficulty", required=False)
@click.option("--against", metavar="SIDE", help=gettext_noop("The rival in a contest: 4, 4+1 or FILE:TRAIT."))
@click.option("--luck", type=Number(least=0), default=0, help=gettext_noop("Dice of potra to spend."))
@click.option("--pool", type=Number(), help=gettext_noop("The potra there is to spend. It replaces the sheet's."))
@click.option("--target", metavar="P", help=gettext_noop("Find the least potra that gives this chance, such as 90%."))
@adjustment_options
@sheet_option
@output_options
def odds(
    level: str | None,
    difficulty: str | None,
    against: str | None,
    luck: int,
    pool: int | None,
    target: str | None,
    path: str | None,
    output: Output,
    **adjusted: Any,
) -> None:
    """Print the odds of a check or of a contest, or the whole table."""
    adjustments = rules.Adjustments(**adjusted)
    if level is None:
        if (against, pool, target, path) != (None,) * 4:
            raise misuse(_("{name} is missing.").format(name="LEVEL"))
        _table(luck, adjustments, output)
        return
    if (difficulty is None) == (against is None):
        raise misuse(_("Give either a DIFFICULTY, for a check, or --against, for a contest."))
    if against is not None and (target is not None or adjustments.plain or adjustments.divide_total > 1):
        raise misuse(_("--target, --plain and --divide-total are for the odds of a check, not of a contest."))

    thrower, added = read_side(level, 1) if against is not None and path is None else (read_thrower(level, path), 0)
    side = rules.Side(thrower.level, luck + added, thrower.pool if pool is None else pool, adjustments)
    remarks = [each for each in thrower.remarks if pool is None or each.reason != "missing_pool"]
    if difficulty is not None:
        wanted = None if target is None else rules.odds.parse_target(target)
        data, report = _check(side, thrower.who, difficulty_number(difficulty, adjustments), wanted)
    else:
        data, report, about_rival = _contest(side, thrower.who, against or "")
        remarks += about_rival
    output.show(data | remarks_as_json(remarks), with_plain_spaces([*report, *warning_lines(remarks)]))


def _table(luck: int, adjustments: rules.Adjustments, output: Output) -> None:
    rows = [
        [rules.odds.check(level, each, luck=luck, adjustments=adjustments) for each in rules.DIFFICULTIES.values()]
        for level in TABLE_LEVELS
    ]
    data = {
        "table": [list(map(rules.odds.as_text, row)) for row in rows],
        "difficulties": list(rules.DIFFICULTIES.values()),
    }
    report = table_report(rows, in_columns=output.format == "text")
    title = _("The chance of success at each level")
    if luck or adjustments.divide > 1 or adjustments.modifier:
        steps = [
            f"÷ {adjustments.divide}" if adjustments.divide > 1 else "",
            f"{adjustments.modifier:+}" if adjustments.modifier else "",
            _("+ {count} potra").format(count=luck) if luck else "",
        ]
        title += f" ({', '.join(filter(None, steps))})"
    output.show(data, with_plain_spaces([Span(title, Style.STRONG), *_notes(adjustments), *report]))


def _check(side: rules.Side, who: str, difficulty: int, target: Fraction | None) -> tuple[dict[str, Any], Report]:
    level, adjustments, luck = side.level, side.adjustments, side.cost()
    success = rules.odds.check(level, difficulty, luck=luck, adjustments=adjustments)
    chances = rules.odds.by_luck(level, difficulty, luck if side.pool is None else side.pool, adjustments=adjustments)
    least = None
    if target is not None:
        least = rules.odds.cheapest(level, difficulty, side.pool, target, adjustments=adjustments)
    data = {
        "success": rules.odds.as_text(success),
        "by_luck": list(map(rules.odds.as_text, chances)),
        "cheapest": least,
        "difficulty": difficulty,
    }

    title = _("{who} against {difficulty}").format(who=_side_label(side, who), difficulty=difficulty_label(difficulty))
    report: list[Line] = [[Span(title, Style.STRONG), ": ", Span(percent(success), Style.STRONG)], *_notes(adjustments)]
    if not side.throws:
        report.append(_("With no dice the attempt fails automatically, and potra cannot rescue it."))
        return data, report
    labels = [_("{count} potra").format(count=spend) for spend in range(len(chances))]
    report += bars(zip(labels, chances, strict=True), marked=least)
    if len(chances) <= (side.pool or luck):
        report.append(_("The list stops at {count} potra.").format(count=len(chances) - 1))
    if target is not None:
        report.append(_advice(side, difficulty, target, least))
    return data, report


def _advice(side: rules.Side, difficulty: int, target: Fraction, least: int | None) -> Span:
    """Return the line that says how much potra reaches the target, or that none does."""
    if least is not None:
        spend = least
    elif side.pool is not None:
        spend = rules.spendable(side.level, side.pool, side.adjustments)
    else:
        return Span(_("No amount of potra reaches {target}.").format(target=target_percent(target)), Style.BAD)
    chance = rules.odds.check(side.level, difficulty, luck=spend, adjustments=side.adjustments)
    facts = {"target": target_percent(target), "count": spend, "chance": percent(chance)}
    if least is None:
        return Span(_("{target} is out of reach: {count} potra gives {chance}.").format_map(facts), Style.BAD)
    return Span(_("To reach {target}, spend {count} potra: that gives {chance}.").format_map(facts), Style.GOOD)


def _contest(side: rules.Side, who: str, against: str) -> tuple[dict[str, Any], Report, list[Notice]]:
    thrower, luck = read_side(against, 2)
    rival = rules.Side(thrower.level, luck, thrower.pool)
    chances = rules.odds.contest(_dice(side), _dice(rival))
    data = dict(zip(("win", "tie", "lose"), map(rules.odds.as_text, chances), strict=True))
    title = _("{who} against {rival}").format(who=_side_label(side, who), rival=_side_label(rival, thrower.who))
    labels = pgettext("odds", "Win"), pgettext("odds", "Tie"), pgettext("odds", "Lose")
    return data, [Span(title, Style.STRONG), *bars(zip(labels, chances, strict=True))], thrower.remarks


def _dice(side: rules.Side) -> int:
    return side.adjustments.dice(side.level) + side.cost()


def _side_label(side: rules.Side, who: str) -> str:
    """Return a label such as `3 dice + 1 potra`, after the character and the trait if there are any."""
    dice = dice_count(side.adjustments.dice(side.level))
    if side.cost():
        dice += " " + _("+ {count} potra").format(count=side.cost())
    return f"{who} ({dice})" if who else dice


def _notes(adjustments: rules.Adjustments) -> Report:
    if adjustments.plain:
        yield _("Plain dice: sixes are not thrown again, and ones count.")
    if adjustments.divide_total > 1:
        yield _("The total is divided by {divisor}.").format(divisor=adjustments.divide_total)
