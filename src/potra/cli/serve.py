"""`potra serve`."""

import io
import logging
import os
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import click

from potra.cli.commands import command, misuse
from potra.cli.hosting import data_option, open_table, start_django
from potra.cli.options import Number
from potra.cli.output import write
from potra.errors import PotraError
from potra.wording import explain
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop

logger = logging.getLogger(__name__)

USUAL_PORT = 8000
MAX_PORT = 65_535
MAX_WORKERS = 64


@command(
    gettext_noop("Run the web table. It needs no configuration, and prints the links to get in."),
    examples=["potra serve", "potra serve --demo", "potra serve --host 0.0.0.0 --port 8080 --data partidas"],
)
@data_option
@click.option(
    "--host",
    metavar="H",
    help=gettext_noop("Where to listen. 0.0.0.0 lets in your network. By default the host's page decides."),
)
@click.option("--port", type=Number("--port", least=0), help=gettext_noop("8000, unless you say."))
@click.option(
    "--workers",
    type=Number("--workers", least=1),
    default=1,
    help=gettext_noop("How many processes serve. More than 1 needs PostgreSQL."),
)
@click.option("--demo", is_flag=True, help=gettext_noop("Add a game of each system to try, as master and as player."))
@click.option(
    "--open",
    "in_browser",
    is_flag=True,
    help=gettext_noop("Open it in your browser, even if it is already running."),
)
def serve(data: Path | None, host: str | None, port: int | None, workers: int, demo: bool, in_browser: bool) -> None:
    """Open the data and serve the web table until stopped."""
    if port and port > MAX_PORT:
        raise misuse(_("--port must be from 0 to {most}.").format(most=MAX_PORT))
    if workers > MAX_WORKERS:
        raise misuse(_("--workers can be at most {most}.").format(most=MAX_WORKERS))

    from potra.server import restarting

    if sys.platform == "win32" and in_browser and not restarting.is_waited_for():
        raise click.exceptions.Exit(restarting.run_until_stopped())

    from potra.server import environment, running
    from potra.server.data import database_errors, is_being_served, only_server

    if workers > 1 and not environment.database_url():
        message = _(
            "More than one worker needs PostgreSQL: SQLite takes one writer at a time, and cannot pass live updates "
            "between processes. Set POTRA_DATABASE_URL, or use --workers 1."
        )
        raise environment.cannot_start(message)
    if host is not None:
        os.environ["POTRA_HOST"] = host or "0.0.0.0"
    start_django(data)

    from django.conf import settings

    from potra.cli import browser

    if in_browser and is_being_served():
        with database_errors():
            browser.open_running_server()
        return
    host = settings.POTRA_HOST or ("0.0.0.0" if settings.POTRA_ACCESS == "network" else "127.0.0.1")
    if restarted_on := restarting.previous_port():
        port = restarted_on
    elif port is None:
        port = running.free_port(host, USUAL_PORT) if in_browser else USUAL_PORT
    if restarting.begin_run():
        _restore(restarting.file_to_restore())

    def ready() -> None:
        write(greeting)
        if in_browser and not restarted_on:
            threading.Thread(target=browser.open_front_page, daemon=True).start()

    with only_server():
        open_table()
        with running.listening(host, port) as listener:
            port = listener.getsockname()[1]
            with database_errors():
                greeting = "\n".join(_greeting(demo))
            running.run(listener, workers, ready)
    restarting.restart_if_asked(port)


def _restore(file: Path) -> None:
    """Restore the backup that the host's page was given. If that fails, the old data is served."""
    from potra.server import backups
    from potra.server.data import database_errors

    try:
        with database_errors(), file.open("rb") as source:
            backups.restore(source, replace=True)
    except PotraError as error:
        logger.error("The backup was not restored: %s", explain(error))
    file.unlink(missing_ok=True)


def _qr(url: str) -> str:
    """Return a QR code as text, light on dark as terminals are. It is empty if the console lacks the blocks."""
    import segno

    text = io.StringIO()
    segno.make(url, micro=False).terminal(text, compact=True, border=2)
    try:
        text.getvalue().encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return ""
    return text.getvalue().rstrip("\n")


def _greeting(with_demo: bool) -> Iterator[str]:
    """Yield the lines to print once the server is up, issuing the links that they hold."""
    from django.conf import settings

    from potra.outputs.link_urls import link_url
    from potra.server import windows_folder
    from potra.table import demo
    from potra.table.accounts import logins
    from potra.table.accounts.server_address import Reach, base, network_addresses, reach
    from potra.table.models import Link

    yield _("Potra is running at {url}").format(url=base())
    yield _("Its data is in {folder}").format(folder=settings.POTRA_DATA)
    if windows_folder.is_in_the_store(settings.POTRA_DATA):
        message = _(
            "Uninstalling the Microsoft Store's Python deletes that folder. Stop Potra, and move it to {folder}"
        )
        yield message.format(folder=windows_folder.usual())
    if reach(base()) is not Reach.COMPUTER:
        yield "\n" + _("Phones get there with this code, which a Gominolas game can also print as a poster:")
        yield _qr(base())
        others = [each for each in network_addresses() if f"//{each}:" not in base()]
        if others and not settings.POTRA_URL:
            message = _("If they do not, try one of this computer's other addresses, on the host's page: {others}")
            yield message.format(others=", ".join(others))
    if not logins.has_host():
        yield "\n" + _("To make the host's account, open this link. It works once:")
        yield "  " + link_url(logins.issue_link(Link.Purpose.SETUP))
    if with_demo:
        links = demo.open_demo()
        yield "\n" + _("Enter the demo as master:")
        yield "  " + link_url(links.master)
        yield _("Enter it as player, in a private window or another browser:")
        yield "  " + link_url(links.player)
    yield "\n" + _("Press Ctrl+C to stop.")
