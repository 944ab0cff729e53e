"""Sending e-mail in the background, so that a mail server that is slow or dead delays nothing but the mail."""

import logging
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils import timezone

from potra.server import mail_messages, smtp
from potra.table.models.news import Mailbox
from potra.table.news import channels, mailboxes
from potra.table.news.turn_alerts import Alert

logger = logging.getLogger(__name__)

State = Mailbox.State


class Mailer(channels.Channel[Mailbox]):
    """Sends the confirmations and turn alerts that are due, each time it is called."""

    pause = timedelta(minutes=15)

    def __call__(self) -> None:
        if settings.POTRA_MAIL is not None:
            for mailbox in channels.ready(Mailbox.objects.filter(state=State.QUEUED)):
                channels.send_once(mailbox, partial(_send_confirmation, mailbox))
            super().__call__()

    def subscriptions(self) -> QuerySet[Mailbox]:
        """Return the confirmed addresses."""
        return Mailbox.objects.filter(state=State.CONFIRMED)

    def notify(self, subscription: Mailbox, alert: Alert) -> None:
        """Send one e-mail for all the alert's games."""
        _send(mail_messages.your_turn(subscription, [each.name for each in alert.games]))


def _send_confirmation(mailbox: Mailbox) -> dict[str, object]:
    in_time = timezone.now() - mailbox.created <= mailboxes.CONFIRM_WITHIN
    return {
        "state": State.UNCONFIRMED if in_time and _send(mail_messages.confirmation(mailbox)) else State.UNDELIVERABLE
    }


def _send(message: EmailMessage) -> bool:
    """Send the message. Return False if its address is refused for good, and raise TryLater on any other failure."""
    relay = settings.POTRA_MAIL
    assert relay is not None
    try:
        with smtp.Backend(relay) as backend:
            backend.send_messages([message])
    except (OSError, ValueError) as error:  # smtplib's errors, and an address that Django cannot parse
        failure = f"Mail through {relay.host} failed: {error}"
        if not smtp.is_bad_address(error):
            raise channels.TryLater(failure) from error
        logger.warning("%s", failure)
        return False
    return True
