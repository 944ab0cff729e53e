"""Limits on the fields of multipart forms, whose bodies may be large because they can bring files."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext as _

from potra.api.common.parsing import too_much_sent
from potra.server.middleware import Handler, refuse
from potra.table.core.errors import too_large

# Django takes up to a millisecond to read one. A roster's preview has the most, with one for each column.
MAX_PARTS = 1_000
PARTS = "potra.parts"
# The whole roster, which its preview sends back and which has limits of its own.
_MAY_BE_LONG = {"grid"}


class PartCounter:
    """Counts the parts of a multipart body as it arrives, without parsing them."""

    def __init__(self, content_type: bytes) -> None:
        self.count = 0
        self._tail = self._boundary = b""
        if content_type.lower().startswith(b"multipart/"):
            with suppress(LookupError, ValueError):  # Django refuses a body with no boundary
                self._boundary = b"--" + parse_header_parameters(content_type.decode("latin-1"))[1]["boundary"].encode()

    def add(self, chunk: bytes) -> None:
        """Count the boundaries in the body's next chunk."""
        if self._boundary:
            data = self._tail + chunk
            self.count += data.count(self._boundary)
            self._tail = data[1 - len(self._boundary) :]


def limit_forms(handle: Handler) -> Handler:
    """Return middleware that refuses a multipart form with too many fields or too much text."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.META.get("asgi.scope", {}).get(PARTS, 0) > MAX_PARTS:
            return refuse(request, too_large(_("That form has more than %(most)d fields.") % {"most": MAX_PARTS}))
        if request.content_type == "multipart/form-data" and _text_length(request) > settings.POTRA_MAX_BODY:
            return refuse(request, too_much_sent(settings.POTRA_MAX_BODY))
        return handle(request)

    return middleware


def _text_length(request: HttpRequest) -> int:
    if request.path.startswith("/api/"):
        return 0  # it reads no forms, and parsing one would use the body up
    return sum(len(value) for name, values in request.POST.lists() if name not in _MAY_BE_LONG for value in values)
