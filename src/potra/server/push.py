"""Sending web push. A notice names only the game: it shows on a locked screen."""

import json
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from potra.table.core.locking import locked
from potra.table.models.news import PushSubscription
from potra.table.news import channels, push_subscriptions
from potra.table.news.digest import News
from potra.table.news.turn_alerts import Alert

TIMEOUT = 10  # seconds
# How long a push service keeps a notice for a phone that is off.
KEPT_FOR = timedelta(days=3)


class Pusher(channels.Channel[PushSubscription]):
    """Sends the push notices that are due, each time it is called."""

    with_banners = True

    def __call__(self) -> None:
        if settings.POTRA_HTTPS:
            super().__call__()

    def subscriptions(self) -> QuerySet[PushSubscription]:
        """Return every browser that has asked."""
        return PushSubscription.objects.all()

    def notify(self, subscription: PushSubscription, alert: Alert) -> None:
        """Send a notice for each place with a new turn and each new banner. Drop a subscription that is gone."""
        banners = [
            {"title": game.name, "body": what, "url": reverse("game", args=[game.id])}
            for game, what in alert.banners.items()
        ]
        for notice in [*map(_notice, alert.places), *banners]:
            if not _send(subscription, notice):
                with locked():
                    PushSubscription.objects.filter(pk=subscription.pk).delete()
                return


def _notice(place: News) -> dict[str, str]:
    """Return what `push-worker.js` shows and opens."""
    if place.scene is None:
        address = reverse("news")
    else:
        address = reverse("unread" if place.unread else "scene", args=[place.scene.id])
    return {"title": place.viewer.game.name, "body": _("Your turn"), "url": address}


def _send(subscription: PushSubscription, notice: dict[str, str]) -> bool:
    """Encrypt and send a notice. Return False if the subscription is gone, and raise TryLater on any other failure."""
    # Here, so that a server with no subscribers does not hold these in memory.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    from potra.server import outgoing

    service = urlsplit(subscription.endpoint).hostname
    with outgoing.session() as session:
        session.max_redirects = 0  # a redirect could lead anywhere
        try:
            webpush(
                {"endpoint": subscription.endpoint, "keys": subscription.keys},
                json.dumps(notice, ensure_ascii=False),
                vapid_private_key=Vapid(push_subscriptions.signing_key(), {"no-strict": True}),
                vapid_claims={"sub": settings.POTRA_URL},
                ttl=int(KEPT_FOR.total_seconds()),
                timeout=TIMEOUT,
                headers={"Urgency": "high"},
                requests_session=session,
            )
        except (WebPushException, requests.RequestException) as error:
            status = None if error.response is None else error.response.status_code
            if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                return False
            # Not the error's own text, which quotes the subscription's secret address.
            raise channels.TryLater(f"Push through {service} failed: {status or type(error).__name__}") from None
    return True
