"""Accounts, and the tokens and one-time links that open them."""

import unicodedata
from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from potra.table.core import tokens
from potra.table.core.errors import Forbidden, NotFound, Unauthenticated, bad_input
from potra.table.core.events import Change, announce
from potra.table.core.locking import locked
from potra.table.core.text import clean_name
from potra.table.models import Account, Link, Seat, Token
from potra.table.models.chats import Chat

LOGIN_LASTS = timedelta(days=365)
RENEW_AFTER = timedelta(days=1)
LINK_LASTS = {
    Link.Purpose.SETUP: timedelta(days=7),
    Link.Purpose.MASTER: timedelta(days=7),
    Link.Purpose.RECOVERY: timedelta(days=1),
    Link.Purpose.DEVICE: timedelta(hours=1),
}


def new_account(name: str, **more: object) -> Account:
    """Make an account, by default with no password. The caller holds the lock."""
    return Account.objects.create(name=clean_name(name), **{"password": make_password(None), **more})


def drop_idle_guests(account_ids: Iterable[str | None]) -> None:
    """Delete those that are guests with no seat. One that has left a seat is kept, so that it can erase that seat."""
    guests = Account.objects.filter(pk__in=set(filter(None, account_ids)), login=None, can_create_games=False)
    guests.filter(seats=None, past_seats=None).delete()


def secret_of(token: Token) -> str:
    """Return the string that a browser or an API client presents as that token."""
    return tokens.token_for("token", token.id)


def token_from(secret: str, purpose: Token.Purpose) -> Token | None:
    """Return the live token of that purpose for a secret, or None."""
    token_id = tokens.row_of("token", secret)
    for token in Token.objects.select_related("account").filter(pk=token_id, purpose=purpose) if token_id else ():
        if purpose == Token.Purpose.API or timezone.now() - token.renewed < LOGIN_LASTS:
            return token
    return None


def renew(token: Token) -> bool:
    """Start a login's year again, at most once a day, and return whether it did."""
    if timezone.now() - token.renewed < RENEW_AFTER:
        return False
    with locked():
        Token.objects.filter(pk=token.pk).update(renewed=timezone.now(), recovering=False)
    return True


def issue_token(account: Account, purpose: Token.Purpose) -> Token:
    """Make a new login or API token for the account."""
    with locked():
        return Token.objects.create(account=account, purpose=purpose)


def revoke_token(account: Account, token_id: str) -> None:
    """Delete one of the account's tokens, if it has one with that id."""
    with locked():
        account.tokens.filter(pk=token_id).delete()


def sign_out_everywhere(account: Account, keep: Token | None = None) -> None:
    """End the account's logins, API tokens, unused links, personal link and Telegram. Its password still works."""
    with locked():
        account.tokens.exclude(pk=keep.pk if keep else None).delete()
        account.links.all().delete()
        # A chat can ask for a link that signs in.
        Chat.objects.filter(account=account).delete()
        account.chat_links.all().delete()
        replace_personal_link(account)
        for game, seat in account.seats.values_list("game", "id"):
            # An open stream ends, and needs a live token to start again.
            transaction.on_commit(partial(announce, Change(game, frozenset(), frozenset([seat]))))


def replace_personal_link(account: Account) -> None:
    """End a guest's personal link, and have their pages offer them the new one. The caller holds a lock."""
    Account.objects.filter(pk=account.pk).update(link_number=F("link_number") + 1, link_saved=False)
    account.refresh_from_db(fields=["link_number", "link_saved"])


def sign_in(login: str, password: str) -> Token:
    """Check a login name and password, and return a new browser's login."""
    account = account_named(login)
    # With no such account it hashes all the same, so that the time taken does not tell.
    if not check_password(password, account.password if account else make_password(None)) or account is None:
        raise Unauthenticated(_("That login name and password do not match."))
    return issue_token(account, Token.Purpose.BROWSER)


def account_named(login: str) -> Account | None:
    """Return the account with that login name, whatever its case, or None."""
    return Account.objects.filter(login=_login(login)).first()


def logins() -> list[str]:
    """Return every login name, in order."""
    return [each for each in Account.objects.order_by("login").values_list("login", flat=True) if each]


def master_named(login: str) -> Account:
    """Return the account with that login name, or else make one that can create games."""
    with locked():
        return account_named(login) or new_account(login, login=_login(login), can_create_games=True)


def rename(account: Account, name: str) -> None:
    """Change the account's name, and that of each of its seats."""
    account.name = clean_name(name)
    with locked():
        account.save(update_fields=["name"])
        Seat.objects.filter(account=account).update(name=account.name)


def needs_old_password(token: Token) -> bool:
    """Return whether this login must give the current password to set another."""
    return token.account.has_usable_password() and not token.recovering


def set_password(token: Token, login: str, password: str, old_password: str = "") -> None:
    """Set the account's login name and password.

    Changing a password signs out every other browser and voids unused links. Setting the first one does not.
    """
    account = token.account
    if account.is_demo:
        raise Forbidden(_("A demo account cannot have a password."))
    if needs_old_password(token) and not check_password(old_password, account.password):
        raise bad_input(_("The current password is not right."))
    hashed = _hashed(password)
    with locked():
        if account.has_usable_password():
            account.tokens.filter(purpose=Token.Purpose.BROWSER).exclude(pk=token.pk).delete()
            account.links.all().delete()
        Account.objects.filter(pk=account.pk).update(login=_free_login(login, account), password=hashed)
        Token.objects.filter(pk=token.pk).update(recovering=False)


def has_host() -> bool:
    """Return whether the host's account has been made."""
    return Account.objects.filter(is_host=True).exists()


def issue_link(purpose: Link.Purpose, account: Account | None = None, *, lasts: timedelta | None = None) -> str:
    """Make a one-time link, and return its secret."""
    now = timezone.now()
    with locked():
        Link.objects.filter(expires__lt=now).delete()
        link = Link.objects.create(purpose=purpose, account=account, expires=now + (lasts or LINK_LASTS[purpose]))
    return tokens.token_for("link", link.id)


def link_from(secret: str) -> Link:
    """Return the link with that secret without using it up: chat apps open links to draw their previews."""
    usable = Link.objects.select_related("account").filter(expires__gt=timezone.now())
    link = usable.filter(pk=tokens.row_of("link", secret)).first()
    if link is None:
        raise NotFound(_("This link has been used, or has expired. Ask for a new one."))
    return link


def enter_by_link(secret: str) -> Token:
    """Use up a device or recovery link, and return a new login to its account."""
    with locked():
        link = link_from(secret)
        if link.account is None:
            raise NotFound
        link.delete()
        recovering = link.purpose == Link.Purpose.RECOVERY
        return Token.objects.create(account=link.account, purpose=Token.Purpose.BROWSER, recovering=recovering)


def sign_up_by_link(secret: str, name: str, login: str, password: str) -> Token:
    """Use up a link to make the host's account, or another master's, and return its login."""
    link_from(secret)
    hashed = _hashed(password)
    with locked():
        rights = _use_sign_up_link(secret)
        account = new_account(name, login=_free_login(login), password=hashed, **rights)
        return Token.objects.create(account=account, purpose=Token.Purpose.BROWSER)


def can_upgrade(account: Account) -> bool:
    """Return whether a link that makes a master would be added to this account, instead of making another."""
    return not account.is_demo and not (account.can_create_games and account.login)


def upgrade_by_link(secret: str, account: Account, name: str = "", login: str = "", password: str = "") -> None:
    """Use up a sign-up link for someone who already plays here and keeps their seats.

    A guest also chooses a name, a login name and a password.
    """
    link_from(secret)
    hashed = None if account.login else _hashed(password)
    with locked():
        rights = _use_sign_up_link(secret)
        found = Account.objects.filter(pk=account.pk)
        if hashed:
            rename(account, name)
            found.update(login=_free_login(login, account), password=hashed)
        found.update(**rights)


def _use_sign_up_link(secret: str) -> dict[str, bool]:
    """Use the link up, and return the rights that it gives."""
    link = link_from(secret)
    if link.account is not None:
        raise NotFound
    if link.purpose == Link.Purpose.SETUP:
        # Every start printed a set-up link, and none of them may outlive the first use.
        Link.objects.filter(purpose=Link.Purpose.SETUP).delete()
        return {"can_create_games": True, "is_host": True}
    link.delete()
    return {"can_create_games": True}


def _login(typed: str) -> str:
    """Return a login name as it is stored. Phones add capitals and trailing spaces."""
    return clean_name(unicodedata.normalize("NFKC", clean_name(typed)).casefold())


def _free_login(typed: str, owner: Account | None = None) -> str:
    if account_named(typed) not in (None, owner):
        raise bad_input(_("Someone already uses that login name. Choose another."))
    return _login(typed)


def _hashed(password: str) -> str:
    try:
        validate_password(password)
    except ValidationError as error:
        raise bad_input(" ".join(error.messages)) from None
    return make_password(password)
