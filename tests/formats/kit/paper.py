"""Reading a PDF back as someone with scissors would: by piece, with PDFium and ZXing."""

from itertools import pairwise
from typing import NamedTuple

import pypdfium2
import zxingcpp

MM = 72 / 25.4


class Mark(NamedTuple):
    """Something drawn, in millimetres from the top left of the page. `text` is None for a line or a shape."""

    left: float
    top: float
    right: float
    bottom: float
    text: str | None = None

    def holds(self, other, margin=0):
        return (
            self.left + margin <= other.left
            and other.right <= self.right - margin
            and self.top + margin <= other.top
            and other.bottom <= self.bottom - margin
        )

    def touches(self, other, slack=0):
        across = min(self.right, other.right) - max(self.left, other.left)
        return min(across, min(self.bottom, other.bottom) - max(self.top, other.top)) > slack


class Piece(NamedTuple):
    page: pypdfium2.PdfPage
    edge: Mark
    marks: list[Mark]

    @property
    def texts(self):
        return [each.text for each in self.marks if each.text is not None]

    @property
    def text(self):
        return " ".join(self.texts)

    def after(self, text, count):
        start = self.texts.index(text) + 1
        return self.texts[start : start + count]

    def scan(self):
        """The QR codes on it, at 200 dots an inch."""
        left, top, right, bottom, _ = self.edge
        crop = [each * MM for each in (left, 297 - bottom, 210 - right, top)]
        image = self.page.render(scale=200 / 72, crop=crop, grayscale=True).to_pil()
        return [each.text for each in zxingcpp.read_barcodes(image, formats=zxingcpp.BarcodeFormat.QRCode)]


def pieces(pdf):
    """What is left after cutting along the ticks in the margins. A page with none is one piece."""
    found = []
    for page in pypdfium2.PdfDocument(pdf):
        marks = _marks(page)
        lines = [each for each in marks if each.text is None]
        xs = sorted((each.left + each.right) / 2 for each in lines if each.top > 286.5)
        ys = sorted((each.top + each.bottom) / 2 for each in lines if each.right < 9.5)
        if not xs:
            found.append(Piece(page, Mark(5, 5, 205, 292), marks))
            continue
        cuts = [each for each in lines if each.right - each.left > 189 or each.bottom - each.top > 274]
        for top, bottom in pairwise(ys):
            for left, right in pairwise(xs):
                edge = Mark(left, top, right, bottom)
                if inside := [each for each in marks if each not in cuts and edge.touches(each)]:
                    found.append(Piece(page, edge, inside))
    return found


def _marks(page):
    words = page.get_textpage()
    marks = []
    for each in page.get_objects(textpage=words):
        left, bottom, right, top = (value / MM for value in each.get_bounds())
        text = each.extract().strip() if isinstance(each, pypdfium2.PdfTextObj) else None
        marks.append(Mark(left, 297 - top, right, 297 - bottom, text))
    return marks
