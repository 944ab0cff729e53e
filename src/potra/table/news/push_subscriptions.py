"""Asking to be told of one's turns by web push, in one browser, and stopping. The server does the sending."""

import re

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db.models import Q
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from potra.table.core import tokens
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.locking import locked
from potra.table.models import Account, Token
from potra.table.models.news import MAX_ENDPOINT, PushSubscription

# Chrome and its relatives, Firefox, Safari and Edge. Any other address would let a visitor aim the server's requests.
SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]+"
)
_AUTH_BYTES = 16


def offered(account: Account) -> bool:
    """Return whether this account can ask for push on this server. Browsers allow it only over HTTPS."""
    return settings.POTRA_HTTPS and not account.is_demo


def is_subscribed(token: Token) -> bool:
    """Return whether that browser is told of its turns. Raise if push is not offered to it."""
    _must_be_offered(token.account)
    return PushSubscription.objects.filter(token=token).exists()


def subscribe(token: Token, endpoint: str, p256dh: str, auth: str) -> None:
    """Store what a browser's `PushManager` gave, until it signs out. Notices will be in the language now active."""
    _must_be_offered(token.account)
    if len(endpoint) > MAX_ENDPOINT or not SERVICES.fullmatch(endpoint):
        raise bad_input(_("Potra does not know this browser's notification service. Try Chrome, Firefox or Safari."))
    keys = _checked_keys(p256dh, auth)
    with locked():
        # A browser that now belongs to someone else must get no more of the last person's turns.
        PushSubscription.objects.filter(Q(token=token) ^ Q(endpoint=endpoint)).delete()
        values = {"account": token.account, "language": get_language(), "keys": keys}
        PushSubscription.objects.update_or_create(token=token, endpoint=endpoint, defaults=values)


def stop(token: Token) -> None:
    """Tell that browser no more."""
    with locked():
        PushSubscription.objects.filter(token=token).delete()


def signing_key() -> ec.EllipticCurvePrivateKey:
    """Return the key that identifies this server to the push services (VAPID). It derives from the server's key."""
    # 248 bits, so that it is always below the curve's order.
    return ec.derive_private_key(int(tokens.fingerprint("push", "vapid")[:62], 16) + 1, ec.SECP256R1())


def public_key() -> str:
    """Return the public half of `signing_key`, as a browser wants it."""
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return urlsafe_base64_encode(signing_key().public_key().public_bytes(*form))


def _must_be_offered(account: Account) -> None:
    if not offered(account):
        raise NotFound(_("Notifications need an account that is not a demo, on a server with an HTTPS address."))


def _checked_keys(p256dh: str, auth: str) -> dict[str, str]:
    """Return the keys that a notice is encrypted with, or raise if nothing could be."""
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if not point.startswith(b"\4") or len(secret) != _AUTH_BYTES:
        raise bad_input(_("This browser sent keys that cannot be used. Reload the page and try again."))
    return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}
