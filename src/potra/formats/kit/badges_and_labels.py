"""Badges and bag labels, which anyone may see. They are given names, and never a sheet."""

from potra.formats.kit.drawing import FAINT, SOFT, Painter
from potra.formats.kit.fonts import BLACK, BOLD, TextStyle
from potra.formats.kit.pages import Grid
from potra.wording.catalogue import ngettext

BADGES = Grid(2, 5)
LABELS = Grid(3, 8)


def draw_badge(name: str | None, player: str, title: str, painter: Painter) -> None:
    """Draw a badge. With no name, it has a line to write one on."""
    width, height = BADGES.width, BADGES.height
    painter.box(3, 3, width - 6, height - 6, radius=4, weight=0.7)
    painter.circle(width / 2, 7.5, 1.6, weight=0.15)  # where to punch it
    if name is None:
        painter.line(10, 32, width - 10, 32, 0.15, FAINT)
    else:
        painter.text_in_box(7, 10.5, width - 14, 25 if player else 30, name, TextStyle(30, BLACK), "centre")
        painter.text_in_box(7, 35.5, width - 14, 6.5, player, TextStyle(11), "centre")
    for x in (12, width - 12):
        painter.sweet(x, height - 8, 10)
    painter.text_in_box(19, height - 11.5, width - 38, 7, title, TextStyle(8.5, BOLD, SOFT), "centre")


def draw_bag_label(name: str | None, player: str, count: int, painter: Painter) -> None:
    """Draw a bag's label. An empty bag gets a line to write its count on, like a spare label."""
    width, height = LABELS.width, LABELS.height
    painter.box(2.5, 2.5, width - 5, height - 5, radius=3, weight=0.4)
    if name is None:
        painter.line(6, 15, width - 6, 15, 0.15, FAINT)
    else:
        painter.text_in_box(5, 4, width - 10, 13 if player else 16, name, TextStyle(14, BLACK), "centre")
        painter.text_in_box(5, 17, width - 10, 3.6, player, TextStyle(8, grey=SOFT), "centre")
    figure, large = str(count or "___"), TextStyle(20 if count < 10_000 else 13, BLACK)
    word, small = ngettext("sweet", "sweets", count), TextStyle(10)
    x = (width - 13 - large.width(figure) - 1.5 - small.width(word)) / 2
    painter.sweet(x + 5.5, 25.8, 11)
    x += 13 + painter.text(x + 13, 25.8, figure, large) + 1.5
    painter.text(x, 26.6, word, small)
