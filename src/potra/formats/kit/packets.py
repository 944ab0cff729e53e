"""Packets: each character's whole story, and a who's who, on sheets of paper that hold nobody else's secrets."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from potra.formats.kit import flowing_text
from potra.formats.kit.cards import notes_are_cut
from potra.formats.kit.contents import KitCharacter
from potra.formats.kit.drawing import SHADE, SOFT, Painter
from potra.formats.kit.flowing_text import Line, heading, paragraphs
from potra.formats.kit.fonts import BLACK, BOLD, TextStyle
from potra.formats.kit.pages import HEIGHT, WIDTH, Document, Drawing
from potra.formats.story import Readers, Story, StoryPart
from potra.names import alphabetical
from potra.wording.catalogue import gettext as _

# A longer who's who is printed once, to copy or pin up. In every packet, the paper would grow as the cast squared.
MOST_PAGES_REPEATED = 6

_TEXT, _HEADER = TextStyle(11), TextStyle(13, BLACK)
_MARGIN = 17  # which keeps a line short enough to read, and leaves room for a staple
_COLUMN = WIDTH - 2 * _MARGIN
_TITLE_HEIGHT, _TOP = 40, 6
_WHO_TEXT, _WHO_NAME = TextStyle(9), TextStyle(10.5, BOLD)
_WHO_COLUMN, _WHO_TOP = 91, 17


def own_story(character: KitCharacter) -> Story:
    """Return all that a character's packet tells of it: what everyone and its player read, and the sheet's notes."""
    parts = [each for each in character.story if each.readers is not Readers.MASTERS]
    if character.sheet.notes:
        parts.append(StoryPart(Readers.PLAYER, _("Notes"), "\n".join(character.sheet.notes)))
    return tuple(parts)


def recipients(characters: Iterable[KitCharacter], cast: Sequence[KitCharacter]) -> list[KitCharacter]:
    """Return those who get a packet: everyone if the `cast` has a story, or else those whose card cuts its notes."""
    has_story = any(part.readers is not Readers.MASTERS for each in cast for part in each.story)
    return [each for each in characters if has_story or notes_are_cut(each.sheet)]


def whos_who(cast: Iterable[KitCharacter]) -> list[list[Line]]:
    """Return the columns of the who's who, two to a page. There are none if nobody has a public text."""
    listed = sorted((each for each in cast if not each.hidden), key=lambda each: alphabetical(each.sheet.name))
    public = [[part for part in each.story if part.readers is Readers.PUBLIC] for each in listed]
    headers = {part.header for own in public for part in own}

    def lines() -> Iterator[Line]:
        for character, own in zip(listed, public, strict=True):
            name = heading(character.sheet.name, _WHO_NAME, _WHO_COLUMN, 3, aside=character.player)
            yield from name if own else (each._replace(heading=False) for each in name)
            text = "\n".join(f"{each.header}: {each.text}" if len(headers) > 1 else each.text for each in own)
            yield from paragraphs(text, _WHO_TEXT, _WHO_COLUMN)

    return flowing_text.fill(lines(), HEIGHT - _WHO_TOP) if headers else []


def is_printed_once(columns: Sequence[object], packets: int) -> bool:
    """Return whether a who's who of those columns is too long to go in each of so many packets."""
    return packets > 1 and len(columns) > 2 * MOST_PAGES_REPEATED


def add_packets(
    document: Document, characters: Iterable[KitCharacter], count: int, cast: Sequence[KitCharacter]
) -> None:
    """Add the packets of `count` characters. Each takes whole sheets of paper, however many sides are printed."""
    columns = whos_who(cast)
    pages = [document.reusable(partial(_draw_whos_who, columns[at : at + 2])) for at in range(0, len(columns), 2)]
    document.start_sheet()
    if is_printed_once(columns, count):
        for page in pages:
            page(document.page(_("Who's who"), _("Anyone may see this: pin it up, or copy it for each packet")))
        pages = []
        document.start_sheet()
    for character in characters:
        _add_packet(document, character, pages)


def _add_packet(document: Document, character: KitCharacter, whos_who_pages: Sequence[Drawing]) -> None:
    columns = flowing_text.fill(_story_lines(character), HEIGHT - _TOP, first=HEIGHT - _TITLE_HEIGHT)
    pages: list[Drawing] = [partial(_draw_first, character, document.title, columns[0])]
    pages += [*(partial(_draw_more, each) for each in columns[1:]), *whos_who_pages]
    pages += [_draw_room_for_notes] * (len(pages) % 2)
    part = _("Packet of {name}").format(name=TextStyle(7).shorten(character.sheet.name, 90))
    for number, page in enumerate(pages, 1):
        page(document.page(part, _("For its player alone · {number}/{count}").format(number=number, count=len(pages))))


def _story_lines(character: KitCharacter) -> Iterator[Line]:
    for part in own_story(character):
        aside = _("everyone knows this") if part.readers is Readers.PUBLIC else ""
        yield from heading(part.header, _HEADER, _COLUMN, 6, aside=aside, ruled=True)
        yield from paragraphs(part.text, _TEXT, _COLUMN)


def _draw_first(character: KitCharacter, title: str, column: Sequence[Line], page: Painter) -> None:
    painter, small = page.at(_MARGIN, 0), TextStyle(11, grey=SOFT)
    painter.sweet(_COLUMN - 11, 17, 22)
    painter.text(0, 7, small.shorten(title, _COLUMN), small)
    painter.text_in_box(0, 10, _COLUMN - 26, 15, character.sheet.name, TextStyle(28, BLACK), "left")
    painter.text(0, 28, small.shorten(character.player, _COLUMN), small)
    painter.line(0, 33, _COLUMN, 33, 0.6)
    flowing_text.draw(painter.at(0, _TITLE_HEIGHT), column, _COLUMN)


def _draw_more(column: Sequence[Line], page: Painter) -> None:
    flowing_text.draw(page.at(_MARGIN, _TOP), column, _COLUMN)


def _draw_whos_who(columns: Sequence[Sequence[Line]], page: Painter) -> None:
    page.text(0, 6, _("Who's who"), TextStyle(20, BLACK))
    page.line(0, 12.5, WIDTH, 12.5, 0.6)
    for x, column in zip((0, WIDTH - _WHO_COLUMN), columns, strict=False):
        flowing_text.draw(page.at(x, _WHO_TOP), column, _WHO_COLUMN)


def _draw_room_for_notes(page: Painter) -> None:
    page.text(_MARGIN, 10, _("Your notes"), _HEADER)
    for y in range(22, int(HEIGHT), 9):
        page.line(_MARGIN, y, WIDTH - _MARGIN, y, 0.1, SHADE)
