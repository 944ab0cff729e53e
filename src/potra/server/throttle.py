"""Rate limits. Only failures and costly work count, so a hundred guests behind one address all get in.

Each process keeps its own.
"""

import math
import threading
from collections import OrderedDict
from collections.abc import Callable
from ipaddress import ip_network
from time import monotonic, thread_time
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from potra.names import fold
from potra.server.middleware import refuse
from potra.table.accounts import logins
from potra.table.core.errors import RateLimited
from potra.table.models import Token

MOST_REMEMBERED = 50_000

# The names of the routes that each limit covers.
SIGNING_IN = {"sign_in", "password"}
CODES = {"invitation", "code", "link", "accept_invitation", "list_invitation_characters"}
OPEN_ODDS = {"odds", "check_odds", "contest_odds", "odds_table"}
OBSTACLE_CODES = {"open_obstacle"}
# And any form that brings a file.
COSTLY = {
    *("kit", "kit_pdf", "check_kit", "print_kit", "poster_pdf", "print_poster"),
    *("roster", "roster_export", "preview_roster", "import_roster", "export_roster"),
    *("book", "get_book", "search", "upload_picture", "set_portrait", "export_game", "import_game"),
    "run_again",
}


class Allowance:
    """A token bucket for each key: `most` can be spent at once, and it refills at a steady rate."""

    def __init__(self, most: float, *, each_minute: float) -> None:
        self._most, self._rate = most, each_minute / 60
        self._full_at: OrderedDict[str, float] = OrderedDict()
        self._lock = threading.Lock()

    def wait(self, key: str) -> float:
        """Return the seconds until the key has some allowance left: 0 if it has now."""
        return max(self._full_at.get(key, 0) - monotonic() - (self._most - 1) / self._rate, 0)

    def spend(self, key: str, amount: float = 1) -> None:
        """Take `amount` from the key's allowance."""
        with self._lock:
            now = monotonic()
            owed = max(self._full_at.pop(key, now) - now, 0) + amount / self._rate
            # Hammering adds nothing to the wait, but one great expense counts in full.
            self._full_at[key] = now + min(owed, (self._most + max(amount - 1, 0)) / self._rate)
            if len(self._full_at) > MOST_REMEMBERED:
                self._full_at.popitem(last=False)


class Throttle:
    """Middleware that counts wrong guesses and costly work, and answers 429 once an allowance is spent."""

    def __init__(self, handle: Callable[[HttpRequest], HttpResponse]) -> None:
        self._handle = handle
        self._guesses = Allowance(10, each_minute=1)  # at one login, from one address
        self._guesses_at_login = Allowance(100, each_minute=2)
        self._guesses_from_address = Allowance(300, each_minute=20)
        # Past this, wrong codes get a warning and right ones still work, so one clumsy guest shuts nobody out.
        self._wrong_codes = Allowance(30, each_minute=10)
        self._flood_of_codes = Allowance(1000, each_minute=120)
        self._seconds_of_odds = Allowance(30, each_minute=15)
        # These two are by account, so they touch nobody else at the venue.
        self._wrong_obstacles = Allowance(30, each_minute=4)
        self._seconds_of_work = Allowance(180, each_minute=20)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = thread_time()
        response = self._handle(request)
        if response.status_code == 429:
            return response
        route = request.resolver_match.url_name if request.resolver_match else None
        if route in OPEN_ODDS:
            self._seconds_of_odds.spend(_address(request), thread_time() - began)
        elif _is_costly(request, route):
            for allowance, key in self._allowances_for(request, route):
                allowance.spend(key, thread_time() - began)
        elif _is_wrong_guess(route, response.status_code):
            for allowance, key in self._allowances_for(request, route):
                allowance.spend(key)
        elif route in CODES and response.status_code == 404:
            address = _address(request)
            wait = self._wrong_codes.wait(address)
            self._wrong_codes.spend(address)
            self._flood_of_codes.spend(address)
            if wait:
                return _too_many(request, _("That code is wrong, like many others from here. Check it closely."), wait)
        return response

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        """Refuse the request before its view runs, if one of its allowances is spent."""
        assert request.resolver_match is not None
        applying = self._allowances_for(request, request.resolver_match.url_name)
        if wait := max((allowance.wait(key) for allowance, key in applying), default=0):
            message = (
                _("You have asked for a lot of heavy work just now. Wait %(seconds)d s, then try again.")
                if applying[0][0] is self._seconds_of_work
                else _("Too many tries. Wait %(seconds)d s, then try again.")
            )
            return _too_many(request, message % {"seconds": math.ceil(wait)}, wait)
        return None

    def _allowances_for(self, request: HttpRequest, route: str | None) -> list[tuple[Allowance, str]]:
        """Return the allowances that cover a request, each with the request's key in it."""
        if route in OPEN_ODDS:
            return [(self._seconds_of_odds, _address(request))]
        if route in CODES:
            return [(self._flood_of_codes, _address(request))]
        if route in SIGNING_IN and request.method == "POST":
            token = getattr(request, "token", None) if route == "password" else None
            login = token.account_id if token else fold(request.POST.get("login", "")[:400])
            address = _address(request)
            return [
                (self._guesses, f"{address} {login}"),
                (self._guesses_at_login, login),
                (self._guesses_from_address, address),
            ]
        if (route in OBSTACLE_CODES or _is_costly(request, route)) and (account := _account(request)):
            return [(self._wrong_obstacles if route in OBSTACLE_CODES else self._seconds_of_work, account)]
        return []


def _is_wrong_guess(route: str | None, status: int) -> bool:
    return (route in SIGNING_IN and status in (401, 422)) or (route in OBSTACLE_CODES and status == 404)


def _is_costly(request: HttpRequest, route: str | None) -> bool:
    # A file must not move a guess at a password or a code out of its own count.
    if route is None or route in SIGNING_IN | CODES | OBSTACLE_CODES:
        return False
    return route in COSTLY or (getattr(request, "token", None) is not None and bool(request.FILES))


def _account(request: HttpRequest) -> str | None:
    token = getattr(request, "token", None) or getattr(request, "auth", None)
    if token is None and request.path.startswith("/api/"):
        secret = request.headers.get("Authorization", "").partition(" ")[2]
        token = logins.token_from(secret.strip(), Token.Purpose.API)
    return token.account_id if token else None


def _address(request: HttpRequest) -> str:
    """Return the client's address, or for IPv6 its /64 network, since one home has all of it."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        return str(ip_network(f"{address}/64", strict=False)) if ":" in address and "." not in address else address
    except ValueError:
        return address


def _too_many(request: HttpRequest, message: str, wait: float) -> HttpResponse:
    response = refuse(request, RateLimited(message))
    response["Retry-After"] = str(math.ceil(wait))
    return response
