"""What every answer gets, page or JSON."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from potra import wording
from potra.api import problems as api_problems
from potra.table.problems import too_large
from potra.web import problems as web_problems

Handler = Callable[[HttpRequest], HttpResponse]

BODY_REFUSED = "potra.body_refused"
POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def in_the_readers_language(handle: Handler) -> Handler:
    """The library's wording follows the language that Django chose."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with wording.language(get_language()):
            return handle(request)

    return middleware


def guarded(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # The front did not read the body, and leaves it to us to say so in the reader's language.
        if limit := request.META.get("asgi.scope", {}).get(BODY_REFUSED):
            error = too_large(_("That is too much to send at once: the limit is %(size)d MB.") % {"size": limit >> 20})
            answer = api_problems.answer if request.path.startswith("/api/") else web_problems.answer
            response = answer(request, error)
        else:
            response = handle(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
