"""The address that links are made with, and how far it reaches."""

import socket
from contextlib import suppress
from enum import StrEnum
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

_LOCAL_ENDINGS = (".local", ".lan", ".home", ".internal", ".home.arpa")


class Reach(StrEnum):
    """From where an address can be opened."""

    COMPUTER = "computer"
    NETWORK = "network"
    EVERYWHERE = "everywhere"


def reach(url: str) -> Reach:
    """Return from where a URL can be opened, judging by its host alone."""
    host = urlsplit(url).hostname or ""
    if address := _numeric(host):
        if address.is_loopback or address.is_unspecified:
            return Reach.COMPUTER
        return Reach.EVERYWHERE if address.is_global else Reach.NETWORK
    if host == "localhost" or host.endswith(".localhost"):
        return Reach.COMPUTER
    return Reach.NETWORK if "." not in host or host.endswith(_LOCAL_ENDINGS) else Reach.EVERYWHERE


def origin_of(host: str, port: int) -> str:
    """Return the best address for a server that listens on `host`."""
    if (address := _numeric(host)) and address.is_unspecified:
        found = network_addresses()
        host = settings.POTRA_NETWORK_ADDRESS if settings.POTRA_NETWORK_ADDRESS in found else [*found, "127.0.0.1"][0]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_addresses() -> list[str]:
    """Return this computer's addresses on its networks, the default route's first, and then a home router's."""
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(each) for each in found if not each.is_loopback and not each.is_link_local]
    default = _default_route_address()
    return sorted(
        usable, key=lambda each: (each != default, not each.startswith("192.168."), not each.startswith("10."))
    )


def _default_route_address() -> str | None:
    # Connecting a datagram socket sends nothing: it only asks the routing table. That address is nobody's (RFC 5737).
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def served() -> str:
    """Return the address that the server listens on, or last did."""
    try:
        return str(settings.POTRA_ADDRESS_FILE.read_text("utf-8").strip())
    except FileNotFoundError:
        return "http://127.0.0.1:8000"


def base(came_by: str | None = None) -> str:
    """Return the address that links start with.

    It is POTRA_URL if that is set. Otherwise it is the one that a request `came_by`, unless the server knows a wider
    one.
    """
    if settings.POTRA_URL:
        return str(settings.POTRA_URL)
    if came_by and reach(came_by) is not Reach.COMPUTER:
        return came_by
    return came_by if came_by and reach(served()) is Reach.COMPUTER else served()


def _numeric(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
