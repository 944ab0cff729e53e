"""Parameters that several commands take."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from potra.cli.output import FORMATS, Output
from potra.formats.numbers import read_whole
from potra.wording.catalogue import gettext_noop

Callback = Callable[..., None]


class Number(click.ParamType):  # type: ignore[type-arg]
    """A whole number within the limits. Errors call it `what`, by default the parameter's name."""

    name = "n"

    def __init__(self, what: str | None = None, least: int | None = None) -> None:
        self.what = what
        self.least = least

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return read_whole(str(value), self.what or (param and param.name) or self.name, self.least)


sheet_option = click.option(
    "--sheet", "path", metavar="FILE", help=gettext_noop("The character's sheet, or - for standard input.")
)


def json_option(callback: Callback) -> Callback:
    """Add `--json`. The command gets an `Output` as `output`."""

    @click.option("--json", "as_json", is_flag=True, help=gettext_noop("Answer in JSON, for programs."))
    @wraps(callback)
    def with_output(as_json: bool, text_format: str = "text", **parameters: Any) -> None:
        callback(output=Output("json" if as_json else text_format), **parameters)

    return with_output


def output_options(callback: Callback) -> Callback:
    """Add `--json` and `--format`. The command gets an `Output` as `output`."""
    return click.option(
        "--format",
        "text_format",
        type=click.Choice(FORMATS, case_sensitive=False),
        default="text",
        help=gettext_noop("Write it ready to paste into a forum or a chat."),
    )(json_option(callback))
