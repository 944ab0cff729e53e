"""What goes into a kit, and what comes out."""

from dataclasses import dataclass, field
from enum import StrEnum

from potra.errors import BadInput, Notice, TooLarge
from potra.formats.story import Story
from potra.gominolas import Health, Sheet, Weapon
from potra.limits import check_name_length, check_whole
from potra.wording.catalogue import gettext as _

# Past these, a code is too long to type and a QR code too fine to scan from a card.
MAX_CODE = 24
MAX_URL_BYTES = 150


class Part(StrEnum):
    """A part of the kit. They are printed in this order."""

    CARDS = "cards"
    BADGES = "badges"
    LABELS = "labels"
    RULES = "rules"
    ROSTER = "roster"
    RECOUNT = "recount"
    BLANKS = "blanks"
    OBSTACLES = "obstacles"
    ITEMS = "items"
    REMINDERS = "reminders"
    PACKETS = "packets"
    BOOK = "book"


@dataclass(frozen=True, slots=True)
class KitCharacter:
    """A character to print. `code` and `url` are the player's invitation. With no `hit_points`, it is unhurt.

    A `hidden` one is left out of the who's who.
    """

    sheet: Sheet
    player: str = ""
    code: str | None = None
    url: str | None = None
    hit_points: int | None = None
    story: Story = ()
    hidden: bool = False

    def __post_init__(self) -> None:
        check_name_length(self.player)
        check_code_and_url(self.code, self.url)
        self.sheet.health(self.hit_points)

    @property
    def health(self) -> Health:
        """Return the health to print on the card."""
        return self.sheet.health(self.hit_points)


@dataclass(frozen=True, slots=True)
class KitObstacle:
    """An obstacle to print.

    With a `code` or a `url`, its card leaves the difficulty to the server. Otherwise it folds to hide it.
    """

    name: str
    difficulty: int
    description: str = ""
    code: str | None = None
    url: str | None = None

    def __post_init__(self) -> None:
        check_name_length(self.name)
        check_whole(self.difficulty, "difficulty")
        check_code_and_url(self.code, self.url)

    @property
    def folds(self) -> bool:
        """Return whether the difficulty is printed on the card, under a flap."""
        return not (self.code or self.url)


@dataclass(frozen=True, slots=True)
class KitItem:
    """An item to print. With a `multiplier` it is a weapon. `holder` is the name of the character who has it."""

    name: str
    description: str = ""
    modifier: int = 0
    multiplier: int | None = None
    holder: str = ""

    def __post_init__(self) -> None:
        check_name_length(self.holder)
        Weapon(self.name, self.modifier, 1 if self.multiplier is None else self.multiplier)


@dataclass(frozen=True, slots=True)
class KitReminder:
    """Something for the masters to do, and `when`, as it is to be printed."""

    when: str
    text: str


@dataclass(frozen=True, slots=True)
class Printout:
    """A finished PDF, with `notices` to show before anyone prints. `potra.wording.explain` gives their text."""

    pdf: bytes = field(repr=False)
    pages: int
    notices: tuple[Notice, ...] = ()


def check_code_and_url(code: str | None, url: str | None) -> None:
    """Raise `BadInput` if `code` is too long to type, or `url` unfit for a QR code."""
    if code and len(code) > MAX_CODE:
        message = _("A printed code can have up to {limit} characters.")
        raise TooLarge("code_too_long", message=message.format(limit=MAX_CODE))
    if url and not url.isprintable():
        raise BadInput("bad_address", message=_("An address must be one line of ordinary text."))
    if url and len(url.encode()) > MAX_URL_BYTES:
        message = _("The address for a QR code can have up to {limit} characters.")
        raise TooLarge("address_too_long", message=message.format(limit=MAX_URL_BYTES))
