"""Event streams, served outside Django so that an open page costs no thread and no database connection."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections, connection
from django.http import parse_cookie

from potra.live.relay import relaying
from potra.table.accounts import logins
from potra.table.core import events
from potra.table.models import Token
from potra.table.play import games

Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[MutableMapping[str, Any]]]
Send = Callable[[MutableMapping[str, Any]], Awaitable[None]]

PREFIX = "/live/"
HEARTBEAT = 25  # seconds; proxies drop a silent connection, and pages must be able to tell a dead one

_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]
_LOOK = b"data: look\n\n"
# Scripts never see a comment. The event has a name so that clients do not take it for a message, and look again.
_BEAT = b"event: beat\ndata: beat\n\n"


@dataclass(eq=False)
class _Watcher:
    """One open stream."""

    # The viewer's seat at each game watched.
    seats: dict[str, str]
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        self.wake.set()


class Streams:
    """The open event streams of one process. `/live/GAME` follows one game, and `/live/` all of the caller's."""

    def __init__(self) -> None:
        self._watchers: dict[str, set[_Watcher]] = defaultdict(set)
        self._lookups = ThreadPoolExecutor(1, thread_name_prefix="live")
        self._unseatings = 0

    @contextmanager
    def open(self) -> Iterator[None]:
        """Pass changes on to the streams until the block ends, and then end them all."""
        loop = asyncio.get_running_loop()

        def on_change(change: events.Change) -> None:
            # Whoever starts to watch after this is told to look anyway.
            if change.unseated or change.game in self._watchers:
                loop.call_soon_threadsafe(self._notify, change)

        def on_connect() -> None:
            # Pages reconnect, which checks their seats again and makes them look.
            loop.call_soon_threadsafe(self._end_all)

        with ExitStack() as stack:
            stack.callback(self._end_all)
            stack.callback(events.listen(on_change))
            if connection.vendor == "postgresql":
                stack.enter_context(relaying(on_change, on_connect))
            yield

    def _end_all(self) -> None:
        self._unseatings += 1
        for watchers in self._watchers.values():
            for watcher in watchers:
                watcher.end()

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request for a stream, until the client leaves or loses its seat."""
        try:
            seats = await self._look_up(scope)
            refusal = None if seats else 401 if seats is None else 404
        except DatabaseError:
            seats, refusal = None, 503
        if not seats:
            await send({"type": "http.response.start", "status": refusal})
            await send({"type": "http.response.body"})
            return
        watcher = _Watcher(seats)
        for game in seats:
            self._watchers[game].add(watcher)
        leaving = asyncio.create_task(wait_for_disconnect(receive))
        leaving.add_done_callback(lambda _task: watcher.end())
        try:
            await _stream(watcher, send)
        finally:
            leaving.cancel()
            for game in seats:
                self._watchers[game].discard(watcher)
                if not self._watchers[game]:
                    del self._watchers[game]

    async def _look_up(self, scope: Scope) -> dict[str, str] | None:
        while True:
            before = self._unseatings
            seats = await asyncio.get_running_loop().run_in_executor(self._lookups, _seats, scope)
            # If someone was unseated meanwhile, it may have been this caller.
            if before == self._unseatings:
                return seats

    def _notify(self, change: events.Change) -> None:
        self._unseatings += bool(change.unseated)
        for watcher in self._watchers.get(change.game, ()):
            seat = watcher.seats[change.game]
            if seat in change.unseated:
                watcher.end()
            elif change.seats is None or seat in change.seats:
                watcher.wake.set()


async def _stream(watcher: _Watcher, send: Send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    # Something may have happened between drawing the page and connecting, or while reconnecting.
    event = b"retry: 2000\n" + _LOOK
    while not watcher.ended:
        await send({"type": "http.response.body", "body": event, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT):
                await watcher.wake.wait()
        event = _LOOK if watcher.wake.is_set() else _BEAT
        watcher.wake.clear()
    await send({"type": "http.response.body"})


async def wait_for_disconnect(receive: Receive) -> None:
    """Return once the client has gone."""
    while (await receive())["type"] != "http.disconnect":
        pass


def token_in(scope: Scope) -> tuple[str, Token.Purpose]:
    """Return the token that a request carries, in its header or else in its cookie, and its purpose."""
    headers = dict(scope["headers"])
    scheme, _, bearer = headers.get(b"authorization", b"").decode("latin-1").partition(" ")
    if scheme.lower() == "bearer":
        return bearer.strip(), Token.Purpose.API
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    return cookies.get(settings.POTRA_COOKIE, ""), Token.Purpose.BROWSER


def _seats(scope: Scope) -> dict[str, str] | None:
    """Return the caller's seat at each game asked for, or None if they are not signed in."""
    close_old_connections()
    token = logins.token_from(*token_in(scope))
    if token is None:
        return None
    wanted = scope["path"].removeprefix(PREFIX)
    return {seat.game_id: seat.id for seat in games.seats_of(token.account) if wanted in ("", seat.game_id)}
