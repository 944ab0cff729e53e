"""`potra admin`: what the host does from the terminal, with the server running or not."""

from pathlib import Path

import click

from potra.cli.commands import command, group
from potra.cli.hosting import data_option, open_table, start_django
from potra.cli.options import json_option
from potra.cli.output import Output
from potra.errors import BadInput
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop
from potra.wording.phrases import excerpt


@group(
    gettext_noop("Look after a web table."),
    examples=["potra admin token bot", "potra admin backup potra.zip"],
    lazy={name: f"potra.cli.backups:{name}" for name in ("backup", "restore", "key", "verify")},
)
def admin() -> None:
    """Group the commands of `potra admin`."""


@command(
    gettext_noop("Print a new token for the API. If there is no such account, it makes one that can create games."),
    examples=["potra admin token bot", "potra admin token bot --data partidas --json"],
)
@click.argument("login")
@data_option
@json_option
def token(login: str, data: Path | None, output: Output) -> None:
    """Print a new API token, making its account if there is none."""
    start_django(data)
    open_table()

    from potra.table.accounts import logins
    from potra.table.models import Token

    secret = logins.secret_of(logins.issue_token(logins.master_named(login), Token.Purpose.API))
    output.show({"token": secret}, [secret])


@command(
    gettext_noop("Print a link that signs an account in once, for a lost password. It lasts a day."),
    examples=["potra admin login ana", "potra admin login ana --data partidas --json"],
)
@click.argument("login")
@click.option(
    "--sign-out", is_flag=True, help=gettext_noop("For a lost phone: first end all of its logins and API tokens.")
)
@data_option
@json_option
def login(login: str, sign_out: bool, data: Path | None, output: Output) -> None:
    """Print a one-time link that signs an account in."""
    start_django(data, must_exist=True)
    open_table()

    from potra.outputs.link_urls import link_url
    from potra.table.accounts import logins
    from potra.table.models import Link

    account = logins.account_named(login)
    if account is None:
        message = _("No account has the login name “{login}”. These exist: {logins}.")
        known = excerpt(", ".join(logins.logins()), 400) or "—"
        raise BadInput("no_such_login", message=message.format(login=excerpt(login), logins=known))
    if sign_out:
        logins.sign_out_everywhere(account)
    url = link_url(logins.issue_link(Link.Purpose.RECOVERY, account))
    output.show({"url": url}, [url])


admin.add_command(token)
admin.add_command(login)
