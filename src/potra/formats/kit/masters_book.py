"""The masters' book: every text of the story, by plot, by faction and by character."""

from collections.abc import Iterable, Iterator, Sequence

from potra.formats import story
from potra.formats.kit import flowing_text
from potra.formats.kit.contents import KitCharacter
from potra.formats.kit.flowing_text import Line, heading, paragraphs
from potra.formats.kit.fonts import BLACK, BOLD, TextStyle
from potra.formats.kit.packets import own_story
from potra.formats.kit.pages import HEIGHT, WIDTH, Document
from potra.formats.story import Readers
from potra.names import alphabetical, fold
from potra.wording.catalogue import gettext as _
from potra.wording.stories import readers_name

_TEXT, _HEADER, _NAME = TextStyle(9.5), TextStyle(9.5, BOLD), TextStyle(14, BLACK)
_COLUMN, _TOP = 91, 17


def add_masters_book(document: Document, characters: Iterable[KitCharacter], cast: Sequence[KitCharacter]) -> None:
    """Add the book on sheets of its own: the plots and factions of the `cast`, and then each of the `characters`."""
    document.start_sheet()
    _add_section(document, _("Masters' book: by plot"), [*_plots(cast), *_factions(cast)])
    _add_section(document, _("Masters' book: by character"), [line for each in characters for line in _character(each)])


def _add_section(document: Document, title: str, lines: Sequence[Line]) -> None:
    columns = flowing_text.fill(lines, HEIGHT - _TOP) if lines else []
    for at in range(0, len(columns), 2):
        page = document.headed_page(title, _("For the masters only"))
        for x, column in zip((0, WIDTH - _COLUMN), columns[at : at + 2], strict=False):
            flowing_text.draw(page.at(x, _TOP), column, _COLUMN)


def _plots(cast: Sequence[KitCharacter]) -> Iterator[Line]:
    for name, members in story.plots((each.sheet.name, each.story) for each in cast):
        yield from heading(name or _("Other plots"), _NAME, _COLUMN, 7, ruled=True)
        for character, role in members:
            yield from (each._replace(heading=bool(role)) for each in heading(character, _HEADER, _COLUMN, 1.2))
            yield from paragraphs(role, _TEXT, _COLUMN)


def _factions(cast: Sequence[KitCharacter]) -> Iterator[Line]:
    members: dict[str, tuple[str, list[str]]] = {}
    for character in cast:
        for name in story.factions(character.story):
            members.setdefault(fold(name), (name, []))[1].append(character.sheet.name)
    if members:
        yield from heading(_("Factions"), _NAME, _COLUMN, 7, ruled=True)
    for name, names in sorted(members.values(), key=lambda each: alphabetical(each[0])):
        yield from heading(name, _HEADER, _COLUMN, 1.2)
        yield from paragraphs(" · ".join(names), _TEXT, _COLUMN)


def _character(character: KitCharacter) -> Iterator[Line]:
    parts = [*own_story(character), *(each for each in character.story if each.readers is Readers.MASTERS)]
    if parts:
        yield from heading(character.sheet.name, _NAME, _COLUMN, 7, aside=character.player, ruled=True)
    for part in parts:
        yield from heading(part.header, _HEADER, _COLUMN, 2, aside=readers_name(part.readers))
        yield from paragraphs(part.text, _TEXT, _COLUMN)
