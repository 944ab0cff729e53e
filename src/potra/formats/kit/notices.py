"""What the organiser should know before printing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from potra.errors import Notice
from potra.formats.kit import item_cards, packets
from potra.formats.kit.cards import notes_are_cut
from potra.formats.kit.contents import KitCharacter, KitItem, KitObstacle
from potra.formats.kit.fonts import missing_letters
from potra.formats.kit.obstacle_cards import fitted_description
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import ngettext
from potra.wording.phrases import excerpt, join_names

_MOST_NAMED = 8


def about_letters(name: str, texts: Iterable[str]) -> Iterator[Notice]:
    """Yield a notice about `name` if the font lacks any letter in `texts`."""
    if letters := missing_letters(" ".join(texts)):
        message = _(
            "{name}: the font lacks {letters}. The nearest plain letter is printed, or else a gap (_) to write in."
        ).format(name=excerpt(name, 200), letters=_first_few(f"“{each}” (U+{ord(each):04X})" for each in letters))
        yield Notice("missing_letters", {"name": name, "letters": tuple(letters), "message": message})


def about_characters(characters: Sequence[KitCharacter]) -> Iterator[Notice]:
    """Yield notices of empty bags, missing letters and notes that are too long."""
    if empty := tuple(each.sheet.name for each in characters if not each.sheet.bag):
        message = ngettext(
            "{names} has an empty bag. Give a number of sweets, or write it on the card and the label.",
            "{names} have empty bags. Give a number of sweets, or write it on the cards and the labels.",
            len(empty),
        ).format(names=_first_few(f"“{excerpt(name)}”" for name in empty))
        yield Notice("empty_bags", {"names": empty, "message": message})
    for character in characters:
        sheet = character.sheet
        names = [*sheet.levels, *(each.name for each in sheet.modifiers), *(each.name for each in sheet.weapons)]
        yield from about_letters(sheet.name, [sheet.name, character.player, character.code or "", *names, *sheet.notes])
        if notes_are_cut(sheet):
            message = _("{name}: the notes are too long for the card, which says so. The packet has them whole.")
            yield Notice("text_cut", {"name": sheet.name, "message": message.format(name=excerpt(sheet.name))})


def about_stories(characters: Sequence[KitCharacter]) -> Iterator[Notice]:
    """Yield notices of letters in the stories that the font lacks, once for all who lack the same ones."""
    lacking: dict[str, list[str]] = defaultdict(list)
    for each in characters:
        letters = missing_letters(" ".join(f"{part.header} {part.text}" for part in each.story))
        lacking["".join(letters)].append(each.sheet.name)
    for same, names in lacking.items():
        yield from about_letters(_first_few(names), [same])


def about_whos_who(characters: Sequence[KitCharacter], cast: Sequence[KitCharacter]) -> Iterator[Notice]:
    """Yield a notice if the who's who is too long to go in every packet."""
    if packets.is_printed_once(packets.whos_who(cast), len(characters)):
        message = _("The who's who is over {pages} pages long, so it is printed once and not in every packet.")
        yield Notice("whos_who_once", {"message": message.format(pages=packets.MOST_PAGES_REPEATED)})


def about_obstacles(obstacles: Sequence[KitObstacle]) -> Iterator[Notice]:
    """Yield notices of missing letters and descriptions that are too long."""
    for each in obstacles:
        yield from about_letters(each.name, [each.name, each.description, each.code or ""])
        if fitted_description(each).cut:
            yield _cut(each.name)


def about_items(items: Sequence[KitItem]) -> Iterator[Notice]:
    """Yield notices of missing letters and descriptions that are too long."""
    for each in items:
        yield from about_letters(each.name, [each.name, each.description])
        if item_cards.fitted_description(each).cut:
            yield _cut(each.name)


def _cut(name: str) -> Notice:
    message = _("{name}: the text is too long for the card, so its end is left out.").format(name=excerpt(name))
    return Notice("text_cut", {"name": name, "message": message})


def _first_few(things: Iterable[str]) -> str:
    named = list(things)
    if len(named) > _MOST_NAMED + 1:
        named[_MOST_NAMED:] = [_("{count} others").format(count=len(named) - _MOST_NAMED)]
    return join_names(named)
