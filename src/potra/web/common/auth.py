"""Who is visiting: the login cookie, and loading what they may see."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from potra.errors import PotraError
from potra.table.accounts import logins
from potra.table.core.errors import Forbidden, Unauthenticated
from potra.table.core.viewer import Subject, Viewer, find_visible
from potra.table.models import Account, Character, Token
from potra.web.common import errors

VIEW_AS_COOKIE = "potra_view_as"


class Visit(HttpRequest):
    """A page's request, with the login that `VisitMiddleware` found."""

    token: Token | None
    # The player that a master is viewing one game as.
    viewing_as: Viewer | None


class VisitMiddleware:
    """Reads and sets the login cookie. With no session table, there is no secret in the database to steal."""

    def __init__(self, handle: Callable[[HttpRequest], HttpResponse]) -> None:
        self._handle = handle

    def __call__(self, request: Visit) -> HttpResponse:
        token = request.token = request.viewing_as = None
        # The API takes no cookies, which is why it needs no protection from forged forms.
        if not request.path.startswith("/api/"):
            secret = request.COOKIES.get(settings.POTRA_COOKIE, "")
            token = request.token = logins.token_from(secret, Token.Purpose.BROWSER)
            request.viewing_as = _viewing_as(request)
        with timezone.override(_time_zone(request)):
            response = self._handle(request)
        if request.token is None and token is not None:
            response.delete_cookie(settings.POTRA_COOKIE)
        elif request.token is not None and (request.token != token or logins.renew(request.token)):
            response.set_cookie(
                settings.POTRA_COOKIE,
                logins.secret_of(request.token),
                max_age=logins.LOGIN_LASTS,
                httponly=True,
                samesite="Lax",
                secure=request.is_secure(),
            )
        return response

    def process_view(self, request: Visit, *view: object) -> HttpResponse | None:
        """Refuse writes while a master is viewing as a player."""
        route = request.resolver_match.url_name if request.resolver_match else None
        if request.viewing_as and request.method == "POST" and route not in ("view_as", "view_as_myself", "sign_out"):
            return errors.error_response(request, read_only())
        return None

    def process_exception(self, request: Visit, error: Exception) -> HttpResponse | None:
        """Turn a `PotraError` into its page."""
        return errors.error_response(request, error) if isinstance(error, PotraError) else None


def _viewing_as(request: Visit) -> Viewer | None:
    """Return the player view named in the cookie, or None. Permission is checked on every request."""
    if request.token and (character_id := request.COOKIES.get(VIEW_AS_COOKIE)):
        with suppress(PotraError):
            return find_visible(request.token.account, Character, character_id)[0].as_player_of(character_id)
    return None


def read_only() -> Forbidden:
    """Return the error for a write made while viewing as a player."""
    return Forbidden(_("You are looking as a player, which only lets you read. Go back to your own view first."))


def _time_zone(request: HttpRequest) -> ZoneInfo | None:
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(unquote(request.COOKIES["potra_zone"]))
    return None


def log_in(request: Visit, token: Token) -> None:
    """Make that token this browser's login."""
    if token != request.token:
        request.token = token
        rotate_token(request)


def token_of(request: Visit) -> Token:
    """Return the visitor's login, or raise Unauthenticated."""
    if request.token is None:
        raise Unauthenticated(_("Sign in first."))
    return request.token


def account_of(request: Visit) -> Account:
    """Return the visitor's account, or raise Unauthenticated."""
    return token_of(request).account


def find(request: Visit, model: type[Subject], subject_id: str, *, masters: bool = False) -> tuple[Viewer, Subject]:
    """Return the viewer and a row that they may see, or raise NotFound. With `masters`, refuse anyone else."""
    viewer, subject = find_visible(account_of(request), model, subject_id)
    if request.viewing_as and request.viewing_as.game == viewer.game:
        if masters:
            raise read_only()
        viewer = request.viewing_as
        subject = viewer.get(model, subject_id)
    if masters:
        viewer.must_be_master()
    return viewer, subject


def next_page(request: HttpRequest) -> str:
    """Return the page of this site that `?next=` names, or else the list of games."""
    wanted = request.GET.get("next", "")
    return wanted if wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None) else reverse("home")


def origin(request: HttpRequest) -> str:
    """Return the scheme and host that the request came to."""
    return request.build_absolute_uri("/").rstrip("/")
