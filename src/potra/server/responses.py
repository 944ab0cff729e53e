"""Buffering Django's responses, so that its thread is free however slowly the client reads."""

import asyncio
from collections.abc import Iterable, MutableMapping
from tempfile import SpooledTemporaryFile
from typing import Any

from potra.live.streams import Receive, Send, wait_for_disconnect

IN_MEMORY = 1024 * 1024  # a larger response waits in a temporary file
CHUNK = 64 * 1024


class BufferedResponse:
    """One response, stored whole and then sent by the event loop."""

    def __init__(self) -> None:
        self._start: MutableMapping[str, Any] = {}
        self._body: SpooledTemporaryFile[bytes] = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115

    async def store_start(self, message: MutableMapping[str, Any]) -> None:
        """Store the status and the headers. It stands in for ASGI's `send`."""
        if message["type"] == "http.response.start":
            self._start = message

    def store_body(self, chunks: Iterable[bytes], *, may_touch_disk: bool) -> None:
        """Store the whole body. Call it in Django's thread."""
        if not may_touch_disk:
            self._body = SpooledTemporaryFile()  # noqa: SIM115 (with no size, it stays in memory)
        for chunk in chunks:
            self._body.write(chunk)
        self._body.flush()  # a full disk must show now, while the status can still say so

    async def deliver(self, receive: Receive, send: Send) -> None:
        """Send the response a chunk at a time, as fast as the client takes it."""
        left = self._body.tell()
        self._body.seek(0)
        await send(self._start)
        if left > CHUNK:
            gone = asyncio.create_task(wait_for_disconnect(receive))
            while left > CHUNK and not gone.done():
                await send({"type": "http.response.body", "body": self._body.read(CHUNK), "more_body": True})
                left -= CHUNK
                await asyncio.sleep(0)  # `send` never waits for a fast client, which would hold up everyone else
            gone.cancel()
        await send({"type": "http.response.body", "body": self._body.read(CHUNK)})

    def close(self) -> None:
        """Discard the stored body."""
        self._body.close()
