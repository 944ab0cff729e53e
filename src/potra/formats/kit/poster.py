"""A poster with the server's address, for players to scan."""

from potra.errors import BadInput
from potra.formats.kit.contents import Printout, check_code_and_url
from potra.formats.kit.drawing import INK, WHITE
from potra.formats.kit.fonts import BLACK, BOLD, TextStyle
from potra.formats.kit.notices import about_letters
from potra.formats.kit.pages import HEIGHT, WIDTH, Document
from potra.limits import check_name_length
from potra.wording.catalogue import gettext as _


def make_poster(url: str, title: str = "", *, network: str = "") -> Printout:
    """Return one page with `url` in large print and as a QR code. `network` names the Wi-Fi to join first."""
    if not url.strip():
        raise BadInput("no_address", message=_("A poster needs the server's address."))
    check_code_and_url(None, url)
    document = Document(check_name_length(title) or "Potra")
    painter = document.page()
    painter.box(0, 0, WIDTH, HEIGHT, radius=8, weight=1.2)
    for x in (-30, 0, 30):
        painter.sweet(WIDTH / 2 + x, 17, 24)
    painter.text_in_box(10, 27, WIDTH - 20, 31, document.title, TextStyle(42, BLACK), "centre")
    painter.qr(WIDTH / 2 - 52, 70, 104, url)
    painter.text_in_box(10, 185, WIDTH - 20, 20, url, TextStyle(34, BOLD), "centre")
    steps = [
        _("Join the Wi-Fi “{name}”.").format(name=check_name_length(network))
        if network
        else _("Join the game's Wi-Fi."),
        _("Scan the square, or type the address."),
        _("Type the invitation that is on your card."),
    ]
    for index, step in enumerate(steps):
        y = 217 + 14 * index
        painter.circle(32, y, 5, fill=INK)
        painter.text(32, y, str(index + 1), TextStyle(18, BLACK, WHITE), "centre")
        painter.text_in_box(41, y - 6.5, WIDTH - 51, 13, step, TextStyle(20), "left")
    advice = _("If the page does not open, turn off mobile data. If it still does not, play on with your card.")
    painter.text_in_box(10, 257, WIDTH - 20, 10, advice, TextStyle(11), "centre")
    return Printout(document.finish(), document.pages, tuple(about_letters(document.title, [title, url, network])))
