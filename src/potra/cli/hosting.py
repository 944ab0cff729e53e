"""What `potra serve` and `potra admin` share."""

from pathlib import Path

import click

from potra.wording.catalogue import current_language, gettext_noop

data_option = click.option(
    "--data",
    metavar="DIR",
    type=Path,
    help=gettext_noop("The data folder. By default POTRA_DATA, or else your user's data folder."),
)


def open_table(data: Path | None) -> None:
    """Start Django, speaking the terminal's language. Nothing from `potra.table` can be imported before this."""
    from django.utils import translation

    from potra.server.data import open_table

    open_table(data)
    translation.activate(current_language())
