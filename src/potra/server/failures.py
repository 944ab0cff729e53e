"""When the server itself fails: what the visitor is told, and what the host's log gets."""

import copy
import logging
import sys
from typing import Any

from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _


def _is_storage_error(error: BaseException | None) -> bool:
    # A bare DatabaseError is SQLite's word for a damaged file.
    return isinstance(error, OperationalError | InterfaceError) or type(error) in (DatabaseError, OSError)


def crashed(request: HttpRequest) -> HttpResponse:
    """Return the response to an unhandled exception: 503 if the disk or the database failed, or else 500."""
    from potra.server.middleware import refuse
    from potra.table.core.errors import ServerError, Unavailable

    # The page is rendered as for someone signed out, so that it asks nothing of the database.
    anonymous: Any = copy.copy(request)
    anonymous.token = None
    if _is_storage_error(sys.exception()):
        message = _(
            "The server cannot use its data just now: its disk may be full, or its database down. "
            "Tell the host, and send this again later: it will not count twice."
        )
        return refuse(anonymous, Unavailable(message))
    return refuse(
        anonymous, ServerError(_("Something broke on the server. Try again, and tell the host if it goes on."))
    )


class RedactingFilter(logging.Filter):
    """Logs a failed request by its route, since its path may be an invitation, and a storage error in one line."""

    def filter(self, record: logging.LogRecord) -> bool:
        if request := getattr(record, "request", None):
            match = getattr(request, "resolver_match", None)
            record.msg, record.args = "%s /%s failed", (request.method, match.route if match else "…")
        if record.exc_info and _is_storage_error(error := record.exc_info[1]):
            why = str(error).strip().partition("\n")[0]
            record.msg = f"{record.getMessage()}. Is the disk full, or the database down? {why}"
            record.args, record.exc_info = None, None
        return True
