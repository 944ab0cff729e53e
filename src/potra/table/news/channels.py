"""What every way of telling someone of their turn shares: when it is sent, by which process, and how it is retried."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Generic, TypeVar

from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from potra import wording
from potra.table.core.locking import locked
from potra.table.models.news import Subscription
from potra.table.news import turn_alerts

logger = logging.getLogger(__name__)

# How long a process has to send what it claimed, before another may try.
CLAIM = timedelta(minutes=5)
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=10), timedelta(hours=1)

S = TypeVar("S", bound=Subscription)


class TryLater(Exception):
    """Sending failed, and may work another time. Its text is logged, so it must hold no secret."""


class Channel(ABC, Generic[S]):
    """One way of telling people of their turns, such as e-mail. Each call sends the alerts that are due."""

    # The least time between two alerts to one subscription. Turns that come meanwhile go in the next.
    pause = timedelta(0)
    # Whether it also tells of banners, which are no use unless they arrive at once.
    with_banners = False

    def __init__(self) -> None:
        self._up_to_date = turn_alerts.UnchangedSubscriptions()

    @abstractmethod
    def subscriptions(self) -> QuerySet[S]:
        """Return those who are to be told this way."""

    @abstractmethod
    def notify(self, subscription: S, alert: turn_alerts.Alert) -> None:
        """Send the alert, in the active language, or raise TryLater. No lock is held. It may delete a dead address."""

    def __call__(self) -> None:
        self._up_to_date.drop_changed()
        for subscription in ready(self.subscriptions()):
            if subscription.id not in self._up_to_date and self.tell(subscription):
                self._up_to_date.add(subscription.id, subscription.account)

    def tell(self, subscription: S) -> bool:
        """Send the turns that have not been told yet, if there are any. Return False if it must be tried again."""
        alert = turn_alerts.due(subscription.account, subscription.told, with_banners=self.with_banners)
        if alert is None:
            return True

        def send() -> dict[str, object]:
            self.notify(subscription, alert)
            return {"told": alert.turns, "quiet_until": timezone.now() + self.pause}

        return send_once(subscription, send)


def ready(subscriptions: QuerySet[S]) -> Iterator[S]:
    """Yield those whose pause is over, the longest wait first, each with its language active."""
    now = timezone.now()
    # A pause longer than any that is ever set was set while the clock ran ahead.
    over = Q(quiet_until__lte=now) | Q(quiet_until__gt=now + LONGEST_RETRY + CLAIM)
    for each in subscriptions.filter(over).select_related("account").order_by("quiet_until"):
        with translation.override(each.language), wording.language(each.language):
            yield each


def send_once(subscription: Subscription, send: Callable[[], dict[str, object]]) -> bool:
    """Claim the subscription, call `send` and store the values that it returns. Return False to be tried again."""
    claimed = timezone.now() + CLAIM
    if not _update(subscription, quiet_until=claimed):
        return False
    subscription.quiet_until = claimed
    try:
        outcome = send()
    except TryLater as error:
        if not subscription.failures:
            logger.warning("%s", error)
        pause = min(FIRST_RETRY * 2 ** min(subscription.failures, 10), LONGEST_RETRY)
        _update(subscription, failures=subscription.failures + 1, quiet_until=timezone.now() + pause)
        return False
    _update(subscription, **{"failures": 0, "quiet_until": timezone.now(), **outcome})
    return True


def _update(subscription: Subscription, **values: object) -> bool:
    """Update the row only if it is still as it was read, so that of several processes one wins."""
    with locked():
        rows = type(subscription)._default_manager
        return bool(rows.filter(pk=subscription.pk, quiet_until=subscription.quiet_until).update(**values))
