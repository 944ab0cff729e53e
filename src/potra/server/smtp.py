"""The host's mail server: its address, checked at start-up, and Django's SMTP backend set up for it."""

import os
import re
import smtplib
import ssl
from dataclasses import dataclass, field
from email.utils import parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.mail.backends.smtp import EmailBackend

from potra import certificates
from potra.server.environment import cannot_start
from potra.wording.catalogue import gettext as _

TIMEOUT = 20  # seconds

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+", re.ASCII)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# A relay that will not send for this server says so when it is given the recipient: by a status for policy (5.7.x)
# or for the sender (5.1.7 and 5.1.8), or in words if it has no statuses.
_SENDER_REFUSED = re.compile(
    rb"^5\.(7\.|1\.[78]\b)|\b(relay(ing)? (access )?(denied|not)|authentication |sender (address|verify))", re.I
)


@dataclass(frozen=True)
class Relay:
    """A mail server, the login for it, and the sender of Potra's mail."""

    host: str
    port: int
    tls_from_the_start: bool
    user: str
    password: str = field(repr=False)
    sender_name: str
    sender: str

    @property
    def domain(self) -> str:
        """The sender's domain."""
        return self.sender.rpartition("@")[2]


class Backend(EmailBackend):
    """Django's SMTP backend for a relay. It requires TLS if there is a login, and otherwise uses it where offered."""

    def __init__(self, relay: Relay) -> None:
        secure = relay.tls_from_the_start
        super().__init__(
            host=relay.host,
            port=relay.port,
            username=relay.user,
            password=relay.password,
            use_tls=bool(relay.user) and not secure,
            use_ssl=secure,
            timeout=TIMEOUT,
        )
        self._domain = relay.domain
        self.ssl_context = certificates.context()
        if relay.host in _LOOPBACK and not relay.user:
            # A relay on this computer seldom has a real certificate, and nothing crosses a network.
            self.ssl_context.check_hostname, self.ssl_context.verify_mode = False, ssl.CERT_NONE

    @property
    def connection_class(self) -> Any:
        """Greet the relay as the sender's domain: many refuse a laptop's own name, which Django would give."""
        connect = super().connection_class  # type: ignore[misc]
        return lambda host, port, **options: connect(host, port, **{**options, "local_hostname": self._domain})

    def open(self) -> bool | None:
        """Connect, and use STARTTLS if it is offered though not required, for which Django has no setting."""
        opened = super().open()
        if opened and self.connection and not (self.use_tls or self.use_ssl):
            self.connection.ehlo_or_helo_if_needed()
            if self.connection.has_extn("starttls"):
                self.connection.starttls(context=self.ssl_context)
        return opened


def is_bad_address(error: Exception) -> bool:
    """Return whether the relay refused the recipient for good, as against refusing Potra or failing for now."""
    if not isinstance(error, smtplib.SMTPRecipientsRefused):
        return False
    return all(code >= 500 and not _SENDER_REFUSED.search(reply) for code, reply in error.recipients.values())


def relay(public_url: str) -> Relay | None:
    """Return the relay that POTRA_SMTP_URL and POTRA_MAIL_FROM describe, or None if mail is off."""
    given = os.environ.get("POTRA_SMTP_URL", "").strip()
    return parse_relay(given, os.environ.get("POTRA_MAIL_FROM", "").strip(), public_url) if given else None


def parse_relay(given: str, sender: str, public_url: str) -> Relay:
    """Return the relay that such values of those two variables describe, or raise."""
    try:
        parts = urlsplit(given)
        host = (parts.hostname or "").encode("idna").decode()
        valid = parts.scheme in ("smtp", "smtps") and bool(re.fullmatch(r"[\w.:-]+", host)) and parts.port != 0
        valid = valid and not (parts.path.strip("/") or parts.query or parts.fragment)
    except ValueError:
        valid = False
    if not valid:
        # Without quoting it, since it may hold a password.
        raise cannot_start(
            _(
                "POTRA_SMTP_URL must look like smtp://user:password@mail.example.org:587, or start with smtps://. "
                "Percent-encode any /, ? or # in the password."
            )
        )
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    if bool(user) != bool(password) or not (user + password).isascii():
        raise cannot_start(_("POTRA_SMTP_URL needs both a user and a password, in ASCII, or neither."))
    secure = parts.scheme == "smtps"
    port = parts.port or (465 if secure else 587 if user else 25)
    return Relay(host, port, secure, user, password, *_sender(sender, user, public_url))


def _sender(given: str, user: str, public_url: str) -> tuple[str, str]:
    """Return the sender's name and address, from POTRA_MAIL_FROM or else by the best guess."""
    if not given:
        guesses = (user, f"potra@{urlsplit(public_url).hostname or 'localhost'}", "potra@localhost")
        return "Potra", next(each for each in guesses if _ADDRESS.fullmatch(each))
    name, address = parseaddr(given)
    if not _ADDRESS.fullmatch(address) or not given.isprintable() or not given.rstrip(">").endswith(address):
        message = _("POTRA_MAIL_FROM must be one address, such as “Potra <potra@example.org>”, not “{given}”.")
        raise cannot_start(message.format(given=given))
    return name or "Potra", address
