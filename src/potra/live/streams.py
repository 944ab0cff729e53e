"""Event streams, served outside Django so that an open page costs no thread and no database connection."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.db import close_old_connections
from django.http import parse_cookie

from potra.table import accounts, changes, games
from potra.table.models import Token

Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[MutableMapping[str, Any]]]
Send = Callable[[MutableMapping[str, Any]], Awaitable[None]]

PREFIX = "/live/"
HEARTBEAT = 25  # seconds; proxies drop a silent connection

_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]
_LOOK = b"data: look\n\n"


@dataclass(eq=False)
class _Watcher:
    # The viewer's seat at each game watched.
    seats: dict[str, str]
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        self.wake.set()


class Streams:
    """`/live/GAME` follows one game, and `/live/` all of the caller's."""

    def __init__(self) -> None:
        self._watchers: dict[str, set[_Watcher]] = defaultdict(set)
        self._lookups = ThreadPoolExecutor(1, thread_name_prefix="live")
        self._unseatings = 0
        self._stop_listening: Callable[[], None] = lambda: None

    def open(self) -> None:
        loop = asyncio.get_running_loop()

        def heard(change: changes.Change) -> None:
            loop.call_soon_threadsafe(self._tell, change)

        self._stop_listening = changes.listen(heard)

    def close(self) -> None:
        self._stop_listening()
        for watchers in self._watchers.values():
            for watcher in watchers:
                watcher.end()

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        while True:
            # If someone was unseated while we looked, it may have been this caller.
            before = self._unseatings
            seats = await asyncio.get_running_loop().run_in_executor(self._lookups, _seats, scope)
            if before == self._unseatings:
                break
        if not seats:
            await send({"type": "http.response.start", "status": 401 if seats is None else 404})
            await send({"type": "http.response.body"})
            return
        watcher = _Watcher(seats)
        for game in seats:
            self._watchers[game].add(watcher)
        leaving = asyncio.create_task(_until_gone(receive, watcher))
        try:
            await _stream(watcher, send)
        finally:
            leaving.cancel()
            for game in seats:
                self._watchers[game].discard(watcher)
                if not self._watchers[game]:
                    del self._watchers[game]

    def _tell(self, change: changes.Change) -> None:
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
        event = _LOOK if watcher.wake.is_set() else b":\n\n"
        watcher.wake.clear()
    await send({"type": "http.response.body"})


async def _until_gone(receive: Receive, watcher: _Watcher) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    watcher.end()


def _seats(scope: Scope) -> dict[str, str] | None:
    """The caller's seat at each game asked for, or None if they are not signed in."""
    close_old_connections()
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    scheme, _, bearer = headers.get(b"authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        token = accounts.token_from(bearer.strip(), Token.Purpose.API)
    else:
        cookie = parse_cookie(headers.get(b"cookie", "")).get(settings.POTRA_COOKIE, "")
        token = accounts.token_from(cookie, Token.Purpose.BROWSER)
    if token is None:
        return None
    wanted = scope["path"].removeprefix(PREFIX)
    return {seat.game_id: seat.id for seat in games.seats_of(token.account) if wanted in ("", seat.game_id)}
