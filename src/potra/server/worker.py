"""One serving process."""

import asyncio
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack

import uvicorn
from django.conf import settings

from potra.server import accepting, background, restarting, timeouts
from potra.server.front import Front

# Seconds between a request to stop or restart and doing it, for the page that says so to load.
LAST_PAGE = 2


class Worker(uvicorn.Server):
    """uvicorn's server, which also runs the event streams and the background tasks, and calls `ready` once it is up."""

    def __init__(self, ready: Callable[[], None]) -> None:
        self._front, self._ready, self._services = Front(), ready, ExitStack()
        self._leave_at: float | None = None
        self._accepting: list[asyncio.Task[None]] = []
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
        if sys.platform == "win32":
            self._accepting = [
                asyncio.create_task(accepting.accept_for_ever(each, self._protocol)) for each in sockets or ()
            ]
            sockets = []
        await super().startup(sockets)
        self._ready()

    def _protocol(self) -> asyncio.Protocol:
        return timeouts.TimedProtocol(self.config, self.server_state, app_state={})

    async def on_tick(self, counter: int) -> bool:
        """Return whether to stop, as when the host's page has asked."""
        if self._leave_at is None and restarting.asked():
            self._leave_at = time.monotonic() + LAST_PAGE
        return await super().on_tick(counter) or (self._leave_at is not None and time.monotonic() > self._leave_at)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # First, since an open stream would hold the server up until the graceful timeout.
        self._services.close()
        for each in self._accepting:
            each.cancel()
        await asyncio.gather(*self._accepting, return_exceptions=True)
        await super().shutdown(sockets)
