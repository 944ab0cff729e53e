"""Whose turn it is, and whether they have been told. `channels` does the telling."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field
from queue import SimpleQueue

from django.db.models import Q

from potra.table.core import events
from potra.table.core.viewer import viewer_at
from potra.table.models import Account, Game, Scene, Seat
from potra.table.news import absences, digest
from potra.table.news.awaited import Wait
from potra.table.systems.hooks import hooks_of

# Seconds. Checking everyone again finds what no event announces, such as an absence that has ended.
RECHECK_EVERY = 600


@dataclass(frozen=True)
class Alert:
    """The places where someone has a new turn. Once it is sent, store `turns` for the next call to `due`."""

    places: list[digest.News]
    turns: list[str]
    # The games with a new banner, such as an announcement, and what it is.
    banners: dict[Game, str] = field(default_factory=dict)

    @property
    def games(self) -> list[Game]:
        """The games of those places, each once."""
        return list(dict.fromkeys(each.viewer.game for each in self.places))


def due(account: Account, told: Collection[str], *, with_banners: bool = False) -> Alert | None:
    """Return one alert for all the account's turns that are not in `told`, or None. Games it is away from get none."""
    seats = Seat.objects.filter(account=account).select_related("absence")
    away = {each.seat_id for each in absences.current(seats)}
    owed = [
        (news, turn_keys(news.owed, news.scene))
        for news in digest.of_account(account)
        if news.owed and news.viewer.seat.id not in away
    ]
    places = [news for news, turns in owed if any(turn not in told for turn in turns)]
    keys, banners = {turn for _news, turns in owed for turn in turns}, {}
    for seat in seats.exclude(pk__in=away).select_related("game") if with_banners else ():
        up = hooks_of(seat.game).banners(viewer_at(seat))
        keys.update(up)
        if new := [what for key, what in up.items() if key not in told]:
            banners[seat.game] = new[-1]
    return Alert(places, sorted(keys), banners) if places or banners else None


def turn_keys(wait: Wait, scene: Scene | None) -> list[str]:
    """Return a key for each turn that is owed, which stays the same until it is taken. These keys are stored."""
    keys, reply = [each["id"] for each in wait.requests], wait.reply
    if wait.fighting:
        keys.append(f"fight:{wait.fighting.isoformat()}")
    if reply and scene:
        # A very long wait has no known first entry, and is one turn however the scene grows.
        keys.append(scene.id if reply.or_earlier else f"reply:{reply.entry}")
    return keys


class UnchangedSubscriptions:
    """The subscriptions whose games have not changed since they were checked, which need no call to the costly `due`.

    A subscription is the id of whatever receives an account's alerts, such as a mailbox.
    """

    def __init__(self) -> None:
        self._accounts: dict[str, str] = {}  # by subscription
        self._changes: SimpleQueue[events.Change] = SimpleQueue()
        self._cleared_at: float | None = None

    def __contains__(self, subscription: str) -> bool:
        return subscription in self._accounts

    def add(self, subscription: str, account: Account) -> None:
        """Note that the subscription has been told of all its account's turns."""
        self._accounts[subscription] = account.id

    def drop_changed(self) -> None:
        """Drop the subscriptions whose games have changed. Call it before each round of checks."""
        if self._cleared_at is None:
            events.listen(self._changes.put)
        if self._cleared_at is None or time.monotonic() - self._cleared_at > RECHECK_EVERY:
            self._cleared_at = time.monotonic()
            self._accounts.clear()
        games, seats = set(), set[str]()
        while not self._changes.empty():
            change = self._changes.get()
            if change.seats is None:
                games.add(change.game)
            seats.update(change.seats or ())
        if games or seats:
            changed = set(Seat.objects.filter(Q(game__in=games) | Q(pk__in=seats)).values_list("account", flat=True))
            self._accounts = {each: account for each, account in self._accounts.items() if account not in changed}
