"""The ASGI front. It serves streams itself, and reads each body whole before Django gets a thread for it."""

import asyncio
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from potra.live.streams import PREFIX, Receive, Scope, Send, Streams
from potra.server.middleware import BODY_REFUSED

THREADS = 4
BODY_DEADLINE = 60  # seconds


class Front:
    def __init__(self) -> None:
        self.streams = Streams()
        application: Any = get_wsgi_application()
        self._django: Any = WSGIMiddleware(application, workers=THREADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        if scope["path"].startswith(PREFIX):
            await self.streams.serve(scope, receive, send)
            return
        kind = dict(scope["headers"]).get(b"content-type", b"").lower()
        limit = settings.POTRA_MAX_UPLOAD if kind.startswith((b"multipart/", b"image/")) else settings.POTRA_MAX_BODY
        try:
            # A phone that loses signal leaves half a body, and a thread waiting for the rest would be lost to all.
            async with asyncio.timeout(BODY_DEADLINE):
                body = await _read(scope, receive, limit)
        except ConnectionError:
            return
        except TimeoutError:
            await send({"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]})
            await send({"type": "http.response.body"})
            return
        if body is None:
            scope[BODY_REFUSED], body = limit, b""
        # Django reads no further than Content-Length, which a chunked request lacks.
        kept = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
        scope["headers"] = [*kept, (b"content-length", b"%d" % len(body))]

        async def replay() -> dict[str, Any]:
            return {"type": "http.request", "body": body, "more_body": False}

        await self._django(scope, replay, send)


async def _read(scope: Scope, receive: Receive, limit: int) -> bytes | None:
    """The body, or None as soon as it is known to be past the limit."""
    if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
        return None
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body += message.get("body", b"")
        if len(body) > limit:
            return None
        if not message.get("more_body"):
            return bytes(body)
