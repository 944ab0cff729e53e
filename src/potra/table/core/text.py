"""Cleaning what people type before it is stored."""

import re
import unicodedata

from django.utils.translation import gettext as _

from potra.formats import posts
from potra.limits import MAX_ACCENTS, check_name_length
from potra.names import fold, without_piled_accents
from potra.table.core.errors import bad_input, too_large

MAX_POST = 50_000
MAX_REASON = 500

# Control characters, and the halves of characters that JSON can carry but no database stores.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def clean_prose(text: str, limit: int = MAX_POST) -> str:
    """Return the text normalised, with its line breaks. What is too long, or would be slow to draw, is refused."""
    text = _UNPRINTABLE.sub("", within(text.replace("\r\n", "\n").replace("\r", "\n"), limit))
    if without_piled_accents(text) != text:
        raise too_large(_("That text has more than %(limit)d accents piled on one letter.") % {"limit": MAX_ACCENTS})
    # A few characters become two or three when they are normalised.
    text = within(unicodedata.normalize("NFC", text).rstrip().lstrip("\n"), limit)
    if posts.has_too_much_markup(text):
        raise too_large(
            _("That text has more than %(limit)d lines and formatting marks, such as * and [b]. Split it in two.")
            % {"limit": posts.MAX_MARKUP}
        )
    return text


def within(text: str, limit: int) -> str:
    """Return the text, or refuse it if it is longer than the limit."""
    if len(text) > limit:
        raise too_large(
            _("That text has %(length)d characters, and the most allowed is %(limit)d.")
            % {"length": len(text), "limit": limit}
        )
    return text


def clean_line(text: str, limit: int = MAX_REASON) -> str:
    """Return the text cleaned, on one line."""
    return " ".join(clean_prose(text, limit).split())


def clean_name(text: str) -> str:
    """Return a name cleaned. One that is blank or too long is refused."""
    cleaned = check_name_length(clean_line(check_name_length(text)))
    if not fold(cleaned):
        raise bad_input(_("A name is needed: it cannot be blank."))
    return cleaned
