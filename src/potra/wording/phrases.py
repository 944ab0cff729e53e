"""Helpers for building messages: lists, excerpts, suggestions and limits."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from potra.names import fold
from potra.wording.catalogue import current_language
from potra.wording.catalogue import gettext as _

Facts = Mapping[str, Any]
Reasons = Mapping[str, str | Callable[[Facts], str]]


def join_names(names: Iterable[str]) -> str:
    """Join names as `A, B and C`, in the current language."""
    *first, last = list(names) or [""]
    if not first:
        return last
    conjunction = "and"
    if current_language() == "es":
        sound = fold(last).removeprefix("h")
        conjunction = "e" if sound.startswith("i") and not sound.startswith(("ia", "ie", "io")) else "y"
    return f"{', '.join(first)} {conjunction} {last}"


def suggestion(hint: str | None) -> str:
    """Return “Did you mean…?” to append to a sentence, or nothing if there is no `hint`."""
    return " " + _("Did you mean “{hint}”?").format(hint=hint) if hint else ""


def excerpt(text: object, length: int = 60) -> str:
    """Return `text` cut to `length` characters, with an ellipsis if it was longer."""
    whole = str(text)
    return whole if len(whole) <= length else whole[: length - 1] + "…"


def with_thousands(number: int) -> str:
    """Return `number` with the current language's thousands separator."""
    return f"{number:,}".replace(",", "." if current_language() == "es" else ",")


def with_limit(message: str) -> Callable[[Facts], str]:
    """Return the wording of a reason whose `message` has a `{limit}`, which gets thousands separators."""
    return lambda facts: _(message).format_map({**facts, "limit": with_thousands(facts["limit"])})


def with_excerpts(message: str) -> Callable[[Facts], str]:
    """Return the wording of a reason whose `message` quotes what someone typed, which is cut short if long."""
    return lambda facts: _(message).format_map({name: excerpt(value) for name, value in facts.items()})
