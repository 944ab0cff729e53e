"""Click's commands and groups, extended for both languages, lazy loading and negative numbers."""

import re
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any

import click

from potra.cli.output import write
from potra.errors import BadInput
from potra.names import closest
from potra.wording.catalogue import LANGUAGES, gettext_noop
from potra.wording.catalogue import gettext as _
from potra.wording.phrases import excerpt, suggestion

_OPTION = re.compile(r"--.|-[a-zA-Z]+$")


def misuse(message: str, context: click.Context | None = None) -> BadInput:
    """Return the error for a command line that makes no sense, pointing to the help."""
    if context := context or click.get_current_context(silent=True):
        message += " " + _("See “{command} --help”.").format(command=context.command_path)
    return BadInput("usage", message=message)


def usage_error(error: click.ClickException) -> BadInput:
    """Return one of click's own errors in the reader's language."""
    if not isinstance(error, click.BadParameter) or error.param is None:
        return BadInput("usage", message=error.format_message())
    parameter = error.param
    name = parameter.opts[-1] if isinstance(parameter, click.Option) else parameter.human_readable_name
    if isinstance(error, click.MissingParameter):
        message = _("{name} is missing.").format(name=name)
    elif isinstance(parameter.type, click.Choice):
        message = _("{name} must be one of these: {choices}.").format(
            name=name, choices=", ".join(parameter.type.choices)
        )
    else:
        message = _("{name} is not valid: {why}").format(name=name, why=excerpt(error.message, 200))
    return misuse(message, error.ctx)


def _show_help(context: click.Context, _option: click.Parameter, asked: bool) -> None:
    if asked:
        write(context.get_help())
        context.exit()


class Command(click.Command):
    """A command with `--lang`, translated help and errors, and examples."""

    allow_extra_args = True  # to complain of them in our own words

    def __init__(self, *arguments: Any, examples: Sequence[str] = (), **settings: Any) -> None:
        super().__init__(*arguments, **{**settings, "add_help_option": False})
        self.examples = examples
        self.params += [
            click.Option(
                ["--lang"],
                type=click.Choice(LANGUAGES, case_sensitive=False),
                expose_value=False,
                help=gettext_noop("The language. By default POTRA_LANG, or else the system's."),
            ),
            click.Option(
                ["-h", "--help"],
                is_flag=True,
                is_eager=True,
                expose_value=False,
                callback=_show_help,
                help=gettext_noop("Show this help."),
            ),
        ]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options, arguments = self._split(ctx, args)
        extra = super().parse_args(ctx, [*options, "--", *arguments])
        if extra and not isinstance(self, click.Group):
            message = _("“{argument}” is one argument too many. Put quotes round a name with spaces.")
            raise misuse(message.format(argument=excerpt(extra[0])), ctx)
        return extra

    def _split(self, context: click.Context, given: list[str]) -> tuple[list[str], list[str]]:
        """Return the options and the arguments apart. Click alone would take `-3` for an option."""
        known = {
            name: each
            for each in self.params
            if isinstance(each, click.Option)
            for name in each.opts + each.secondary_opts
        }
        options: list[str] = []
        arguments: list[str] = []
        words = iter(given)
        for word in words:
            if word == "--":
                arguments += words
            elif not _OPTION.match(word):
                arguments += [word, *words] if isinstance(self, click.Group) else [word]
            else:
                name, equals, value = word.partition("=")
                if name not in known:
                    message = _("There is no option {name}.").format(name=excerpt(name))
                    raise misuse(message + suggestion(closest(name[:40], known)), context)
                if known[name].is_flag and equals:
                    raise misuse(_("{name} takes no value.").format(name=name), context)
                if not known[name].is_flag and not equals and (value := next(words, "--")).startswith("--"):
                    raise misuse(_("{name} needs a value.").format(name=name), context)
                options += [name] if known[name].is_flag else [name, value]
        return options, arguments

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.options_metavar = _("[OPTIONS]")
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), prefix=_("Usage:") + " ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(_(self.help) if self.help else "")
        self.list_contents(ctx, formatter)
        with formatter.section(_("Options")):
            visible = [each for each in self.params if isinstance(each, click.Option) and not each.hidden]
            formatter.write_dl([(_option_usage(each, ctx), _(each.help) if each.help else "") for each in visible])
        if self.examples:
            with formatter.section(_("Examples")):
                formatter.write("".join(f"  {example}\n" for example in self.examples))

    def list_contents(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the help's list of subcommands, which only a group has."""


def _option_usage(option: click.Option, context: click.Context) -> str:
    names = ", ".join(option.opts + option.secondary_opts)
    return names if option.is_flag else f"{names} {option.make_metavar(context)}"


class Group(Command, click.Group):
    """A group of commands. `lazy` maps a name to `module:attribute`, which is imported only when it is wanted."""

    command_class = Command

    def __init__(self, *arguments: Any, lazy: Mapping[str, str] | None = None, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.lazy = lazy or {}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *self.lazy]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.lazy:
            return self.commands.get(cmd_name)
        module, attribute = self.lazy[cmd_name].split(":")
        found: click.Command = getattr(import_module(module), attribute)
        return found

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _options, arguments = self._split(ctx, args)
        rest = super().parse_args(ctx, args)
        names = self.list_commands(ctx)
        if not arguments:
            _show_help(ctx, self.params[-1], asked=True)
        elif arguments[0] not in names:
            message = _("There is no command “{name}”. Choose from: {names}.")
            message = message.format(name=excerpt(arguments[0]), names=", ".join(names))
            raise misuse(message + suggestion(closest(arguments[0][:40], names)), ctx)
        return rest

    def list_contents(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        rows = []
        for name in self.list_commands(context):
            found = self.get_command(context, name)
            summary = _(found.help) if found and found.help else ""
            rows.append((name, re.split(r"(?<=\.)\s", summary)[0]))
        with formatter.section(_("Commands")):
            formatter.write_dl(rows)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [_("[OPTIONS]"), _("COMMAND"), "..."]


def command(help: str, *, examples: Sequence[str], name: str | None = None) -> Callable[[Callable[..., Any]], Command]:
    """Make a function a command. The first sentence of `help` is its line in the group's list."""
    return click.command(name, cls=Command, help=help, examples=examples)


def group(
    help: str, *, examples: Sequence[str], lazy: Mapping[str, str] | None = None
) -> Callable[[Callable[..., Any]], Group]:
    """Make a function a group of commands."""
    return click.command(cls=Group, help=help, examples=examples, lazy=lazy, no_args_is_help=False)
