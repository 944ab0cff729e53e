"""What the table refuses, beyond the rules."""

from django.utils.translation import gettext as _

from potra.errors import BadInput, PotraError, Refusal, TooLarge


class _Worded(PotraError):
    def __init__(self, message: str) -> None:
        super().__init__(self.code, message=message)


class Unauthenticated(_Worded):
    """The caller has not signed in."""

    code = "unauthenticated"


class Forbidden(_Worded):
    """The caller may see it, but not do that to it."""

    code = "forbidden"


class NotFound(_Worded):
    """It is missing, or not for the caller to see: the two must look alike."""

    code = "not_found"

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("That does not exist, or it is not for you to see."))


class AlreadyResolved(_Worded):
    """The request has been settled already."""

    code = "already_resolved"

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("That has already been settled. Nothing more was spent."))


class KeyReused(_Worded):
    """An idempotency key came again with other values."""

    code = "key_reused"


class RateLimited(_Worded):
    """The caller has tried too often."""

    code = "rate_limited"


class Unavailable(_Worded):
    """The disk is full or the database is down."""

    code = "unavailable"


class ServerError(_Worded):
    """The server itself failed."""

    code = "server_error"


def bad_input(message: str) -> BadInput:
    """Return a BadInput with a message that is already worded."""
    return BadInput("bad_input", message=message)


def too_large(message: str) -> TooLarge:
    """Return a TooLarge with a message that is already worded."""
    return TooLarge("too_large", message=message)


_STATUS = {
    "unauthenticated": 401,
    "forbidden": 403,
    "not_found": 404,
    "already_resolved": 409,
    "too_large": 413,
    "rate_limited": 429,
    "server_error": 500,
    "unavailable": 503,
}


def status_of(error: PotraError) -> int:
    """Return the HTTP status that pages and API both answer an error with."""
    return 409 if isinstance(error, Refusal) else _STATUS.get(error.code, 422)
