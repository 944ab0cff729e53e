"""The reader's language, and gettext in it. The web table shares this one catalogue through Django."""

import gettext as _gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("es", "en")
LOCALE_FOLDER = Path(__file__).parent.parent / "locale"

_current = ContextVar("potra_language", default="en")


@contextmanager
def language(code: str) -> Iterator[None]:
    """Use the language `code`, `es` or `en`, inside the block. Other threads and tasks are not affected."""
    if code not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {code!r}")
    token = _current.set(code)
    try:
        yield
    finally:
        _current.reset(token)


def current_language() -> str:
    """Return the code of the language in use."""
    return _current.get()


@cache
def _translations(code: str) -> _gettext.NullTranslations:
    if code == "en":
        return _gettext.NullTranslations()
    with (LOCALE_FOLDER / code / "LC_MESSAGES" / "django.mo").open("rb") as compiled:
        return _gettext.GNUTranslations(compiled)


def gettext(message: str) -> str:
    """Return `message` in the current language."""
    return _translations(_current.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """Return the singular or the plural for `count`, in the current language."""
    return _translations(_current.get()).ngettext(singular, plural, abs(count))


def pgettext(context: str, message: str) -> str:
    """Return `message` in the current language, as it is translated in `context`."""
    return _translations(_current.get()).pgettext(context, message)


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogue where it is written, to be translated where it is shown."""
    return message
