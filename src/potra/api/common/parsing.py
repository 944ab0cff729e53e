"""Reading a JSON body, and refusing one that would cost too much to check."""

import json
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from potra.errors import PotraError
from potra.table.core.errors import too_large

# Each wrong value costs a kilobyte to describe. The longest real list has a count for each row of a roster.
MAX_ITEMS = 5_000
MAX_VALUES = 30_000


def too_much_sent(limit: int) -> PotraError:
    """Return the error for a body of more than `limit` bytes."""
    return too_large(_("That is too much to send at once: the limit is %(size)d MB.") % {"size": limit >> 20})


def json_object(request: HttpRequest) -> dict[str, Any]:
    """Return the request's body, which must be a JSON object of a bounded size."""
    # Under another content type, the front took it for a file and let more through.
    if int(request.META.get("CONTENT_LENGTH") or 0) > settings.POTRA_MAX_BODY:
        raise too_much_sent(settings.POTRA_MAX_BODY)
    body = json.loads(request.body)
    if not isinstance(body, dict):
        raise TypeError(json.dumps(body)[:40])
    _must_be_few(body)
    json.dumps(body, ensure_ascii=False).encode()  # half a surrogate pair is valid JSON, but not text
    return body


def _must_be_few(body: dict[str, Any]) -> None:
    values: list[Any] = [body]
    for value in values:
        if isinstance(value, dict | list):
            if len(value) > MAX_ITEMS or len(values) + len(value) > MAX_VALUES:
                message = _("A body can have %(items)d items in one list or object, and %(values)d values in all.")
                raise too_large(message % {"items": MAX_ITEMS, "values": MAX_VALUES})
            values.extend(value.values() if isinstance(value, dict) else value)
