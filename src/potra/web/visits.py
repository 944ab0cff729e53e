"""Who is visiting: the login cookie, and loaders that need it."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.translation import gettext as _

from potra.errors import PotraError
from potra.table import access, accounts
from potra.table.access import Subject, Viewer
from potra.table.models import Account, Token
from potra.table.problems import Unauthenticated
from potra.web import problems


class Visit(HttpRequest):
    token: Token | None


class VisitMiddleware:
    """A login is a token in a cookie. With no session table, there is no secret in the database to steal."""

    def __init__(self, handle: Callable[[HttpRequest], HttpResponse]) -> None:
        self._handle = handle

    def __call__(self, request: Visit) -> HttpResponse:
        token = request.token = None
        # The API takes no cookies, which is why it needs no protection from forged forms.
        if not request.path.startswith("/api/"):
            secret = request.COOKIES.get(settings.POTRA_COOKIE, "")
            token = request.token = accounts.token_from(secret, Token.Purpose.BROWSER)
        with timezone.override(_time_zone(request)):
            response = self._handle(request)
        if request.token is None and token is not None:
            response.delete_cookie(settings.POTRA_COOKIE)
        elif request.token is not None and (request.token != token or accounts.renew(request.token)):
            response.set_cookie(
                settings.POTRA_COOKIE,
                accounts.secret_of(request.token),
                max_age=accounts.LOGIN_LASTS,
                httponly=True,
                samesite="Lax",
                secure=request.is_secure(),
            )
        return response

    def process_exception(self, request: Visit, error: Exception) -> HttpResponse | None:
        return problems.answer(request, error) if isinstance(error, PotraError) else None


def _time_zone(request: HttpRequest) -> ZoneInfo | None:
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(unquote(request.COOKIES["potra_zone"]))
    return None


def enter(request: Visit, token: Token) -> None:
    if token != request.token:
        request.token = token
        rotate_token(request)


def token_of(request: Visit) -> Token:
    if request.token is None:
        raise Unauthenticated(_("Sign in first."))
    return request.token


def account_of(request: Visit) -> Account:
    return token_of(request).account


def find(request: Visit, model: type[Subject], subject_id: str, *, masters: bool = False) -> tuple[Viewer, Subject]:
    viewer, subject = access.find(account_of(request), model, subject_id)
    if masters:
        viewer.must_be_master()
    return viewer, subject


def origin(request: HttpRequest) -> str:
    return request.build_absolute_uri("/").rstrip("/")
