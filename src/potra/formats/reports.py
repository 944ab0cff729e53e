"""Reports: results as lines of styled text, which a terminal and a forum each draw in their own way."""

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
    """What a span means, which decides how it is drawn."""

    PLAIN = auto()
    STRONG = auto()
    GOOD = auto()
    BAD = auto()
    LUCK = auto()
    DISCARDED = auto()
    ASIDE = auto()


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text in one style."""

    text: str
    style: Style = Style.PLAIN


Line = str | Span | Sequence[str | Span]
Report = Iterable[Line]


def printable(text: str) -> str:
    """Return `text` on one line, with no control characters."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "", text)


def spans(line: Line) -> list[Span]:
    """Return a line as printable spans. Every way of drawing a report starts here, so anyone's text may go in one."""
    parts = [line] if isinstance(line, str | Span) else line
    styled = (Span(part) if isinstance(part, str) else part for part in parts)
    return [Span(printable(span.text), span.style) for span in styled if span.text]


def as_text(report: Report) -> str:
    """Return a report as plain text."""
    return "\n".join("".join(span.text for span in spans(line)) for line in report)


def warning_lines(notices: Iterable[Notice]) -> Report:
    """Yield a line of a report for each notice."""
    for notice in notices:
        yield Span(_("Note: {warning}").format(warning=explain(notice)), Style.ASIDE)
