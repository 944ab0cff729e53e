"""The ASGI front. It serves streams itself, and does all the waiting for slow clients, so that no thread has to."""

import asyncio
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from potra.live.streams import PREFIX, Receive, Scope, Send, Streams, token_in
from potra.server import timeouts
from potra.server.form_limits import PARTS, PartCounter
from potra.server.middleware import BODY_REFUSED
from potra.server.responses import BufferedResponse
from potra.table.core import tokens

THREADS = 4
IN_MEMORY = 11 * 1024 * 1024  # a whole roster, whose private columns must not reach the disk

_BODY, _RESPONSE = "potra.body", "potra.response"


class Front:
    """The ASGI application: event streams are served here, and everything else by Django on a few threads."""

    def __init__(self) -> None:
        self.streams = Streams()
        self._django: Any = WSGIMiddleware(_buffered(get_wsgi_application()), workers=THREADS)
        get_resolver().url_patterns  # noqa: B018 (loads every view now, and not in the first request)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        if scope["path"].startswith(PREFIX):
            await self.streams.serve(scope, receive, send)
            return
        with closing(BufferedResponse()) as buffer:
            try:
                await self._call_django(scope, receive, buffer)
            except ConnectionError:
                return
            except OSError as error:  # the body stalled, or there is nowhere to put it or the response
                status = 408 if isinstance(error, TimeoutError) else 503
                await send({"type": "http.response.start", "status": status, "headers": [(b"connection", b"close")]})
                await send({"type": "http.response.body"})
                return
            await buffer.deliver(receive, send)

    async def _call_django(self, scope: Scope, receive: Receive, buffer: BufferedResponse) -> None:
        limit = _body_limit(scope)
        with SpooledTemporaryFile(max_size=IN_MEMORY) as body:
            size = await _read_body(scope, receive, body, limit)
            if size is None:
                scope[BODY_REFUSED], size = limit, 0
            # Django reads no further than Content-Length, which a chunked request lacks.
            kept = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
            headers = [*kept, (b"content-length", b"%d" % size)]
            body.seek(0)
            buffered = {**scope, "headers": headers, _BODY: body, _RESPONSE: buffer}
            await self._django(buffered, receive, buffer.store_start)


def _buffered(application: Any) -> Any:
    """Wrap a WSGI application to read a stored body and store its response, so that it never waits for a client."""

    def run(environ: dict[str, Any], start: Any) -> list[bytes]:
        scope = environ["asgi.scope"]
        with closing(application({**environ, "wsgi.input": scope[_BODY]}, start)) as response:
            # A roster's preview, which holds its private columns, says `no-store`.
            private = "no-store" in response.get("Cache-Control", "")
            scope[_RESPONSE].store_body(response, may_touch_disk=not private)
        return []

    return run


def _body_limit(scope: Scope) -> int:
    """Return the most bytes that the body may have. Only a genuine token, told by the key alone, may send files."""
    kind = dict(scope["headers"]).get(b"content-type", b"").lower()
    is_file = kind and not kind.startswith((b"application/json", b"application/x-www-form-urlencoded"))
    # The link that makes the host's account can bring a backup instead.
    first_link = scope["path"].removeprefix("/link/").removesuffix("/backups")
    if not (is_file and (tokens.row_of("token", token_in(scope)[0]) or tokens.row_of("link", first_link))):
        return int(settings.POTRA_MAX_BODY)
    is_bundle = scope["path"].endswith(("/archives", "/backups"))
    return int(settings.POTRA_MAX_ARCHIVE if is_bundle else settings.POTRA_MAX_UPLOAD)


async def _read_body(scope: Scope, receive: Receive, body: IO[bytes], limit: int) -> int | None:
    """Copy the request's body into `body`. Return its size, or None as soon as it is known to be past the limit.

    A phone that loses signal leaves half a body, and a thread that waited for the rest would be lost to everyone.
    """
    if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
        return None
    size, parts = 0, PartCounter(dict(scope["headers"]).get(b"content-type", b""))
    while True:
        async with asyncio.timeout(timeouts.STALL_TIMEOUT):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        size += len(message.get("body", b""))
        if size > limit:
            return None
        body.write(message.get("body", b""))
        parts.add(message.get("body", b""))
        if not message.get("more_body"):
            scope[PARTS] = parts.count
            return size
