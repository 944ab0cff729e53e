"""Middleware for every response, page or JSON."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from potra import wording
from potra.api.common import errors as api_errors
from potra.api.common.parsing import too_much_sent
from potra.errors import PotraError
from potra.server import visitors
from potra.table.core.errors import Forbidden, NotFound
from potra.web.common import errors as web_errors

Handler = Callable[[HttpRequest], HttpResponse]

BODY_REFUSED = "potra.body_refused"
POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def activate_wording_language(handle: Handler) -> Handler:
    """Return middleware that makes the library's wording follow the language that Django chose."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with wording.language(get_language()):
            return handle(request)

    return middleware


def refuse(request: HttpRequest, error: PotraError) -> HttpResponse:
    """Return an error's response: JSON for the API, and otherwise a page."""
    return (api_errors.error_response if request.path.startswith("/api/") else web_errors.error_response)(
        request, error
    )


def guard_requests(handle: Handler) -> Handler:
    """Return middleware that refuses oversized or malformed requests, and adds the security and cache headers."""

    def middleware(request: HttpRequest) -> HttpResponse:
        visitors.note(request)
        # The front did not read the body, and leaves it to us to say so in the reader's language.
        if limit := request.META.get("asgi.scope", {}).get(BODY_REFUSED):
            response = refuse(request, too_much_sent(limit))
        elif "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            # No id or word holds one, and PostgreSQL fails on being asked.
            response = refuse(request, NotFound())
        elif settings.POTRA_ACCESS and not settings.POTRA_URL and visitors.came_through_a_proxy(request):
            # The host has closed the public address, and may have left the tunnel on.
            response = refuse(request, Forbidden(_("The host has closed this address.")))
        else:
            response = handle(request)
        if response.status_code == 405 and request.path.startswith("/api/"):
            response = api_errors.wrong_method(request, response["Allow"])
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        # Safari would drop a secure cookie at the host's own address, and lock them out.
        if settings.POTRA_HTTPS and response.cookies and not visitors.is_on_this_computer(request):
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware
