"""Whole numbers as people type them."""

import re

from potra.errors import BadInput
from potra.limits import MAX_NUMBER, check_whole

_WHOLE = re.compile(r"([-+−]?)([0-9]+)")


def read_whole(text: str, what: str, least: int | None = None) -> int:
    """Return the number in `text`, within the limits. `what` names it in the error."""
    found = _WHOLE.fullmatch(text.strip())
    if not found:
        raise BadInput("not_whole", what=what, value=text)
    # One digit more than the limit has is enough to be refused, and Python will not convert thousands.
    size = int(found[2].lstrip("0")[: len(str(MAX_NUMBER)) + 1] or 0)
    return check_whole(size if found[1] in ("", "+") else -size, what, least)
