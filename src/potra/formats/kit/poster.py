"""A poster with the server's address, for players to scan."""

from potra.errors import BadInput
from potra.formats.kit.contents import Printout, check_way_in
from potra.formats.kit.lettering import BLACK, BOLD, Type
from potra.formats.kit.notices import lacking_letters
from potra.formats.kit.pages import HEIGHT, WIDTH, Document
from potra.formats.kit.pen import INK, WHITE
from potra.limits import short
from potra.wording.catalogue import gettext as _


def make_poster(url: str, title: str = "", *, network: str = "") -> Printout:
    """Return one page with `url` in large print and as a QR code. `network` names the Wi-Fi to join first."""
    if not url.strip():
        raise BadInput("no_address", message=_("A poster needs the server's address."))
    check_way_in(None, url)
    document = Document(short(title) or "Potra")
    pen = document.page()
    pen.box(0, 0, WIDTH, HEIGHT, radius=8, weight=1.2)
    for x in (-30, 0, 30):
        pen.sweet(WIDTH / 2 + x, 17, 24)
    pen.within(10, 27, WIDTH - 20, 31, document.title, Type(42, BLACK), "centre")
    pen.qr(WIDTH / 2 - 52, 70, 104, url)
    pen.within(10, 185, WIDTH - 20, 20, url, Type(34, BOLD), "centre")
    steps = [
        _("Join the Wi-Fi “{name}”.").format(name=short(network)) if network else _("Join the game's Wi-Fi."),
        _("Scan the square, or type the address."),
        _("Type the invitation that is on your card."),
    ]
    for index, step in enumerate(steps):
        y = 217 + 14 * index
        pen.circle(32, y, 5, fill=INK)
        pen.text(32, y, str(index + 1), Type(18, BLACK, WHITE), "centre")
        pen.within(41, y - 6.5, WIDTH - 51, 13, step, Type(20), "left")
    advice = _("If the page does not open, turn off mobile data. If it still does not, play on with your card.")
    pen.within(10, 257, WIDTH - 20, 10, advice, Type(11), "centre")
    return Printout(document.finish(), document.pages, tuple(lacking_letters(document.title, [title, url, network])))
