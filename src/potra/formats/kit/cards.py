"""Pocket cards. All that is on one is secret. Folded in half, it is the size of a playing card."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from potra.formats.kit import card_numbers, card_sections
from potra.formats.kit.card_sections import Strip
from potra.formats.kit.contents import KitCharacter
from potra.formats.kit.drawing import SHADE, SOFT, Painter
from potra.formats.kit.fonts import BLACK, BOLD, TextStyle
from potra.formats.kit.pages import Drawing, Grid
from potra.gominolas import Sheet
from potra.wording.catalogue import gettext as _

CARDS = Grid(2, 2)
MARGIN = 4
WIDTH, HEIGHT = CARDS.width - 2 * MARGIN, CARDS.height - 2 * MARGIN
QR_SIDE = 19
MOST_NOTE_LETTERS = 1_500

# The largest that fits is used. Below the last, print gets too small, and a second card is better.
_SCALES = (1.08, 1.0, 0.93, 0.86, 0.8)


def card_drawings(character: KitCharacter | None, title: str, attack_skills: Sequence[str] = ()) -> list[Drawing]:
    """Return the drawing of a character's card, or several if the sheet is too long. With no character it is blank."""
    for scale in _SCALES:
        strips = list(_strips(character, attack_skills, WIDTH / scale))
        if sum(strip.height for strip in strips) * scale <= HEIGHT - _header_height(character):
            stacks = [strips]
            break
    else:
        scale = 1
        stacks = _stack(list(_strips(character, attack_skills, WIDTH)), HEIGHT - _header_height(character))
    return [
        partial(_draw, character, title, stack, scale, f"{index}/{len(stacks)}" if len(stacks) > 1 else "")
        for index, stack in enumerate(stacks, 1)
    ]


def _strips(character: KitCharacter | None, attack_skills: Sequence[str], width: float) -> Iterator[Strip]:
    sheet = character.sheet if character else None
    yield from card_sections.characteristics(sheet, width)
    if sheet:
        skills = [(trait.name, card_numbers.level(trait)) for trait in card_numbers.skills(sheet)]
        yield from card_sections.name_list(_("Skills"), _("any other counts 0"), skills, width)
        modifiers = [(each.name, card_numbers.signed(each.value)) for each in sheet.modifiers]
        yield from card_sections.name_list(_("Modifiers"), _("add them when they apply"), modifiers, width)
    else:
        yield from card_sections.name_list(_("Skills and modifiers"), "", [("", "")] * 8, width)
    yield from card_sections.attacks(sheet, attack_skills, width)
    yield from card_sections.defence(sheet, width)
    yield from card_sections.hit_points(character.health if character else None, width)
    yield from card_sections.bag(sheet, width)
    yield from card_sections.luck(sheet, width)
    if sheet and sheet.notes:
        yield card_sections.heading(_("Notes"), "", width)
        yield from card_sections.text_lines(card_sections.TEXT.block(_notes_that_fit(sheet), width))
        if notes_are_cut(sheet):
            more = _("There is more: the whole text is in your packet.")
            yield from card_sections.text_lines(TextStyle(8, BOLD).block(more, width))


def notes_are_cut(sheet: Sheet) -> bool:
    """Return whether a sheet's notes are too long for its card."""
    return len(" · ".join(sheet.notes)) > MOST_NOTE_LETTERS


def _notes_that_fit(sheet: Sheet) -> str:
    """Return the notes, or as many whole sentences as a card takes. One endless sentence stops at a word."""
    notes = " · ".join(sheet.notes)
    if not notes_are_cut(sheet):
        return notes
    start = notes[: MOST_NOTE_LETTERS + 1]
    sentences = re.match(r".*(?:[.!?…][»”\")]?(?= )|(?= · ))", start)
    return sentences[0] if sentences else f"{start.rpartition(' ')[0] or start}…"


def _stack(strips: list[Strip], room: float) -> list[list[Strip]]:
    """Share the strips out among cards that are `room` high."""
    stacks: list[list[Strip]] = [[]]
    for strip in strips:
        if sum(each.height for each in stacks[-1]) + strip.height > room:
            carried: list[Strip] = []
            while stacks[-1] and stacks[-1][-1].keep_with_next:
                carried.insert(0, stacks[-1].pop())
            stacks.append(carried or list(strip.headers))
        stacks[-1].append(strip)
    return stacks


def _header_height(character: KitCharacter | None) -> float:
    if character and character.url:
        return QR_SIDE + 2
    return 13 + 4.5 * bool(character and character.code) + 3.5 * bool(character and len(character.sheet.name) > 60)


def _draw(
    character: KitCharacter | None, title: str, strips: list[Strip], scale: float, count: str, piece: Painter
) -> None:
    painter = piece.at(MARGIN, MARGIN)
    _header(character, title, count, painter)
    y = _header_height(character)
    for strip in strips:
        strip.draw(painter.at(0, y, scale))
        y += strip.height * scale
    if HEIGHT - y >= 12:
        if not (character and character.sheet.notes):
            card_sections.heading(_("Notes"), "", WIDTH / scale).draw(painter.at(0, y, scale))
            y += card_sections.HEADING * scale
        while (y := y + 5.5) <= HEIGHT:
            painter.line(0, y, WIDTH, y, 0.1, SHADE)


def _header(character: KitCharacter | None, title: str, count: str, painter: Painter) -> None:
    y = _header_height(character)
    if character and character.url:
        width = WIDTH - QR_SIDE - 3
        painter.qr(WIDTH - QR_SIDE, 0, QR_SIDE, character.url)
    else:
        width = WIDTH
    painter.line(0, y - 0.6, width, y - 0.6, 0.6)
    y -= 1.4
    if character and character.code:
        y -= 4.5
        x = painter.text(0, y + 2.4, _("Your invitation:"), TextStyle(7.5)) + 1.5
        painter.text_in_box(x, y, width - x, 4.7, character.code, TextStyle(11, BOLD), "left")
    y -= 3.4
    small = TextStyle(7.5, grey=SOFT)
    taken = painter.text(width, y + 1.7, f"{_('Secret')} {count}", TextStyle(7.5, BOLD), "right") + 3
    byline = " · ".join(filter(None, (character.player if character else "", title)))
    painter.text(0, y + 1.7, small.shorten(byline, width - taken), small)
    if character and character.url:
        painter.text_in_box(0, 0, width, y, character.sheet.name, TextStyle(17, BLACK), "left")
        return
    painter.sweet(width - 5.5, y / 2 - 0.5, 11)
    if character:
        painter.text_in_box(0, 0, width - 13, y, character.sheet.name, TextStyle(17, BLACK), "left")
    else:
        painter.line(painter.text(0, y - 2.5, _("Name"), small) + 1, y - 1.3, width - 13, y - 1.3, 0.1)
