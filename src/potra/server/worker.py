"""One serving process."""

import socket
import time
from collections.abc import Callable
from contextlib import ExitStack

import uvicorn
from django.conf import settings

from potra.server import background, restarting, timeouts
from potra.server.front import Front

# Seconds between a request to stop or restart and doing it, for the page that says so to load.
LAST_PAGE = 2


class Worker(uvicorn.Server):
    """uvicorn's server, which also runs the event streams and the background tasks, and calls `ready` once it is up."""

    def __init__(self, ready: Callable[[], None]) -> None:
        self._front, self._ready, self._services = Front(), ready, ExitStack()
        self._leave_at: float | None = None
        super().__init__(
            uvicorn.Config(
                self._front,
                lifespan="off",
                http=timeouts.TimedProtocol,
                ws="none",
                log_config=None,
                access_log=False,  # paths hold invitations and one-time links
                server_header=False,
                proxy_headers=settings.POTRA_HTTPS,
                forwarded_allow_ips=settings.POTRA_PROXIES,
                timeout_keep_alive=timeouts.KEEP_ALIVE,
                timeout_graceful_shutdown=5,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._services.enter_context(background.running())
        self._services.enter_context(self._front.streams.open())
        await super().startup(sockets)
        self._ready()

    async def on_tick(self, counter: int) -> bool:
        """Return whether to stop, as when the host's page has asked."""
        if self._leave_at is None and restarting.asked():
            self._leave_at = time.monotonic() + LAST_PAGE
        return await super().on_tick(counter) or (self._leave_at is not None and time.monotonic() > self._leave_at)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # First, since an open stream would hold the server up until the graceful timeout.
        self._services.close()
        await super().shutdown(sockets)
