"""The terminal program.

To add a command, name it in a group's `lazy` table (in `program.py`, or in its game's module), so that only those who
run it pay for its imports, and write it like this:

    @command(gettext_noop("What it does."), examples=["potra thing 3 --json"])      # potra.cli.commands
    @click.argument("level", type=Number())                                         # potra.cli.options
    @click.option("--luck", type=Number(), default=0, help=gettext_noop("Help."))
    @output_options                                    # --json and --format; `json_option` gives only --json
    def thing(level: int, luck: int, output: Output) -> None:                       # potra.cli.output
        output.show({"total": 7}, ["A line", ["Another, with a ", Span("7", Style.STRONG)]])  # formats.reports

`group(...)` makes a group in the same way; give it commands with `add_command`. Help is marked with `gettext_noop` and
translated when shown, and a test runs the examples from the folder `examples/`. Raise a `PotraError` to fail: `main`
words it, as JSON if that was asked for, and sets the exit status. `output.write` prints text of any other kind.
"""

from potra.cli.program import main

__all__ = ["main"]
