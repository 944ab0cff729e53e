"""One serving process."""

import socket
from collections.abc import Callable
from contextlib import ExitStack

import uvicorn
from django.conf import settings

from potra.server import background, timeouts
from potra.server.front import Front


class Worker(uvicorn.Server):
    """uvicorn's server, which also runs the event streams and the background tasks, and calls `ready` once it is up."""

    def __init__(self, ready: Callable[[], None]) -> None:
        self._front, self._ready, self._services = Front(), ready, ExitStack()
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

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # First, since an open stream would hold the server up until the graceful timeout.
        self._services.close()
        await super().shutdown(sockets)
