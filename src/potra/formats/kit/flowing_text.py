"""Text that runs over as many pages or columns as it needs, and is never shrunk or cut."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from potra.formats.kit.drawing import FAINT, SOFT, Painter
from potra.formats.kit.fonts import TextStyle

_ASIDE = TextStyle(8, grey=SOFT)
_WIDEST_ASIDE = 43


class Line(NamedTuple):
    """One line, with the `gap` above it. A `heading` stays with the next line, and may have an aside and a rule."""

    text: str
    style: TextStyle
    gap: float = 0
    heading: bool = False
    aside: str = ""
    ruled: bool = False

    @property
    def height(self) -> float:
        """Return the room that it takes, without the gap."""
        return self.style.leading + (2 if self.ruled else 0)


def heading(
    text: str, style: TextStyle, width: float, gap: float, *, aside: str = "", ruled: bool = False
) -> Iterator[Line]:
    """Yield the lines of a heading. `aside` goes in small print on the right of the last."""
    aside = _ASIDE.shorten(aside, _WIDEST_ASIDE)
    lines = style.wrap(text, width - _ASIDE.width(aside) - 2)
    for index, line in enumerate(lines, 1):
        is_last = index == len(lines)
        yield Line(line, style, gap if index == 1 else 0, True, aside if is_last else "", ruled and is_last)


def paragraphs(text: str, style: TextStyle, width: float) -> Iterator[Line]:
    """Yield the lines of a text. A line break starts a paragraph, and an empty line sets it further apart."""
    gap = 0.0
    for paragraph in text.splitlines():
        lines = style.wrap(paragraph, width)
        for line in lines:
            yield Line(line, style, gap)
            gap = 0
        gap = style.leading * (0.2 if lines else 0.65)


def fill(lines: Iterable[Line], height: float, *, first: float | None = None) -> list[list[Line]]:
    """Share the lines out among columns of that `height`. The `first` may have less room."""
    columns: list[list[Line]] = [[]]
    room = height if first is None else first
    for line in lines:
        column = columns[-1]
        if column and line.gap + line.height > room:
            kept = len(column)
            while kept and column[kept - 1].heading:
                kept -= 1
            # Headings go along with what follows them, unless they are too many to leave it room.
            kept = kept if kept and len(column) - kept < 8 else len(column)
            columns[-1], column = column[:kept], column[kept:]
            columns.append(column)
            room = height - sum(each.gap + each.height for each in column)
        room -= line.height + (line.gap if column else 0)
        column.append(line)
    return columns


def draw(painter: Painter, column: Sequence[Line], width: float) -> float:
    """Draw a column of lines from the painter's corner down, and return the `y` under them."""
    y = -column[0].gap if column else 0
    for line in column:
        y += line.gap
        painter.text(0, y + line.style.leading / 2, line.text, line.style)
        if line.aside:
            painter.text(width, y + line.style.leading * 0.6, line.aside, _ASIDE, "right")
        y += line.height
        if line.ruled:
            painter.line(0, y - 1.5, width, y - 1.5, 0.2, FAINT)
    return y
