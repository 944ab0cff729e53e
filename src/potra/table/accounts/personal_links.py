"""A guest's personal link, which signs them in from any browser until it is replaced.

It opens the whole account, so only its owner is ever shown it. A master can end it, and learns nothing by that.
"""

from django.utils.translation import gettext as _

from potra.table.accounts import logins
from potra.table.core import tokens
from potra.table.core.command import command
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.locking import locked
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import ID
from potra.table.models import Account, Seat, Token
from potra.table.models.base import ID_LENGTH


def secret_of(account: Account) -> str:
    """Return the secret part of the account's current personal link."""
    return tokens.token_for(_purpose(account), account.id)


def _purpose(account: Account) -> str:
    return f"personal.{account.link_number}"


def owner_of(secret: str) -> Account:
    """Return the guest whose link it is. Looking signs nobody in: chat apps open links to draw their previews."""
    account_id = secret[:ID_LENGTH]
    account = Account.objects.filter(pk=account_id).first() if ID.fullmatch(account_id) else None
    if account is None or not account.has_personal_link or not tokens.row_of(_purpose(account), secret):
        raise NotFound(
            _(
                "This personal link no longer works. If you have set a password, sign in with it. If not, the new "
                "link is under Account wherever you are still signed in, or your master can invite you back."
            )
        )
    return account


def enter(secret: str) -> Token:
    """Return a new browser's login for the guest whose link it is."""
    with locked():
        account = owner_of(secret)
        Account.objects.filter(pk=account.pk).update(link_saved=True)
        return logins.issue_token(account, Token.Purpose.BROWSER)


def mark_saved(account: Account, number: int) -> None:
    """Stop offering the link with that number. If it has been replaced meanwhile, the new one is still offered."""
    with locked():
        Account.objects.filter(pk=account.pk, link_number=number).update(link_saved=True)


def replace_own(token: Token, *, sign_out_others: bool = False) -> None:
    """End the personal link of the token's account, and with `sign_out_others` its other logins too."""
    if not token.account.has_personal_link:
        raise bad_input(_("Only a guest with no password has a personal link."))
    if sign_out_others:
        logins.sign_out_everywhere(token.account, keep=token)
    else:
        with locked():
            logins.replace_personal_link(token.account)


@command(Seat, masters=True)
def replace_link(recorder: Recorder, seat: Seat) -> Seat:
    """End a guest's personal link. It signs nobody out, since they may play in other masters' games."""
    if seat.account is None or not seat.account.has_personal_link:
        raise bad_input(_("Only a guest with no password has a personal link."))
    logins.replace_personal_link(seat.account)
    return seat
