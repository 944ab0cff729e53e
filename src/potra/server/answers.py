"""Django's answer, kept whole so that its thread is free however slowly the client reads."""

import asyncio
from collections.abc import Iterable, MutableMapping
from tempfile import SpooledTemporaryFile
from typing import Any

from potra.live.streams import Receive, Send, until_gone

IN_MEMORY = 1024 * 1024  # a larger answer waits in a temporary file
PIECE = 64 * 1024


class Answer:
    def __init__(self) -> None:
        self._start: MutableMapping[str, Any] = {}
        self._body: SpooledTemporaryFile[bytes] = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115

    async def keep_start(self, message: MutableMapping[str, Any]) -> None:
        """Stands in for ASGI's `send`, and keeps the status and the headers."""
        if message["type"] == "http.response.start":
            self._start = message

    def keep_body(self, chunks: Iterable[bytes], *, may_touch_disk: bool) -> None:
        """Call it in Django's thread."""
        if not may_touch_disk:
            self._body = SpooledTemporaryFile()  # noqa: SIM115 (with no size, it stays in memory)
        for chunk in chunks:
            self._body.write(chunk)
        self._body.flush()  # a full disk must show now, while the status can still say so

    async def deliver(self, receive: Receive, send: Send) -> None:
        """Send it a piece at a time, as fast as the client takes it."""
        left = self._body.tell()
        self._body.seek(0)
        await send(self._start)
        if left > PIECE:
            gone = asyncio.create_task(until_gone(receive))
            while left > PIECE and not gone.done():
                await send({"type": "http.response.body", "body": self._body.read(PIECE), "more_body": True})
                left -= PIECE
                await asyncio.sleep(0)  # `send` never waits for a fast client, which would hold up everyone else
            gone.cancel()
        await send({"type": "http.response.body", "body": self._body.read(PIECE)})

    def close(self) -> None:
        self._body.close()
