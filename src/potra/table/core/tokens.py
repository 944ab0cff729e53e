"""Codes and tokens, derived from the server's key and a row's random id. None of them is stored."""

import base64
import hmac

from django.utils.crypto import salted_hmac

from potra.table.models.base import ID_LENGTH

# Crockford's alphabet has no letters that a printed card could confuse.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011", "- ")
CODE_LENGTH = 12


def _mac(purpose: str, value: str) -> bytes:
    return salted_hmac(f"potra.{purpose}", value.encode("utf-8", "surrogatepass"), algorithm="sha256").digest()


def fingerprint(purpose: str, value: str) -> str:
    """Return a hash to look `value` up by, useless to whoever reads the database without the key."""
    return _mac(purpose, value).hex()


def token_for(purpose: str, row_id: str) -> str:
    """Return the secret token that stands for a row."""
    return row_id + base64.b32encode(_mac(purpose, row_id)[:20]).decode().lower()


def row_of(purpose: str, token: str) -> str | None:
    """Return the id of the row that a token stands for, or None if it is not genuine."""
    row_id = token[:ID_LENGTH]
    return row_id if token.isascii() and hmac.compare_digest(token, token_for(purpose, row_id)) else None


def code_for(purpose: str, row_id: str, length: int = CODE_LENGTH) -> str:
    """Return a row's code, short enough to type. It never changes, so a reprinted card keeps it."""
    letters = "".join(_ALPHABET[byte % 32] for byte in _mac(purpose, row_id)[:length])
    return "-".join(letters[start : start + 4] for start in range(0, length, 4))


def code_fingerprint(purpose: str, code: str) -> str:
    """Return the fingerprint of a code, however it was typed."""
    return fingerprint(f"{purpose}.finder", code.strip().upper().translate(_MISREAD))
