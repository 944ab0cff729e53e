"""Obstacle cards, to be left where the obstacle is."""

from potra.formats.kit.contents import KitObstacle
from potra.formats.kit.figures import number
from potra.formats.kit.lettering import BLACK, BOLD, Passage, Type
from potra.formats.kit.pages import Grid
from potra.formats.kit.pen import INK, PALE, SOFT, Pen
from potra.wording.catalogue import gettext as _

OBSTACLES = Grid(2, 2)
MARGIN = 6
WIDTH = OBSTACLES.width - 2 * MARGIN
FLAP = 27
FACE = OBSTACLES.height - 2 * FLAP
_DIFFICULTY = Type(30, BLACK)
_NAME_TOP, _NAME_HEIGHT = 11, 16


def description(obstacle: KitObstacle) -> Passage:
    """Return an obstacle's description, fitted to the room on its card."""
    bottom = 84 if obstacle.url else 96 if obstacle.code else FACE - 17
    # No card holds more than this, and the rest need not be measured.
    return Type(14).fit(obstacle.description[:5_000], WIDTH, bottom - _NAME_TOP - _NAME_HEIGHT - 3, least=7)


def obstacle_card(obstacle: KitObstacle, title: str, piece: Pen) -> None:
    """Draw an obstacle's card."""
    pen = piece.at(MARGIN, 0)
    taken = pen.text(0, 7.5, _("Obstacle").upper(), Type(9, BLACK)) + 4
    small = Type(7.5, grey=SOFT)
    pen.text(WIDTH, 7.5, small.shorten(title, WIDTH - taken), small, "right")
    pen.line(0, 10.2, WIDTH, 10.2, 0.6)
    pen.within(0, _NAME_TOP, WIDTH, _NAME_HEIGHT, obstacle.name, Type(22, BLACK), "left")
    pen.passage(0, _NAME_TOP + _NAME_HEIGHT + 1, description(obstacle))
    if obstacle.folds:
        _flaps(obstacle.difficulty, pen)
    else:
        _way_in(obstacle, pen)


def _way_in(obstacle: KitObstacle, pen: Pen) -> None:
    top, bottom = 86 if obstacle.url else 98, OBSTACLES.height - MARGIN
    pen.box(0, top, WIDTH, bottom - top, radius=3, weight=0.5)
    width = WIDTH - 8
    if obstacle.url:
        pen.qr(WIDTH - 38, (top + bottom) / 2 - 17, 34, obstacle.url)
        width -= 38
    if not obstacle.code:
        pen.within(4, top + 4, width, bottom - top - 8, _("Scan this to try it."), Type(12, BOLD), "centre")
        return
    middle = (top + bottom) / 2
    pen.within(4, top + 2, width, middle - top - 8, _("To try it, type this code in Potra"), Type(10), "centre")
    pen.within(4, middle - 7, width, 14, obstacle.code, Type(32, BLACK), "centre")
    pen.within(4, middle + 7, width, bottom - middle - 9, _("No phone? Tell a master."), Type(9, grey=SOFT), "centre")


def _flaps(difficulty: int, pen: Pen) -> None:
    """Draw the flaps that hide the difficulty. The lower closes on the upper, where a black patch meets the number."""
    pen.box(0, FACE - 17, WIDTH, 13.5, fill=PALE, weight=0, radius=2)
    advice = _("One try only. Eat your sweets and fix your total first. Then open the flap behind, and close it again.")
    pen.within(3, FACE - 16, WIDTH - 6, 11.5, advice, Type(9, BOLD), "centre")
    for y, step in ((FACE, _("2. Fold back, behind the card")), (FACE + FLAP, _("1. Fold up, over the black patch"))):
        half = pen.text(WIDTH / 2, y, step, Type(6.5, grey=SOFT), "centre") / 2 + 1.5
        pen.line(1.5 - MARGIN, y, WIDTH / 2 - half, y, 0.25, dash=0.4)
        pen.line(WIDTH / 2 + half, y, WIDTH + MARGIN - 1.5, y, 0.25, dash=0.4)
    pen.box(-1, FACE + 3, 34, FLAP - 6, fill=INK, radius=2)
    patch = _("The black patch stops the number showing through.")
    pen.within(35, FACE + 3, WIDTH - 35, FLAP - 6, patch, Type(8, grey=SOFT), "left")
    inside = pen.at(0, FACE + FLAP + 3)
    inside.text(16, 2.5, _("Difficulty"), Type(9, BOLD), "centre")
    inside.within(0, 5, 32, 14, number(difficulty), _DIFFICULTY, "centre")
    verdict = _("You succeed if your total is this or more. If not, only a master can give you another try.")
    inside.within(35, 0, WIDTH - 35, 20, verdict, Type(9), "left")
