"""Obstacle cards, to be left where the obstacle is."""

from potra.formats.kit.card_numbers import number
from potra.formats.kit.contents import KitObstacle
from potra.formats.kit.drawing import INK, PALE, SOFT, Painter
from potra.formats.kit.fonts import BLACK, BOLD, TextBlock, TextStyle
from potra.formats.kit.pages import Grid
from potra.wording.catalogue import gettext as _

OBSTACLES = Grid(2, 2)
MARGIN = 6
WIDTH = OBSTACLES.width - 2 * MARGIN
FLAP = 27
FACE = OBSTACLES.height - 2 * FLAP
_DIFFICULTY = TextStyle(30, BLACK)
_NAME_TOP, _NAME_HEIGHT = 11, 16


def fitted_description(obstacle: KitObstacle) -> TextBlock:
    """Return an obstacle's description, fitted to the room on its card."""
    bottom = 84 if obstacle.url else 96 if obstacle.code else FACE - 17
    # No card holds more than this, and the rest need not be measured.
    return TextStyle(14).fit(obstacle.description[:5_000], WIDTH, bottom - _NAME_TOP - _NAME_HEIGHT - 3, least=7)


def draw_obstacle_card(obstacle: KitObstacle, title: str, piece: Painter) -> None:
    """Draw an obstacle's card."""
    painter = piece.at(MARGIN, 0)
    taken = painter.text(0, 7.5, _("Obstacle").upper(), TextStyle(9, BLACK)) + 4
    small = TextStyle(7.5, grey=SOFT)
    painter.text(WIDTH, 7.5, small.shorten(title, WIDTH - taken), small, "right")
    painter.line(0, 10.2, WIDTH, 10.2, 0.6)
    painter.text_in_box(0, _NAME_TOP, WIDTH, _NAME_HEIGHT, obstacle.name, TextStyle(22, BLACK), "left")
    painter.block(0, _NAME_TOP + _NAME_HEIGHT + 1, fitted_description(obstacle))
    if obstacle.folds:
        _draw_flaps(obstacle.difficulty, painter)
    else:
        _draw_code_box(obstacle, painter)


def _draw_code_box(obstacle: KitObstacle, painter: Painter) -> None:
    top, bottom = 86 if obstacle.url else 98, OBSTACLES.height - MARGIN
    painter.box(0, top, WIDTH, bottom - top, radius=3, weight=0.5)
    width = WIDTH - 8
    if obstacle.url:
        painter.qr(WIDTH - 38, (top + bottom) / 2 - 17, 34, obstacle.url)
        width -= 38
    if not obstacle.code:
        painter.text_in_box(
            4, top + 4, width, bottom - top - 8, _("Scan this to try it."), TextStyle(12, BOLD), "centre"
        )
        return
    middle = (top + bottom) / 2
    painter.text_in_box(
        4, top + 2, width, middle - top - 8, _("To try it, type this code in Potra"), TextStyle(10), "centre"
    )
    painter.text_in_box(4, middle - 7, width, 14, obstacle.code, TextStyle(32, BLACK), "centre")
    painter.text_in_box(
        4, middle + 7, width, bottom - middle - 9, _("No phone? Tell a master."), TextStyle(9, grey=SOFT), "centre"
    )


def _draw_flaps(difficulty: int, painter: Painter) -> None:
    """Draw the flaps that hide the difficulty. The lower closes on the upper, where a black patch meets the number."""
    painter.box(0, FACE - 17, WIDTH, 13.5, fill=PALE, weight=0, radius=2)
    advice = _("One try only. Eat your sweets and fix your total first. Then open the flap behind, and close it again.")
    painter.text_in_box(3, FACE - 16, WIDTH - 6, 11.5, advice, TextStyle(9, BOLD), "centre")
    for y, step in ((FACE, _("2. Fold back, behind the card")), (FACE + FLAP, _("1. Fold up, over the black patch"))):
        half = painter.text(WIDTH / 2, y, step, TextStyle(6.5, grey=SOFT), "centre") / 2 + 1.5
        painter.line(1.5 - MARGIN, y, WIDTH / 2 - half, y, 0.25, dash=0.4)
        painter.line(WIDTH / 2 + half, y, WIDTH + MARGIN - 1.5, y, 0.25, dash=0.4)
    painter.box(-1, FACE + 3, 34, FLAP - 6, fill=INK, radius=2)
    patch = _("The black patch stops the number showing through.")
    painter.text_in_box(35, FACE + 3, WIDTH - 35, FLAP - 6, patch, TextStyle(8, grey=SOFT), "left")
    inside = painter.at(0, FACE + FLAP + 3)
    inside.text(16, 2.5, _("Difficulty"), TextStyle(9, BOLD), "centre")
    inside.text_in_box(0, 5, 32, 14, number(difficulty), _DIFFICULTY, "centre")
    verdict = _("You succeed if your total is this or more. If not, only a master can give you another try.")
    inside.text_in_box(35, 0, WIDTH - 35, 20, verdict, TextStyle(9), "left")
