"""Refusals, errors and warnings, as facts. `potra.wording.explain` puts them into words."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any


class PotraError(Exception):
    """The base class of every error that Potra raises.

    `code` is stable and meant for programs. `reason` and `facts` choose and fill the message, and may get finer.
    """

    code: str

    def __init__(self, reason: str, /, **facts: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts

    def __str__(self) -> str:
        facts = ", ".join(f"{name}={value!r}" for name, value in self.facts.items())
        return f"{self.reason} ({facts})" if facts else self.reason


class Refusal(PotraError):
    """A request that is well formed, but against the rules. The reason is the code, such as `not_enough_luck`."""

    def __init__(self, reason: str, /, **facts: Any) -> None:
        super().__init__(reason, **facts)
        self.code = reason


class BadInput(PotraError, ValueError):
    """Input that is malformed, whatever the rules would say."""

    code = "bad_input"


class BadFaces(BadInput):
    """Faces from a real table that do not fit the throw."""

    code = "bad_faces"


class TooLarge(BadInput):
    """Input that is past one of the stated limits."""

    code = "too_large"


@dataclass(frozen=True)
class Notice:
    """A warning: something to tell the user that is no reason to refuse."""

    reason: str
    facts: Mapping[str, Any] = field(default_factory=dict, hash=False)


@contextmanager
def adding_facts(**facts: object) -> Iterator[None]:
    """Add `facts`, such as the `line`, to any `PotraError` raised in the block that does not have them yet."""
    try:
        yield
    except PotraError as error:
        for name, value in facts.items():
            error.facts.setdefault(name, value)
        raise
