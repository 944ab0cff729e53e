"""Closing connections that have stalled. uvicorn itself times out only the idle wait between two requests."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

# All in seconds.
HEADERS_TIMEOUT = 30
# With no progress, in either direction. A transfer that keeps moving takes as long as it needs.
STALL_TIMEOUT = 60
# Longer than proxies keep an idle connection (90 in Go's, 120 in Caddy), or they would reuse one as it closes.
KEEP_ALIVE = 130


class TimedProtocol(H11Protocol):
    """uvicorn's HTTP protocol, which also drops a client that does not finish its headers or stops reading."""

    _reading: asyncio.TimerHandle | None = None
    _writing: asyncio.TimerHandle | None = None
    _in_headers = True

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(high=0)  # so that writing pauses whenever anything is left unsent
        self._reading = self._drop_in(HEADERS_TIMEOUT)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        was_in_headers, self._in_headers = self._in_headers, self.conn.their_state is h11.IDLE
        if was_in_headers and self._in_headers:
            return  # headers sent a byte at a time earn no more time
        _cancel(self._reading)
        if self._in_headers:
            self._reading = self._drop_in(HEADERS_TIMEOUT)
        elif self.conn.our_state is h11.DONE:
            # The rest of a body that was refused. One that is wanted is timed by the front, which can answer 408.
            self._reading = self._drop_in(STALL_TIMEOUT)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._writing = self._drop_in(STALL_TIMEOUT)

    def resume_writing(self) -> None:
        super().resume_writing()
        _cancel(self._writing)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        _cancel(self._reading)
        _cancel(self._writing)

    def _drop_in(self, seconds: float) -> asyncio.TimerHandle:
        # Closing would wait for ever to send what is left.
        return asyncio.get_running_loop().call_later(seconds, self.transport.abort)


def _cancel(timer: asyncio.TimerHandle | None) -> None:
    if timer:
        timer.cancel()
