"""The document: A4 pages, whole or ruled into pieces to cut out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from io import BytesIO

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from potra.formats.kit.drawing import FAINT, SOFT, Painter
from potra.formats.kit.fonts import BLACK, FONT_LOCK, REGULAR, TextStyle, load_fonts, printable
from potra.wording.catalogue import current_language
from potra.wording.catalogue import gettext as _

# The part of a page that is printed on. Home printers lose up to 6 mm at each edge.
LEFT, TOP, WIDTH, HEIGHT = 10.0, 11.0, 190.0, 275.0

Drawing = Callable[[Painter], None]


@dataclass(frozen=True, slots=True)
class Grid:
    """A page's division into pieces. They share their edges, so that every cut runs right across the page."""

    columns: int
    rows: int

    @property
    def width(self) -> float:
        """Return the width of one piece."""
        return WIDTH / self.columns

    @property
    def height(self) -> float:
        """Return the height of one piece."""
        return HEIGHT / self.rows

    @property
    def places(self) -> int:
        """Return how many pieces fit on a page."""
        return self.columns * self.rows


class Document:
    """A PDF being drawn, page by page."""

    def __init__(self, title: str) -> None:
        load_fonts()
        self.title = title
        self.pages = 0
        self._file = BytesIO()
        # Without an initial font, the file would name Helvetica and not embed it. The stubs mistype that argument.
        self._canvas = Canvas(self._file, A4, initialFontName=REGULAR, invariant=True, lang=current_language())  # type: ignore[arg-type]
        self._canvas.setTitle(printable(title))
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Potra")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._part = ""
        self._reusables = 0

    def page(self, part: str = "", advice: str = "") -> Painter:
        """Start a page of `part`, named in the margin and the bookmarks, and return a painter at its corner."""
        if self.pages:
            self._canvas.showPage()
        self.pages += 1
        painter = Painter(self._canvas, LEFT, TOP)
        if part != self._part:
            self._part = part
            self._canvas.bookmarkPage(str(self.pages))
            self._canvas.addOutlineEntry(part, str(self.pages))
        if part:
            small = TextStyle(7, grey=SOFT)
            painter.text(2, -2.8, f"{self.pages} · {part}", small)
            painter.text(WIDTH - 2, -2.8, advice, small, "right")
        return painter

    def headed_page(self, part: str, advice: str = "") -> Painter:
        """Start a page that is used whole, with `part` as its heading. The first 15 mm are taken."""
        painter = self.page(part, advice)
        painter.sweet(8, 6, 15)
        taken = 19 + painter.text(19, 6, part, TextStyle(20, BLACK)) + 8
        painter.text_in_box(taken, 1, WIDTH - taken, 10, self.title, TextStyle(11, grey=SOFT), "right")
        painter.line(0, 12.5, WIDTH, 12.5, 0.6)
        return painter

    def start_sheet(self) -> None:
        """Add a blank page if the next would otherwise be printed on the back of the last."""
        if self.pages % 2:
            self.page(self._part, _("Left blank, so that what follows starts on a sheet of its own"))

    def reusable(self, drawing: Drawing) -> Drawing:
        """Return a whole page's `drawing` in a form that the file holds once, however many pages show it."""
        self._reusables += 1
        name = f"page{self._reusables}"
        self._canvas.beginForm(name)
        drawing(Painter(self._canvas, LEFT, TOP))
        self._canvas.endForm()
        return lambda _painter: self._canvas.doForm(name)

    def pieces(self, part: str, advice: str, grid: Grid, drawings: Iterable[Drawing]) -> None:
        """Draw each of `drawings` on a piece of `grid`. No page holds pieces of two parts."""
        for index, drawing in enumerate(drawings):
            row, column = divmod(index % grid.places, grid.columns)
            if not row and not column:
                painter = self.page(part, advice)
                _cut_marks(painter, grid)
            drawing(painter.at(column * grid.width, row * grid.height))

    def finish(self) -> bytes:
        """Close the document, and return the PDF's bytes."""
        with FONT_LOCK:
            self._canvas.save()
        return self._file.getvalue()


def _cut_marks(painter: Painter, grid: Grid) -> None:
    """Draw ticks in the margins for a guillotine, joined by faint dashes for scissors."""
    for x in (column * grid.width for column in range(grid.columns + 1)):
        painter.line(x, 0, x, HEIGHT, 0.1, FAINT, dash=1)
        painter.line(x, -5, x, -1, 0.2)
        painter.line(x, HEIGHT + 1, x, HEIGHT + 5, 0.2)
    for y in (row * grid.height for row in range(grid.rows + 1)):
        painter.line(0, y, WIDTH, y, 0.1, FAINT, dash=1)
        painter.line(-5, y, -1, y, 0.2)
        painter.line(WIDTH + 1, y, WIDTH + 5, y, 0.2)
