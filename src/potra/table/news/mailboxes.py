"""Asking to be told of one's turns by e-mail, confirming the address, and stopping. The server does the sending."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from potra.table.core import tokens
from potra.table.core.errors import Forbidden, NotFound, RateLimited, bad_input
from potra.table.core.locking import locked
from potra.table.models import Account
from potra.table.models.news import MAX_ADDRESS, Confirmation, Mailbox

CONFIRM_WITHIN = timedelta(days=3)
# For each account and for each address, so that nobody's inbox can be flooded from here.
CONFIRMATIONS_A_DAY = 3
# A double tap, or a call that is retried, sends one mail.
SAME_REQUEST = timedelta(minutes=1)


def offered(account: Account) -> bool:
    """Return whether this account can ask for e-mail on this server."""
    return settings.POTRA_MAIL is not None and not account.is_demo


def mailbox_of(account: Account) -> Mailbox | None:
    """Return the account's mailbox, or None. Raise if e-mail is not offered to it."""
    if settings.POTRA_MAIL is None:
        raise NotFound(_("This server sends no e-mail. Its host can turn that on."))
    if account.is_demo:
        raise Forbidden(_("A demo account cannot have an e-mail address."))
    return Mailbox.objects.filter(account=account).first()


def subscribe(account: Account, typed: str) -> Mailbox:
    """Set the account's address and queue its confirmation. Mail will be in the language now active."""
    now = timezone.now()
    with locked():
        old, address = mailbox_of(account), _address(typed)
        if old and old.address == address and (old.state == old.State.CONFIRMED or now - old.created < SAME_REQUEST):
            old.language = get_language()
            old.save(update_fields=["language"])
            return old
        hashed = tokens.fingerprint("mail.address", address.lower())
        Confirmation.objects.filter(created__lt=now - timedelta(days=1)).delete()
        asked = (Q(account=account), Q(address=hashed))
        if any(Confirmation.objects.filter(each).count() >= CONFIRMATIONS_A_DAY for each in asked):
            message = _("Too many confirmations have been sent today. Look in your spam folder, or try tomorrow.")
            raise RateLimited(message)
        Confirmation.objects.create(account=account, address=hashed)
        Mailbox.objects.filter(account=account).delete()
        return Mailbox.objects.create(account=account, address=address, language=get_language())


def confirming_secret(mailbox: Mailbox) -> str:
    """Return the secret of the link that confirms the address."""
    return tokens.token_for("mail.confirm", mailbox.id)


def stopping_secret(mailbox: Mailbox) -> str:
    """Return the secret of the link that unsubscribes."""
    return tokens.token_for("mail.stop", mailbox.id)


def to_confirm(secret: str) -> Mailbox:
    """Return the mailbox that a confirmation link names. It changes nothing, since mail filters open links."""
    usable = Q(state=Mailbox.State.CONFIRMED) | Q(created__gt=timezone.now() - CONFIRM_WITHIN)
    for mailbox in Mailbox.objects.filter(usable, pk=tokens.row_of("mail.confirm", secret)).select_related("account"):
        return mailbox
    raise NotFound(_("This link has expired, or the address was changed. Ask for another from your account."))


def confirm(secret: str) -> None:
    """Mark the address that a confirmation link names as confirmed."""
    with locked():
        waiting = Mailbox.objects.filter(pk=to_confirm(secret).pk).exclude(state=Mailbox.State.CONFIRMED)
        waiting.update(state=Mailbox.State.CONFIRMED, failures=0, quiet_until=timezone.now())


def to_stop(secret: str) -> Mailbox | None:
    """Return the mailbox that an unsubscribe link names, or None if it is already gone."""
    mailbox_id = tokens.row_of("mail.stop", secret)
    if mailbox_id is None:
        raise NotFound
    return Mailbox.objects.filter(pk=mailbox_id).first()


def stop(account: Account) -> None:
    """Unsubscribe the account and forget its address."""
    with locked():
        Mailbox.objects.filter(account=account).delete()


def _address(typed: str) -> str:
    """Return the one plain address that was typed, with its domain in ASCII, or raise."""
    local, _at, domain = typed.strip().rpartition("@")
    # Django's mail would decode a local part with "=?", and send to another address.
    unusual = '"' in local or "=?" in local or not local.isascii() or "[" in domain or "." not in domain
    try:
        if unusual or len(typed) > 2 * MAX_ADDRESS:
            raise ValidationError("")
        address = f"{local}@{domain.lower().encode('idna').decode()}"
        validate_email(address)
    except (ValidationError, UnicodeError):
        address = ""
    if not 0 < len(address) <= MAX_ADDRESS:
        raise bad_input(_("That is not an e-mail address. Write just one, such as ana@example.org."))
    return address
