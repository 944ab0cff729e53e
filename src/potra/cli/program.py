"""The `potra` command itself: its language, its errors and its exit status."""

import locale
import os
import sys
from collections.abc import Sequence
from itertools import pairwise

import click

from potra import __version__
from potra.cli.commands import group, usage_error
from potra.cli.output import show_error, write
from potra.errors import BadInput, PotraError
from potra.wording.catalogue import LANGUAGES, gettext_noop, language

REFUSED, MALFORMED, INTERRUPTED = 1, 2, 130


def _version(context: click.Context, _option: click.Parameter, asked: bool) -> None:
    if asked:
        write(f"potra {__version__}")
        context.exit()


@group(
    gettext_noop("The referee for Fanhunter and Sistema Gominolas."),
    examples=[
        "potra fanhunter check 3 normal",
        "potra --lang es gominolas act --characteristic 1 --skill 2 --eat 3 --bag 9",
    ],
    lazy={
        "fanhunter": "potra.cli.fanhunter:fanhunter",
        "gominolas": "potra.cli.gominolas:gominolas",
        "roll": "potra.cli.roll:roll",
        "serve": "potra.cli.serve:serve",
        "admin": "potra.cli.admin:admin",
    },
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_version,
    help=gettext_noop("Show the version."),
)
def potra() -> None:
    """Group the commands of `potra`."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the program and return its exit status."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    with language(_language(given)):
        try:
            _run(given)
        except PotraError as error:
            show_error(error, as_json="--json" in given)
            return MALFORMED if isinstance(error, BadInput) else REFUSED
        except click.exceptions.Exit as end:
            return end.exit_code
        except (KeyboardInterrupt, click.Abort):
            return INTERRUPTED
    return 0


def _run(arguments: list[str]) -> None:
    try:
        with potra.make_context("potra", arguments.copy()) as context:
            potra.invoke(context)
    except click.ClickException as error:
        raise usage_error(error) from error


def _language(arguments: list[str]) -> str:
    """Return the language to use. It is found before click parses anything, since help and errors need it too."""
    asked = [value for option, value in pairwise(arguments) if option == "--lang"]
    asked += [each.removeprefix("--lang=") for each in arguments if each.startswith("--lang=")]
    for name in (*reversed(asked), os.environ.get("POTRA_LANG", ""), *_locales()):
        code = "es" if name.lower().startswith("spanish") else name.lower().replace("-", "_").split("_")[0][:3]
        if (code := code.rstrip(".@:")) in LANGUAGES:
            return code
    return "en"


def _locales() -> list[str]:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return [name]
    # Windows sets none of those. It has a language for its menus, and a region: "Spanish_Spain" or "es_ES".
    names = [locale.setlocale(locale.LC_CTYPE)]
    if sys.platform == "win32":
        import ctypes

        names.insert(0, locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return names
