"""What `potra serve` and `potra admin` share."""

from pathlib import Path

import click

from potra.cli.output import write
from potra.wording.catalogue import current_language, gettext_noop
from potra.wording.catalogue import gettext as _

data_option = click.option(
    "--data",
    metavar="DIR",
    type=Path,
    help=gettext_noop("The data folder. By default POTRA_DATA, or else your user's data folder."),
)


def start_django(folder: Path | None, *, must_exist: bool = False) -> None:
    """Set Django up in the terminal's language. Nothing from `potra.table` can be imported before this."""
    from django.utils import translation

    from potra.server import data

    data.start_django(folder, must_exist=must_exist)
    translation.activate(current_language())


def open_table() -> None:
    """Make or upgrade the database, and say where the backup is if one was taken first."""
    from potra.server import data

    if backup := data.open_table():
        write(_("The data has been upgraded. A backup from before is in {file}").format(file=backup), error=True)
