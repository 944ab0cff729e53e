"""Where a request comes from: this computer, another device, or a tunnel."""

import re
import threading
from contextlib import suppress
from ipaddress import ip_address

from django.http import HttpRequest

from potra.table.accounts.server_address import network_addresses

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
_another_device = threading.Event()


def came_through_a_proxy(request: HttpRequest) -> bool:
    """Return whether a tunnel or a proxy passed the request on."""
    return any(name in request.headers for name in ("X-Forwarded-For", "X-Forwarded-Proto", "Forwarded"))


def is_on_this_computer(request: HttpRequest) -> bool:
    """Return whether the browser is on this computer, and asked for it by a loopback address."""
    by_loopback = _LOOPBACK_HOST.fullmatch(request.headers.get("Host", "")) is not None
    return by_loopback and _is_loopback(request) and not came_through_a_proxy(request)


def note(request: HttpRequest) -> None:
    """Remember if the request is from another device, which is the only proof that a firewall lets them in."""
    if not (_another_device.is_set() or _is_loopback(request) or request.META["REMOTE_ADDR"] in network_addresses()):
        _another_device.set()


def has_seen_another_device() -> bool:
    """Return whether one has reached this process."""
    return _another_device.is_set()


def _is_loopback(request: HttpRequest) -> bool:
    with suppress(ValueError):
        return ip_address(request.META["REMOTE_ADDR"]).is_loopback
    return False
