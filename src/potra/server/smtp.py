"""The host's mail server: its address, checked at start-up, and handing a message to it."""

import os
import re
import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.message import Message
from email.policy import compat32
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from potra.server.environment import cannot_start
from potra.wording.catalogue import gettext as _

TIMEOUT = 20  # seconds

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+", re.ASCII)
# Folding would break the link to unsubscribe.
_ON_THE_WIRE = compat32.clone(linesep="\r\n", max_line_length=998)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Relay:
    host: str
    port: int
    tls_from_the_start: bool
    user: str
    password: str = field(repr=False)
    sender_name: str
    sender: str

    @property
    def domain(self) -> str:
        return self.sender.rpartition("@")[2]

    def send(self, message: Message, to: str) -> None:
        """Raises OSError, of which smtplib's errors are kinds."""
        tls = ssl.create_default_context()
        if self.host in _LOOPBACK and not self.user:
            # A relay on this computer seldom has a real certificate, and nothing crosses a network.
            tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        with closing(self._connect(tls)) as server:
            server.ehlo_or_helo_if_needed()
            if not self.tls_from_the_start:
                if server.has_extn("starttls"):
                    server.starttls(context=tls)
                elif self.user:
                    raise smtplib.SMTPNotSupportedError("it offers no STARTTLS, so the password was not sent")
            if self.user:
                server.login(self.user, self.password)
            server.sendmail(self.sender, [to], message.as_bytes(policy=_ON_THE_WIRE))
            # The mail is accepted: a failure to say goodbye must not have it sent again.
            with suppress(OSError):
                server.quit()

    def _connect(self, tls: ssl.SSLContext) -> smtplib.SMTP:
        if self.tls_from_the_start:
            return smtplib.SMTP_SSL(self.host, self.port, self.domain, timeout=TIMEOUT, context=tls)
        return smtplib.SMTP(self.host, self.port, self.domain, timeout=TIMEOUT)


def relay(public_url: str) -> Relay | None:
    """What POTRA_SMTP_URL and POTRA_MAIL_FROM say. None turns mail off."""
    given = os.environ.get("POTRA_SMTP_URL", "").strip()
    if not given:
        return None
    try:
        parts = urlsplit(given)
        host = (parts.hostname or "").encode("idna").decode()
        fit = parts.scheme in ("smtp", "smtps") and bool(re.fullmatch(r"[\w.:-]+", host)) and parts.port != 0
        fit = fit and not (parts.path.strip("/") or parts.query or parts.fragment)
    except ValueError:
        fit = False
    if not fit:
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
    return Relay(host, port, secure, user, password, *_sender(user, public_url))


def _sender(user: str, public_url: str) -> tuple[str, str]:
    given = os.environ.get("POTRA_MAIL_FROM", "").strip()
    if not given:
        guesses = (user, f"potra@{urlsplit(public_url).hostname or 'localhost'}", "potra@localhost")
        return "Potra", next(each for each in guesses if _ADDRESS.fullmatch(each))
    name, address = parseaddr(given)
    if not _ADDRESS.fullmatch(address) or not given.isprintable() or not given.rstrip(">").endswith(address):
        message = _("POTRA_MAIL_FROM must be one address, such as “Potra <potra@example.org>”, not “{given}”.")
        raise cannot_start(message.format(given=given))
    return name or "Potra", address
