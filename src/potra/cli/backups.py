"""`potra admin backup`, `restore`, `key` and `verify`."""

from dataclasses import asdict
from pathlib import Path
from typing import IO

import click

from potra.cli.commands import command, misuse
from potra.cli.hosting import data_option, open_table, start_django
from potra.cli.options import json_option
from potra.cli.output import Output
from potra.errors import BadInput
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop


def _open(file: Path) -> IO[bytes]:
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
    """Write a backup."""
    start_django(data, must_exist=True)

    from potra.server import backups
    from potra.server.data import database_errors, must_be_whole

    with database_errors():
        must_be_whole()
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
    """Restore a backup."""
    with _open(file) as source:
        start_django(data)

        from potra.server import backups
        from potra.server.data import database_errors

        with database_errors():
            kept = backups.restore(source, replace=replace)
    lines = [_("Restored from {file}").format(file=file)]
    lines += [_("What was there before is kept in {place}").format(place=kept)] if kept else []
    output.show({"file": str(file), "replaced": kept and str(kept)}, lines)


@command(
    gettext_noop("Mend a lost or damaged key, taking it from a backup. No game is changed. Stop the server first."),
    examples=["potra admin key potra.zip", "potra admin key --new --data partidas"],
)
@click.argument("file", type=Path, required=False)
@click.option(
    "--new", is_flag=True, help=gettext_noop("Make another key instead. It voids every login, token and invitation.")
)
@data_option
@json_option
def key(file: Path | None, new: bool, data: Path | None, output: Output) -> None:
    """Replace the key file with a backup's key, or with a new one."""
    if new == (file is not None):
        raise misuse(_("Give either a backup or --new."))
    start_django(data, must_exist=True)

    from django.conf import settings

    from potra.server import backups
    from potra.server.data import database_errors, must_have_database, only_server
    from potra.server.environment import KEY_FILE
    from potra.server.key import must_be_in_a_file, replace

    must_be_in_a_file()
    with database_errors(), only_server():
        must_have_database()
        if file is None:
            replace(None)
        else:
            with _open(file) as source:
                replace(backups.key_in(source))
    path = settings.POTRA_DATA / KEY_FILE
    lines = [_("The key is saved in {file}").format(file=path)]
    lines += [_("Everyone is signed out. Sign in with your password, and invite the players again.")] if new else []
    output.show({"file": str(path)}, lines)


@command(
    gettext_noop("Referee every stored roll again and add up every balance. It exits with 1 if anything differs."),
    examples=["potra admin verify", "potra admin verify --data partidas --json"],
)
@data_option
@json_option
def verify(data: Path | None, output: Output) -> None:
    """Check the database for damage and audit every game."""
    start_django(data, must_exist=True)
    open_table()

    from potra.server import damage
    from potra.server.data import database_errors
    from potra.table import audit
    from potra.table.core.locking import snapshot
    from potra.table.models import Game

    report = audit.Report()
    with database_errors(), snapshot():
        if message := damage.find():
            report.differences.append(audit.Difference("", None, None, message))
        else:
            for game in Game.objects.filter(importing_since=None).order_by("created"):
                audit.verify(game, report)
    summary = _("Rolls refereed again: {rolls}. Balances added up: {balances}. Differences: {differences}.")
    lines = [each.message for each in report.differences]
    output.show(
        asdict(report), [*lines, summary.format(rolls=report.rolls, balances=report.balances, differences=len(lines))]
    )
    if report.differences:
        raise click.exceptions.Exit(1)
