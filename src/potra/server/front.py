"""The ASGI front. It serves streams itself, and reads each body whole before Django gets a thread for it."""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from potra.live.streams import PREFIX, Receive, Scope, Send, Streams, secret_in
from potra.server.middleware import BODY_REFUSED
from potra.table import keys

THREADS = 4
IN_MEMORY = 11 * 1024 * 1024  # a whole roster, whose private columns must not reach the disk
# A body gets this long, and a second more for every SLOWEST bytes that arrive.
PATIENCE, SLOWEST = 30, 4096

_BODY = "potra.body"


class Front:
    def __init__(self) -> None:
        self.streams = Streams()
        self._django: Any = WSGIMiddleware(_with_body_at_hand(get_wsgi_application()), workers=THREADS)
        get_resolver().url_patterns  # noqa: B018 (loads every view now, and not in the first request)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        if scope["path"].startswith(PREFIX):
            await self.streams.serve(scope, receive, send)
            return
        limit = _limit(scope)
        with SpooledTemporaryFile(max_size=IN_MEMORY) as body:
            try:
                size = await _read(scope, receive, body, limit)
            except ConnectionError:
                return
            except OSError as error:  # too slow, or nowhere to put it
                status = 408 if isinstance(error, TimeoutError) else 503
                await send({"type": "http.response.start", "status": status, "headers": [(b"connection", b"close")]})
                await send({"type": "http.response.body"})
                return
            if size is None:
                scope[BODY_REFUSED], size = limit, 0
            # Django reads no further than Content-Length, which a chunked request lacks.
            kept = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
            scope["headers"] = [*kept, (b"content-length", b"%d" % size)]
            body.seek(0)
            scope[_BODY] = body
            await self._django(scope, receive, send)


def _with_body_at_hand(application: Any) -> Any:
    """Django reads the body where it lies, without waiting on the event loop for each piece."""
    return lambda environ, start: application({**environ, "wsgi.input": environ["asgi.scope"][_BODY]}, start)


def _limit(scope: Scope) -> int:
    """Files are taken only from someone with a genuine token, which the key alone can tell."""
    kind = dict(scope["headers"]).get(b"content-type", b"").lower()
    is_file = kind and not kind.startswith((b"application/json", b"application/x-www-form-urlencoded"))
    if not (is_file and keys.row_of("token", secret_in(scope)[0])):
        return int(settings.POTRA_MAX_BODY)
    return int(settings.POTRA_MAX_ARCHIVE if scope["path"].endswith("/archives") else settings.POTRA_MAX_UPLOAD)


async def _read(scope: Scope, receive: Receive, body: IO[bytes], limit: int) -> int | None:
    """The body's size, or None as soon as it is known to be past the limit.

    A phone that loses signal leaves half a body, and a thread that waited for the rest would be lost to everyone.
    """
    if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
        return None
    began, size = asyncio.get_running_loop().time(), 0
    async with asyncio.timeout(PATIENCE) as deadline:
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionError
            size += len(message.get("body", b""))
            if size > limit:
                return None
            body.write(message.get("body", b""))
            if not message.get("more_body"):
                return size
            deadline.reschedule(began + PATIENCE + size / SLOWEST)
