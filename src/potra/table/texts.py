"""What people type, made fit to store."""

import re
import unicodedata

from django.utils.translation import gettext as _

from potra.limits import short
from potra.names import fold
from potra.table.problems import bad_input, too_large

MAX_POST = 50_000
MAX_REASON = 500

# Control characters, and the halves of characters that JSON can carry but no database stores.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def prose(text: str, limit: int = MAX_POST) -> str:
    """Text with its line breaks kept."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > limit:
        raise too_large(
            _("That text has %(length)d characters, and the most allowed is %(limit)d.")
            % {"length": len(text), "limit": limit}
        )
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).rstrip().lstrip("\n")


def line(text: str, limit: int = MAX_REASON) -> str:
    return " ".join(prose(text, limit).split())


def name(text: str) -> str:
    cleaned = short(line(short(text)))
    if not fold(cleaned):
        raise bad_input(_("A name is needed: it cannot be blank."))
    return cleaned
