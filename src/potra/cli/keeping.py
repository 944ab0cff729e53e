"""`potra admin backup`, `restore` and `verify`."""

from dataclasses import asdict
from pathlib import Path
from typing import IO

import click

from potra.cli.commands import command
from potra.cli.hosting import data_option, open_table, start_django
from potra.cli.options import json_option
from potra.cli.output import Output
from potra.errors import BadInput
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop


def _opened(file: Path) -> IO[bytes]:
    try:
        return file.open("rb")
    except OSError as error:
        message = _("{file} cannot be read: {why}.").format(file=file, why=error.strerror)
        raise BadInput("cannot_read", message=message) from error


@command(
    gettext_noop("Save everything in one file, even while the server runs. It holds the server's key: keep it safe."),
    examples=["potra admin backup potra.zip", "potra admin backup potra.zip --data partidas"],
)
@click.argument("file", type=Path)
@data_option
@json_option
def backup(file: Path, data: Path | None, output: Output) -> None:
    start_django(data, must_exist=True)

    from potra.server import backups
    from potra.server.data import database_errors

    with database_errors():
        backups.back_up(file)
    output.show({"file": str(file)}, [_("Everything is saved in {file}").format(file=file)])


@command(
    gettext_noop("Check a backup and put it back, on SQLite or on PostgreSQL. Stop the server first."),
    examples=["potra admin restore potra.zip", "potra admin restore potra.zip --data partidas --replace"],
)
@click.argument("file", type=Path)
@click.option("--replace", is_flag=True, help=gettext_noop("Replace the data that is there, keeping a copy of it."))
@data_option
@json_option
def restore(file: Path, replace: bool, data: Path | None, output: Output) -> None:
    with _opened(file) as source:
        start_django(data)

        from potra.server import backups
        from potra.server.data import database_errors

        with database_errors():
            kept = backups.restore(source, replace=replace)
    said = [_("Restored from {file}").format(file=file)]
    said += [_("What was there before is kept in {place}").format(place=kept)] if kept else []
    output.show({"file": str(file), "replaced": kept and str(kept)}, said)


@command(
    gettext_noop("Referee every stored roll again and add up every balance. It exits with 1 if anything differs."),
    examples=["potra admin verify", "potra admin verify --data partidas --json"],
)
@data_option
@json_option
def verify(data: Path | None, output: Output) -> None:
    start_django(data, must_exist=True)
    open_table()

    from potra.server.data import database_errors
    from potra.table import verifying
    from potra.table.locking import snapshot
    from potra.table.models import Game

    report = verifying.Report()
    with database_errors(), snapshot():
        for game in Game.objects.order_by("created"):
            verifying.verify(game, report)
    summary = _("Rolls refereed again: {rolls}. Balances added up: {balances}. Differences: {differences}.")
    said = [each.message for each in report.differences]
    output.show(
        asdict(report), [*said, summary.format(rolls=report.rolls, balances=report.balances, differences=len(said))]
    )
    if report.differences:
        raise click.exceptions.Exit(1)
