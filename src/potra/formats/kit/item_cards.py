"""Item cards, which pass from hand to hand."""

from potra.formats.kit.card_numbers import signed
from potra.formats.kit.contents import KitItem
from potra.formats.kit.drawing import FAINT, PALE, SOFT, Painter
from potra.formats.kit.fonts import BLACK, BOLD, TextBlock, TextStyle
from potra.formats.kit.pages import Grid
from potra.wording.catalogue import gettext as _

ITEMS = Grid(3, 3)
MARGIN = 5
WIDTH = ITEMS.width - 2 * MARGIN
# The strip that says whose envelope it goes in. It is cut off, so that a stolen card does not name its owner.
FACE = ITEMS.height - 8
_NAME_TOP, _NAME_HEIGHT, _NUMBERS_HEIGHT = 10, 15, 19


def numbers_of(item: KitItem) -> str:
    """Return `+1` for a modifier, `+2/×3` for a weapon, and nothing for any other item."""
    if item.multiplier:
        return f"{signed(item.modifier)}/×{item.multiplier}"
    return signed(item.modifier) if item.modifier else ""


def fitted_description(item: KitItem) -> TextBlock:
    """Return an item's description, fitted to the room on its card."""
    bottom = FACE - 4 - (_NUMBERS_HEIGHT + 1 if numbers_of(item) else 0)
    # No card holds more than this, and the rest need not be measured.
    return TextStyle(11).fit(item.description[:3_000], WIDTH, bottom - _NAME_TOP - _NAME_HEIGHT - 1, least=6)


def draw_item_card(item: KitItem, title: str, piece: Painter) -> None:
    """Draw an item's card."""
    painter = piece.at(MARGIN, 0)
    taken = painter.text(0, 6.5, (_("Weapon") if item.multiplier else _("Item")).upper(), TextStyle(8, BLACK)) + 3
    small = TextStyle(7, grey=SOFT)
    painter.text(WIDTH, 6.5, small.shorten(title, WIDTH - taken), small, "right")
    painter.line(0, 9, WIDTH, 9, 0.6)
    if item.description:
        painter.text_in_box(0, _NAME_TOP, WIDTH, _NAME_HEIGHT, item.name, TextStyle(16, BLACK), "left")
        painter.block(0, _NAME_TOP + _NAME_HEIGHT + 1, fitted_description(item))
    else:
        room = FACE - _NAME_TOP - 5 - (_NUMBERS_HEIGHT if numbers_of(item) else 0)
        painter.text_in_box(0, _NAME_TOP, WIDTH, room, item.name, TextStyle(20, BLACK), "centre")
    if numbers_of(item):
        _draw_numbers(item, painter.at(0, FACE - 4 - _NUMBERS_HEIGHT))
    piece.line(1.5, FACE, ITEMS.width - 1.5, FACE, 0.1, FAINT, dash=1)
    whose = _("For {name}").format(name=item.holder) if item.holder else _("For the masters to place")
    painter.text_in_box(0, FACE + 1, WIDTH, 5.5, whose, TextStyle(8, BOLD, SOFT), "centre")


def _draw_numbers(item: KitItem, painter: Painter) -> None:
    painter.box(0, 0, WIDTH, _NUMBERS_HEIGHT, fill=PALE, weight=0, radius=2)
    painter.text_in_box(2, 0.5, WIDTH - 4, 10, numbers_of(item), TextStyle(22, BLACK), "centre")
    if item.multiplier:
        how = _("Attacking with it: {modifier} to the unarmed total. Damage is the category × {multiplier}.")
    else:
        how = _("{modifier} to the total of an action that it helps with.")
    how = how.format(modifier=signed(item.modifier), multiplier=item.multiplier)
    painter.text_in_box(2, 10.5, WIDTH - 4, 7.5, how, TextStyle(7.5), "centre")
