"""The kit's fonts: what they can print, and how much room that takes. Sizes are in points, and room in millimetres."""

import threading
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files

from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from potra.names import without_piled_accents

REGULAR, BOLD, BLACK = (f"SourceSansPro-{weight}" for weight in ("Regular", "Bold", "Black"))
GAP = "_"  # stands for a letter that the font lacks, and leaves room to write it in

# reportlab shares a font between documents, and seeks in its file while it embeds it.
FONT_LOCK = threading.Lock()


@cache
def _widths() -> dict[str, dict[str, float]]:
    """Load the fonts, and return each letter's width at one point."""
    found = {}
    with FONT_LOCK:
        for name in (REGULAR, BOLD, BLACK):
            font = TTFont(name, str(files("font_source_sans_pro") / "files" / f"{name}.ttf"))
            pdfmetrics.registerFont(font)  # which keeps the first, if two threads get here
            widths = font.face.charWidths
            found[name] = {chr(code): width / 1000 / mm for code, width in widths.items() if code >= ord(" ")}
    return found


def load_fonts() -> None:
    """Register the fonts with reportlab, once."""
    _widths()


@lru_cache(maxsize=4096)
def _substitute(letter: str) -> str:
    """Return `letter` if the font has it, or else its nearest plain letter or a `GAP`."""
    known = _widths()[REGULAR]
    if letter.isspace():
        return " "
    if unicodedata.category(letter) in ("Cc", "Cf", "Mn", "Me"):
        return ""
    if letter in known:
        return letter
    plain = "".join(each for each in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(each))
    return plain if plain and all(each in known for each in plain) else GAP


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", without_piled_accents(text))


def printable(text: str) -> str:
    """Return `text` on one line, in letters that the font has."""
    if not (text.isascii() and text.isprintable()):
        text = "".join(map(_substitute, _composed(text)))
    return " ".join(text.split())


def missing_letters(text: str) -> list[str]:
    """Return the letters of `text` that will not print as they are. Those that show nothing anyway do not count."""
    return [
        letter
        for letter in dict.fromkeys(_composed(text))
        if letter.isprintable() and _substitute(letter) != letter and "VARIATION" not in unicodedata.name(letter, "")
    ]


@dataclass(frozen=True, slots=True)
class TextStyle:
    """A font, a size and a grey from 0 (black) to 1."""

    size: float
    font: str = REGULAR
    grey: float = 0

    @property
    def leading(self) -> float:
        """Return the height of a line."""
        return self.size * 1.2 / mm

    def width(self, text: str) -> float:
        """Return the width of `text`, which must have been through `printable`."""
        return sum(map(_widths()[self.font].__getitem__, text)) * self.size

    def wrap(self, text: str, width: float) -> list[str]:
        """Return `text` as lines no wider than `width`. A word is broken only if it is wider by itself."""
        lines: list[str] = []
        for word in printable(text).split():
            if lines and self.width(joined := f"{lines[-1]} {word}") <= width:
                lines[-1] = joined
                continue
            lines.append("")
            used = 0.0
            for letter in word:
                used += self.width(letter)
                if used > width and lines[-1]:
                    lines.append("")
                    used = self.width(letter)
                lines[-1] += letter
        return lines

    def shorten(self, text: str, width: float) -> str:
        """Return `text`, or as much as fits with an ellipsis."""
        text = printable(text)
        if self.width(text) <= width:
            return text
        room = width - self.width("…")
        for end, letter in enumerate(text):
            room -= self.width(letter)
            if room < 0:
                return text[:end].rstrip() + "…"
        return text

    def fit(self, text: str, width: float, height: float, least: float = 5.5) -> "TextBlock":
        """Return `text` as large as a box allows, down to size `least`. Each line break in it starts a new line."""
        paragraphs = [printable(each) for each in text.splitlines()]
        longest = max((self.width(word) for each in paragraphs for word in each.split()), default=0)
        # Shrink a little sooner than break a word, but not without end.
        unbroken = self.size * width / longest * 0.999 if longest > width else self.size
        style = replace(self, size=max(unbroken, self.size * 0.4, min(least, self.size)))
        while True:
            lines = [line for each in paragraphs for line in style.wrap(each, width)]
            room = max(int(height / style.leading), 1)
            if len(lines) <= room and (style.leading <= height or style.size <= least):
                return TextBlock(style, tuple(lines))
            if style.size <= least:
                last = style.shorten(lines[room - 1] + " …", width)
                return TextBlock(style, (*lines[: room - 1], last), cut=True)
            style = replace(style, size=max(style.size * 0.92, least))

    def block(self, text: str, width: float) -> "TextBlock":
        """Return `text` wrapped to `width`, at this size however high that makes it."""
        return TextBlock(self, tuple(self.wrap(text, width)))


@dataclass(frozen=True, slots=True)
class TextBlock:
    """Wrapped lines in one style. It is `cut` if the end of the text did not fit."""

    style: TextStyle
    lines: tuple[str, ...]
    cut: bool = False

    @property
    def height(self) -> float:
        """Return the height of all the lines."""
        return len(self.lines) * self.style.leading
