"""A result laid out for people, as lines of styled text that a terminal or a forum can each draw in its own way."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from potra.errors import Notice
from potra.wording import explain
from potra.wording.catalogue import gettext as _

# Whatever could move a cursor, start a line, reverse the text around it or fail to encode.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Style(Enum):
    PLAIN = auto()
    STRONG = auto()
    GOOD = auto()
    BAD = auto()
    LUCK = auto()
    DISCARDED = auto()
    ASIDE = auto()


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    style: Style = Style.PLAIN


Line = str | Span | Sequence[str | Span]
Report = Iterable[Line]


def printable(text: str) -> str:
    """One line with no control characters."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "", text)


def spans(line: Line) -> list[Span]:
    """A line as printable spans. Every way of drawing a report starts here, so anyone's text may go into one."""
    parts = [line] if isinstance(line, str | Span) else line
    styled = (Span(part) if isinstance(part, str) else part for part in parts)
    return [Span(printable(span.text), span.style) for span in styled if span.text]


def as_text(report: Report) -> str:
    return "\n".join("".join(span.text for span in spans(line)) for line in report)


def warning_lines(notices: Iterable[Notice]) -> Report:
    for notice in notices:
        yield Span(_("Note: {warning}").format(warning=explain(notice)), Style.ASIDE)
