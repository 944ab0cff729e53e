"""Taking connections on Windows.

There, asyncio's own server closes the listening socket for good when one accept fails (CPython gh-93821), as when a
phone leaves the Wi-Fi while it connects. Its other loop does not, but cannot hold more than 512 sockets.
"""

import asyncio
import socket
from collections.abc import Callable
from typing import Any, NoReturn

PAUSE = 0.02  # seconds, so that a failure that lasts does not spin
NETWORK_NAME_DELETED = 64  # Windows' error for a connection that was reset before it was accepted


async def accept_for_ever(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> NoReturn:
    """Give each connection to a new `protocol`, until cancelled. A failure costs only that connection."""
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(_unless_dropped)
    listener.setblocking(False)
    while True:
        try:
            connection, _address = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(protocol, connection)
        except OSError:
            await asyncio.sleep(PAUSE)


def _unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log an error of the loop's, unless it is only that a visitor has gone, which is no news for the host."""
    error = context.get("exception")
    if not isinstance(error, ConnectionError) and getattr(error, "winerror", None) != NETWORK_NAME_DELETED:
        loop.default_exception_handler(context)
