"""`potra roll`."""

import re
from collections.abc import Iterator
from typing import Any

import click

from potra import dice
from potra.cli.commands import Command
from potra.cli.options import output_options
from potra.cli.output import Output
from potra.formats.reports import Report, Span, Style
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop

_LIKE_AN_OPTION = re.compile(r"-dfh|--+(?:[0-9(\s]|d[0-9%]|dfh)", re.IGNORECASE)
_MASK = "\0"  # no real argument can hold it


class _RollCommand(Command):
    """Takes `-dFH` and `--3` for the dice notation that they are."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [_MASK + word if _LIKE_AN_OPTION.match(word) else word for word in args])


@click.command(
    cls=_RollCommand,
    help=gettext_noop(
        "Roll any dice, for damage, scatter or money. Join dice (2d6, d%, 3dFH) and numbers with + - x / and brackets. "
        "After the dice, ! throws the highest face again, kh and kl keep the highest or lowest, and dh and dl drop "
        "them. A comment follows #. Put quotes round a roll with *, !, # or brackets, which the shell would change."
    ),
    examples=[
        "potra roll 2d6 + 3",
        "potra roll 4d6dl1 --format bbcode",
        "potra roll '(1d4+1) x 100 # pasta'",
        "potra roll 3dFH+1 --faces 6,6,1,1,4 --json",
    ],
)
@click.argument("expression", nargs=-1, required=True)
@click.option("--faces", metavar="F", help=gettext_noop("Real dice: every throw in the order thrown, as in 6,4,5."))
@output_options
def roll(expression: tuple[str, ...], faces: str | None, output: Output) -> None:
    """Roll a dice expression and print its working."""
    text = " ".join(word.removeprefix(_MASK) for word in expression)
    result = dice.roll(text, dice.SYSTEM if faces is None else dice.parse_throws(faces))
    output.show(_as_json(result), _report(result), real_dice=bool(faces))


def _as_json(result: dice.FreeRoll) -> dict[str, Any]:
    terms = [
        {
            "notation": term.notation,
            "total": term.total,
            "dice": [{"throws": die.throws, "value": die.value, "dropped": die.dropped} for die in term.dice],
        }
        for term in result.terms
    ]
    return {
        "total": result.total,
        "notation": result.notation,
        "comment": result.comment,
        "throws": result.throws,
        "terms": terms,
    }


def _report(result: dice.FreeRoll) -> Report:
    yield [Span(result.notation, Style.STRONG), Span(result.comment and f" · {result.comment}", Style.ASIDE)]
    working = [span for part in result.parts for span in ([Span(part)] if isinstance(part, str) else _term(part))]
    yield [*working, " = ", Span(str(result.total), Style.STRONG)]
    if any(die.dropped or die.last_counts_nothing for term in result.terms for die in term.dice):
        yield _("Among the dice, what is in round brackets does not count.")


def _term(term: dice.Term) -> Iterator[Span]:
    """Yield a term's dice, as in `[6+4, (2), 5]`. Brackets mark what does not count, since a pipe loses colour."""
    yield Span("[")
    for index, die in enumerate(term.dice):
        yield Span(", " if index else "")
        if die.dropped:
            yield Span(f"({'+'.join(map(str, die.throws))})", Style.DISCARDED)
        elif die.last_counts_nothing:
            yield Span("".join(f"{face}+" for face in die.throws[:-1]))
            yield Span(f"({die.throws[-1]})", Style.DISCARDED)
        else:
            yield Span("+".join(map(str, die.throws)))
    yield Span("]")
