"""Sending e-mail in the background, so that a mail server that is slow or dead delays nothing but the mail."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Q
from django.utils import timezone, translation

from potra import wording
from potra.server import mail_messages, smtp
from potra.table.core.locking import locked
from potra.table.models.news import Mailbox
from potra.table.news import mailboxes, turn_alerts

logger = logging.getLogger(__name__)

BETWEEN_MAILS = timedelta(minutes=15)
# How long a process has to send what it claimed, before another may try.
CLAIM = timedelta(minutes=5)
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=10), timedelta(hours=1)

State = Mailbox.State


class Mailer:
    """Sends the confirmations and turn alerts that are due, each time it is called."""

    def __init__(self) -> None:
        self._up_to_date = turn_alerts.UnchangedSubscriptions()

    def __call__(self) -> None:
        if settings.POTRA_MAIL is None:
            return
        self._up_to_date.drop_changed()
        now = timezone.now()
        # A pause longer than any that is ever set was set while the clock ran ahead.
        pause_is_over = Q(quiet_until__lte=now) | Q(quiet_until__gt=now + LONGEST_RETRY + CLAIM)
        ready = Mailbox.objects.filter(pause_is_over, state__in=(State.QUEUED, State.CONFIRMED))
        for mailbox in ready.select_related("account").order_by("quiet_until"):
            with translation.override(mailbox.language), wording.language(mailbox.language):
                if mailbox.state == State.QUEUED:
                    _send_confirmation(mailbox)
                elif mailbox.id not in self._up_to_date and _send_alert(mailbox):
                    self._up_to_date.add(mailbox.id, mailbox.account)


def _send_confirmation(mailbox: Mailbox) -> None:
    if timezone.now() - mailbox.created > mailboxes.CONFIRM_WITHIN:
        _update(mailbox, state=State.UNDELIVERABLE)
    else:
        message = mail_messages.confirmation(mailbox)
        _send(mailbox, message, if_sent={"state": State.UNCONFIRMED}, if_refused={"state": State.UNDELIVERABLE})


def _send_alert(mailbox: Mailbox) -> bool:
    """Mail the turns that have not been mailed yet, if there are any. Return False if it must be tried again."""
    alert = turn_alerts.due(mailbox.account, mailbox.told)
    if alert is None:
        return True
    message = mail_messages.your_turn(mailbox, [each.name for each in alert.games])
    done = {"told": alert.turns, "quiet_until": timezone.now() + BETWEEN_MAILS}
    return _send(mailbox, message, if_sent=done, if_refused=done)


def _send(
    mailbox: Mailbox, message: EmailMessage, *, if_sent: dict[str, object], if_refused: dict[str, object]
) -> bool:
    """Claim the mailbox, send with no lock held, and store the outcome. Return False if it must be tried again."""
    claimed = timezone.now() + CLAIM
    if not _update(mailbox, quiet_until=claimed):
        return False
    mailbox.quiet_until = claimed
    relay, outcome = settings.POTRA_MAIL, if_sent
    assert relay is not None
    try:
        with smtp.Backend(relay) as backend:
            backend.send_messages([message])
    except (OSError, ValueError) as error:  # smtplib's errors, and an address that Django cannot parse
        if not mailbox.failures:
            logger.warning("Mail through %s failed: %s", relay.host, error)
        if not smtp.is_bad_address(error):
            pause = min(FIRST_RETRY * 2 ** min(mailbox.failures, 10), LONGEST_RETRY)
            _update(mailbox, failures=mailbox.failures + 1, quiet_until=timezone.now() + pause)
            return False
        outcome = if_refused
    _update(mailbox, **{"failures": 0, "quiet_until": timezone.now(), **outcome})
    return True


def _update(mailbox: Mailbox, **values: object) -> bool:
    """Update the row only if it is still as it was read, so that of several processes one wins."""
    with locked():
        unchanged = Mailbox.objects.filter(pk=mailbox.pk, state=mailbox.state, quiet_until=mailbox.quiet_until)
        return bool(unchanged.update(**values))
