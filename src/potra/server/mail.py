"""Sending e-mail, apart from every write: a mail server that is slow or dead holds up nothing but the mail."""

import logging
import re
import smtplib
import time
from datetime import timedelta
from email.message import Message
from queue import SimpleQueue
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.utils import timezone, translation

from potra import wording
from potra.server import mail_messages
from potra.table.core import events
from potra.table.core.locking import locked
from potra.table.models import Seat
from potra.table.models.news import Mailbox
from potra.table.news import absences, digest, mailboxes

logger = logging.getLogger(__name__)

BETWEEN_MAILS = timedelta(minutes=15)
# How long a process has to send what it claimed, before another may try.
CLAIM = timedelta(minutes=5)
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=10), timedelta(hours=1)
# Seconds. It finds what this process did not hear of, such as an absence that has ended.
SWEEP_EVERY = 600
# A relay that will not send for this server says so when it is given the recipient: by a status for policy (5.7.x)
# or for the sender (5.1.7 and 5.1.8), or in words if it has no statuses.
_HOSTS_FAULT = re.compile(
    rb"^5\.(7\.|1\.[78]\b)|\b(relay(ing)? (access )?(denied|not)|authentication |sender (address|verify))", re.I
)

State = Mailbox.State


class Courier:
    """Call it now and then. It looks at someone's games only when they have changed."""

    def __init__(self) -> None:
        self._heard: SimpleQueue[events.Change] = SimpleQueue()
        self._settled: set[str] = set()
        self._swept: float | None = None

    def __call__(self) -> None:
        if settings.POTRA_MAIL is None:
            return
        self._catch_up()
        now = timezone.now()
        # A pause longer than any that is ever set was set while the clock ran ahead.
        pause_is_over = Q(quiet_until__lte=now) | Q(quiet_until__gt=now + LONGEST_RETRY + CLAIM)
        ready = Mailbox.objects.filter(pause_is_over, state__in=(State.QUEUED, State.CONFIRMED))
        for mailbox in ready.select_related("account").order_by("quiet_until"):
            with translation.override(mailbox.language), wording.language(mailbox.language):
                if mailbox.state == State.QUEUED:
                    _confirm(mailbox)
                elif mailbox.id not in self._settled and _tell(mailbox):
                    self._settled.add(mailbox.id)

    def _catch_up(self) -> None:
        if self._swept is None:
            events.listen(self._heard.put)
        if self._swept is None or time.monotonic() - self._swept > SWEEP_EVERY:
            self._swept = time.monotonic()
            self._settled.clear()
        games, seats = set(), set[str]()
        while not self._heard.empty():
            change = self._heard.get()
            if change.seats is None:
                games.add(change.game)
            seats.update(change.seats or ())
        if games or seats:
            stirred = Mailbox.objects.filter(Q(account__seats__game__in=games) | Q(account__seats__in=seats))
            self._settled -= set(stirred.values_list("id", flat=True))


def _confirm(mailbox: Mailbox) -> None:
    if timezone.now() - mailbox.created > mailboxes.CONFIRM_WITHIN:
        _update(mailbox, state=State.UNDELIVERABLE)
    else:
        letter = mail_messages.confirmation(mailbox)
        _send(mailbox, letter, sent={"state": State.UNCONFIRMED}, refused={"state": State.UNDELIVERABLE})


def _tell(mailbox: Mailbox) -> bool:
    """One mail for all the turns that have not been mailed yet. Says whether nothing is left to do."""
    seats = Seat.objects.filter(account=mailbox.account).select_related("absence")
    away = {each.seat_id for each in absences.current(seats)}
    turns = {
        turn: news.viewer.game
        for news in digest.of_account(mailbox.account)
        if news.viewer.seat.id not in away
        for turn in _turns(news)
    }
    games = dict.fromkeys(game for turn, game in turns.items() if turn not in mailbox.told)
    if not games:
        return True
    told = {"told": sorted(turns), "quiet_until": timezone.now() + BETWEEN_MAILS}
    return _send(mailbox, mail_messages.your_turn(mailbox, [each.name for each in games]), sent=told, refused=told)


def _turns(news: digest.News) -> list[str]:
    if news.owed is None:
        return []
    turns, reply = [each["id"] for each in news.owed.requests], news.owed.reply
    if news.owed.fighting:
        turns.append(f"fight:{news.owed.fighting.isoformat()}")
    if reply and news.scene:
        # So long a silence has no first entry to go by, and is one turn however the scene grows.
        turns.append(news.scene.id if reply.or_earlier else f"reply:{reply.entry}")
    return turns


def _send(mailbox: Mailbox, letter: Message, *, sent: dict[str, Any], refused: dict[str, Any]) -> bool:
    """Claim the mailbox, send with no lock held, and store the outcome. False means that it must be tried again."""
    claimed = timezone.now() + CLAIM
    if not _update(mailbox, quiet_until=claimed):
        return False
    mailbox.quiet_until = claimed
    relay, outcome = settings.POTRA_MAIL, sent
    assert relay is not None
    try:
        relay.send(letter, mailbox.address)
    except OSError as error:
        if not mailbox.failures:
            logger.warning("Mail through %s failed: %s", relay.host, error)
        if not _is_bad_address(error):
            pause = min(FIRST_RETRY * 2 ** min(mailbox.failures, 10), LONGEST_RETRY)
            _update(mailbox, failures=mailbox.failures + 1, quiet_until=timezone.now() + pause)
            return False
        outcome = refused
    _update(mailbox, **{"failures": 0, "quiet_until": timezone.now(), **outcome})
    return True


def _is_bad_address(error: OSError) -> bool:
    if not isinstance(error, smtplib.SMTPRecipientsRefused):
        return False
    return all(code >= 500 and not _HOSTS_FAULT.search(said) for code, said in error.recipients.values())


def _update(mailbox: Mailbox, **values: Any) -> bool:
    """Only if the row is as it was read: of several processes that read it, one wins."""
    with locked():
        unchanged = Mailbox.objects.filter(pk=mailbox.pk, state=mailbox.state, quiet_until=mailbox.quiet_until)
        return bool(unchanged.update(**values))
