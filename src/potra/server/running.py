"""Listening, and stopping cleanly."""

import errno
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn
from django.conf import settings
from filelock import FileLock, Timeout

from potra.server import chores
from potra.server.data import cannot_start
from potra.server.front import Front
from potra.table import addresses
from potra.wording.catalogue import gettext as _


@contextmanager
def listening(host: str, port: int) -> Iterator[socket.socket]:
    """Claim the data folder and the port, before anything is promised to the host."""
    only_one = FileLock(settings.POTRA_DATA / "server.lock")
    try:
        only_one.acquire(timeout=3)
    except Timeout:
        message = _("Potra is already running on {folder}, at {url}. Stop it first, or use another --data.")
        raise cannot_start(message.format(folder=settings.POTRA_DATA, url=addresses.base())) from None
    try:
        with _bind(host, port) as listener:
            settings.POTRA_ADDRESS_FILE.write_text(addresses.origin_of(host, listener.getsockname()[1]), "utf-8")
            yield listener
    finally:
        only_one.release()


def _bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port {port} is in use by another program. Choose another with --port.")
        else:
            message = _("Potra cannot listen on {host}, port {port}: {why}. Check --host and --port.")
        raise cannot_start(message.format(host=host, port=port, why=getattr(error, "strerror", error))) from error
    # Connections inherit it. asyncio sets it only on sockets that it made, and without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def __init__(self, ready: Callable[[], None]) -> None:
        self._front, self._ready = Front(), ready
        super().__init__(
            uvicorn.Config(
                self._front,
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,  # paths hold invitations and one-time links
                server_header=False,
                timeout_graceful_shutdown=5,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._front.streams.open()
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # An open stream would hold the server up until the graceful timeout.
        self._front.streams.close()
        await super().shutdown(sockets)


def run(listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until told to stop. `ready` is called once requests are being answered."""
    with suppress(KeyboardInterrupt), chores.running():
        _Server(ready).run([listener])
