"""What only the host may do: let masters in, and help those who are locked out."""

from django.utils.translation import gettext as _

from potra.names import alphabetical, fold
from potra.table.accounts import logins
from potra.table.core.errors import Forbidden, NotFound, bad_input
from potra.table.core.locking import locked
from potra.table.models import Account, Link, Token


def must_host(account: Account) -> None:
    """Refuse an account that is not the server's host."""
    if not account.is_host:
        raise Forbidden(_("Only whoever hosts this server can do that."))


def everyone(host: Account, search: str = "") -> list[Account]:
    """Return the accounts that match, hosts and those who can create games first. The demo's are left out."""
    must_host(host)
    wanted = fold(search)
    found = [
        each
        for each in Account.objects.filter(is_demo=False)
        if wanted in fold(each.name) or wanted in fold(each.login or "")
    ]
    return sorted(found, key=lambda each: (not each.is_host, not each.can_create_games, alphabetical(each.name)))


def account(host: Account, account_id: str) -> Account:
    """Return, for the host, the account with that id."""
    must_host(host)
    found = Account.objects.filter(pk=account_id, is_demo=False).first() if account_id.isalnum() else None
    if found is None:
        raise NotFound
    return found


def invite_master(host: Account) -> str:
    """Return the secret of a new link that makes an account able to create games."""
    must_host(host)
    return logins.issue_link(Link.Purpose.MASTER)


def recovery_link(host: Token, account_id: str) -> str:
    """Sign an account out everywhere, and return the secret of a link that lets it in to set a password.

    It is signed out at once, since whoever has the lost phone could otherwise void the link.
    """
    with locked():
        found = account(host.account, account_id)
        logins.sign_out_everywhere(found, keep=host)
        return logins.issue_link(Link.Purpose.RECOVERY, found)


def is_only_host(found: Account) -> bool:
    """Return whether the account is the server's only host."""
    return found.is_host and not Account.objects.filter(is_host=True).exclude(pk=found.pk).exists()


def must_agree_to_leave_no_host(found: Account, agreed: bool) -> None:
    """Refuse to erase the only host unless they have agreed to leave the server with none."""
    if is_only_host(found) and not agreed:
        raise bad_input(_("Nothing was erased. This is the server's only host: agree to leave it with none."))


def allow_games(host: Account, account_id: str, allowed: bool) -> Account:
    """Set whether an account can create games. A host always can."""
    with locked():
        found = account(host, account_id)
        found.can_create_games = allowed or found.is_host
        found.save(update_fields=["can_create_games"])
    return found
