"""What only the host may do: let masters in, and help those who are locked out."""

from django.utils.translation import gettext as _

from potra.names import alphabetical, fold
from potra.table import accounts
from potra.table.locking import locked
from potra.table.models import Account, Link
from potra.table.problems import Forbidden, NotFound


def must_host(account: Account) -> None:
    if not account.is_host:
        raise Forbidden(_("Only whoever hosts this server can do that."))


def everyone(host: Account, search: str = "") -> list[Account]:
    """Those who can create games first. The demo's accounts are nobody's."""
    must_host(host)
    wanted = fold(search)
    found = [
        each
        for each in Account.objects.filter(is_demo=False)
        if wanted in fold(each.name) or wanted in fold(each.login or "")
    ]
    return sorted(found, key=lambda each: (not each.is_host, not each.can_create_games, alphabetical(each.name)))


def account(host: Account, account_id: str) -> Account:
    must_host(host)
    found = Account.objects.filter(pk=account_id, is_demo=False).first() if account_id.isalnum() else None
    if found is None:
        raise NotFound
    return found


def invite_master(host: Account) -> str:
    """The secret of a link that makes an account able to create games."""
    must_host(host)
    return accounts.issue_link(Link.Purpose.MASTER)


def recovery_link(host: Account, account_id: str) -> str:
    """The secret of a link that signs in as that account and lets it set a password. It voids any earlier one."""
    with locked():
        found = account(host, account_id)
        found.links.filter(purpose=Link.Purpose.RECOVERY).delete()
        return accounts.issue_link(Link.Purpose.RECOVERY, found)


def allow_games(host: Account, account_id: str, allowed: bool) -> Account:
    with locked():
        found = account(host, account_id)
        found.can_create_games = allowed or found.is_host
        found.save(update_fields=["can_create_games"])
    return found
