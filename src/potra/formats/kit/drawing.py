"""Drawing in millimetres from a top left corner, and the kit's few pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

import segno
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from potra.formats.kit.fonts import TextBlock, TextStyle, printable

INK, SOFT, FAINT, SHADE, PALE, WHITE = 0.0, 0.3, 0.6, 0.78, 0.91, 1.0
_CAPITAL = 0.66 / mm  # the height of a capital at one point

Align = Literal["left", "centre", "right"]


@dataclass(frozen=True, slots=True)
class Painter:
    """Draws on a canvas, in millimetres from its own top left corner and at its own scale."""

    canvas: Canvas
    left: float = 0
    top: float = 0
    scale: float = 1

    def at(self, x: float, y: float, scale: float = 1) -> "Painter":
        """Return a painter whose corner is at that point."""
        return Painter(self.canvas, self.left + x * self.scale, self.top + y * self.scale, self.scale * scale)

    def text(self, x: float, y: float, text: str, style: TextStyle, align: Align = "left") -> float:
        """Draw one line with its capitals centred on `y`, and return its width."""
        text = printable(text)
        width = style.width(text)
        x -= {"left": 0, "centre": width / 2, "right": width}[align]
        if text:
            line = self.canvas.beginText(*self._point(x, y + style.size * _CAPITAL / 2))
            line.setFont(style.font, style.size * self.scale)
            line.setFillGray(style.grey)
            line.textLine(text)
            self.canvas.drawText(line)
        return width

    def block(self, x: float, y: float, block: TextBlock, align: Align = "left") -> float:
        """Draw wrapped lines from `y` down, and return the `y` under them."""
        for index, line in enumerate(block.lines):
            self.text(x, y + (index + 0.5) * block.style.leading, line, block.style, align)
        return y + block.height

    def text_in_box(
        self, x: float, y: float, width: float, height: float, text: str, style: TextStyle, align: Align
    ) -> None:
        """Draw text shrunk to fit a box, and centred vertically in it."""
        block = style.fit(text, width, height)
        x += {"left": 0, "centre": width / 2, "right": width}[align]
        self.block(x, y + (height - block.height) / 2, block, align)

    def line(
        self, x: float, y: float, x2: float, y2: float, weight: float = 0.15, grey: float = INK, dash: float = 0
    ) -> None:
        """Draw a line. `dash` is the length of its dashes, or 0 for none."""
        self._ink(weight, grey)
        if dash:
            self.canvas.setDash(dash * mm, dash * mm)
        self.canvas.line(*self._point(x, y), *self._point(x2, y2))
        if dash:
            self.canvas.setDash()

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        fill: float | None = None,
        weight: float = 0.15,
        radius: float = 0,
    ) -> None:
        """Draw a rectangle. `fill` is a grey, and a `weight` of 0 leaves out the outline."""
        self._ink(weight, INK, fill)
        unit = self.scale * mm
        place = (*self._point(x, y + height), width * unit, height * unit)
        if radius:
            self.canvas.roundRect(*place, radius * unit, stroke=bool(weight), fill=fill is not None)
        else:
            self.canvas.rect(*place, stroke=bool(weight), fill=fill is not None)

    def circle(self, x: float, y: float, radius: float, *, fill: float | None = None, weight: float = 0.2) -> None:
        """Draw a circle centred on the point."""
        self._ink(weight, INK, fill)
        self.canvas.circle(*self._point(x, y), radius * self.scale * mm, stroke=bool(weight), fill=fill is not None)

    def shape(self, *outlines: Sequence[Sequence[float]], fill: float = WHITE, weight: float = 0.2) -> None:
        """Draw closed outlines. Two numbers are a corner, and six a Bézier curve."""
        self._ink(weight, INK, fill)
        path = self.canvas.beginPath()
        for start, *steps in outlines:
            path.moveTo(*self._point(*start))
            for step in steps:
                points = [each for at in range(0, len(step), 2) for each in self._point(*step[at : at + 2])]
                (path.lineTo if len(step) == 2 else path.curveTo)(*points)
            path.close()
        self.canvas.drawPath(path, stroke=True, fill=True)

    def sweet(self, x: float, y: float, width: float) -> None:
        """Draw a striped sweet in its wrapper, half as high as it is wide, centred on the point."""
        painter = self.at(x, y, width / 20)
        wings = [
            [(4 * side, 0), (9 * side, -4), (10 * side, -2, 8.4 * side, -1, 9.8 * side, 0),
             (8.4 * side, 1, 10 * side, 2, 9 * side, 4)]
            for side in (-1, 1)
        ]  # fmt: skip
        painter.shape(*wings, fill=SHADE, weight=0.55)
        painter.circle(0, 0, 4.8, fill=WHITE, weight=0.55)
        stripes = [
            [(-1.2 * side, -4.6 * side), (-1.6 * side, -2 * side, -2.4 * side, 0, -4.4 * side, 1.8 * side),
             (-3.2 * side, 3.5 * side), (-0.6 * side, 1.4 * side, 0.6 * side, -1.6 * side, 0.9 * side, -4.7 * side)]
            for side in (-1, 1)
        ]  # fmt: skip
        painter.shape(*stripes, fill=INK, weight=0.1)

    def clover(self, x: float, y: float, width: float) -> None:
        """Draw a four-leaf clover, left white so that it can be crossed out."""
        painter = self.at(x, y, width / 10)
        painter.line(0.5, 1, 1.6, 5.2, 0.6)
        lobes = [(across * 2.2, down * 2.2 - 0.4) for across in (-1, 1) for down in (-1, 1)]
        # Drawn twice, so that only the outer edge is left.
        for radius, fill in ((2.5, INK), (2.0, WHITE)):
            for lobe in lobes:
                painter.circle(*lobe, radius, fill=fill, weight=0)
        painter.circle(0, -0.4, 1.6, fill=WHITE, weight=0)

    def qr(self, x: float, y: float, side: float, content: str) -> None:
        """Draw a QR code. The caller leaves a blank border round it, of about a tenth of its side."""
        # Any mask is valid, and choosing the best means building all eight.
        matrix = segno.make_qr(content, error="m", mask=2).matrix
        module = side / len(matrix) * self.scale * mm
        self.canvas.saveState()
        self.canvas.transform(module, 0, 0, -module, *self._point(x, y))
        self.canvas.setFillGray(INK)
        runs = []
        for row, modules in enumerate(matrix):
            column = 0
            for dark, run in groupby(modules):
                length = len(list(run))
                if dark:
                    runs.append(f"{column} {row} {length} 1 re")
                column += length
        self.canvas.addLiteral(" ".join(runs) + " f")
        self.canvas.restoreState()

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return (self.left + x * self.scale) * mm, A4[1] - (self.top + y * self.scale) * mm

    def _ink(self, weight: float, grey: float, fill: float | None = None) -> None:
        # One instruction in place of four of reportlab's setters, for every line and box of a kit.
        filling = "" if fill is None else f" {fill} g"
        self.canvas.addLiteral(f"{weight * self.scale * mm:.2f} w {grey} G 1 j{filling}")
