"""Chances drawn in text."""

import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction

from potra.fanhunter import DIFFICULTIES
from potra.formats.reports import Report, Span, Style, spans
from potra.wording.catalogue import gettext as _
from potra.wording.odds import percent

BAR_WIDTH = 25
_LIKELY, _UNLIKELY = Fraction(3, 4), Fraction(1, 4)


def bars(chances: Iterable[tuple[str, Fraction]], marked: int | None = None) -> Report:
    """Yield a line for each label and chance. The bar comes first, so that bars line up in a forum's font too."""
    full, empty = "█░" if _can_print("█░") else "#."
    for index, (label, chance) in enumerate(chances):
        # As with the figure, only the impossible is empty and only the certain is full.
        filled = min(max(round(chance * BAR_WIDTH), int(chance > 0)), BAR_WIDTH - (chance < 1))
        style = Style.GOOD if index == marked else Style.PLAIN
        yield Span(f"{full * filled}{empty * (BAR_WIDTH - filled)} {percent(chance):>7}  {label}", style)


def table_report(rows: Sequence[Sequence[Fraction]], *, in_columns: bool) -> Report:
    """Yield a row for each level from 1. Forums keep no columns, so there each chance names its difficulty."""
    if not in_columns:
        for level, row in enumerate(rows, 1):
            cells = (f"{name} {percent(chance)}" for name, chance in zip(DIFFICULTIES, row, strict=True))
            yield [Span(f"{_('Level')} {level}:", Style.STRONG), " ", " · ".join(cells)]
        return
    yield Span(" " * 5 + "".join(f"{name:>12}" for name in DIFFICULTIES), Style.STRONG)
    yield Span(f"{_('Level'):>5}" + "".join(f"{number:>12}" for number in DIFFICULTIES.values()), Style.STRONG)
    for level, row in enumerate(rows, 1):
        yield [f"{level:>5}", *(Span(f"{percent(chance):>12}", _style_for(chance)) for chance in row)]


def with_plain_spaces(report: Report) -> Report:
    """Return the report without no-break spaces, which Spanish puts before % and some consoles lack."""
    return [[Span(span.text.replace("\u00a0", " "), span.style) for span in spans(line)] for line in report]


def _style_for(chance: Fraction) -> Style:
    return Style.GOOD if chance >= _LIKELY else Style.BAD if chance < _UNLIKELY else Style.PLAIN


def _can_print(text: str) -> bool:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "ignore").decode(encoding) == text
