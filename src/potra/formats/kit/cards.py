"""Pocket cards. All that is on one is secret. Folded in half, it is the size of a playing card."""

from collections.abc import Iterator, Sequence
from functools import partial

from potra.formats.kit import figures, sections
from potra.formats.kit.contents import KitCharacter
from potra.formats.kit.lettering import BLACK, BOLD, Type
from potra.formats.kit.pages import Drawing, Grid
from potra.formats.kit.pen import SHADE, SOFT, Pen
from potra.formats.kit.sections import Strip
from potra.wording.catalogue import gettext as _

CARDS = Grid(2, 2)
MARGIN = 4
WIDTH, HEIGHT = CARDS.width - 2 * MARGIN, CARDS.height - 2 * MARGIN
QR_SIDE = 19
MOST_NOTE_LETTERS = 1_500

# The largest that fits is used. Below the last, print gets too small, and a second card is better.
_SCALES = (1.08, 1.0, 0.93, 0.86, 0.8)


def cards(character: KitCharacter | None, title: str, attack_skills: Sequence[str] = ()) -> list[Drawing]:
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
    yield from sections.characteristics(sheet, width)
    if sheet:
        skills = [(trait.name, figures.level(trait)) for trait in figures.skills(sheet)]
        yield from sections.listing(_("Skills"), _("any other counts 0"), skills, width)
        modifiers = [(each.name, figures.signed(each.value)) for each in sheet.modifiers]
        yield from sections.listing(_("Modifiers"), _("add them when they apply"), modifiers, width)
    else:
        yield from sections.listing(_("Skills and modifiers"), "", [("", "")] * 8, width)
    yield from sections.attacks(sheet, attack_skills, width)
    yield from sections.defence(sheet, width)
    yield from sections.hit_points(character.health if character else None, width)
    yield from sections.bag(sheet, width)
    yield from sections.luck(sheet, width)
    if sheet and (notes := " · ".join(sheet.notes)):
        yield sections.heading(_("Notes"), "", width)
        notes = notes if len(notes) <= MOST_NOTE_LETTERS else notes[:MOST_NOTE_LETTERS] + "…"
        yield from sections.words(sections.TEXT.set(notes, width))


def _stack(strips: list[Strip], room: float) -> list[list[Strip]]:
    """Share the strips out among cards that are `room` high."""
    stacks: list[list[Strip]] = [[]]
    for strip in strips:
        if sum(each.height for each in stacks[-1]) + strip.height > room:
            carried: list[Strip] = []
            while stacks[-1] and stacks[-1][-1].sticky:
                carried.insert(0, stacks[-1].pop())
            stacks.append(carried or list(strip.heads))
        stacks[-1].append(strip)
    return stacks


def _header_height(character: KitCharacter | None) -> float:
    if character and character.url:
        return QR_SIDE + 2
    return 13 + 4.5 * bool(character and character.code) + 3.5 * bool(character and len(character.sheet.name) > 60)


def _draw(
    character: KitCharacter | None, title: str, strips: list[Strip], scale: float, count: str, piece: Pen
) -> None:
    pen = piece.at(MARGIN, MARGIN)
    _header(character, title, count, pen)
    y = _header_height(character)
    for strip in strips:
        strip.draw(pen.at(0, y, scale))
        y += strip.height * scale
    if HEIGHT - y >= 12:
        if not (character and character.sheet.notes):
            sections.heading(_("Notes"), "", WIDTH / scale).draw(pen.at(0, y, scale))
            y += sections.HEADING * scale
        while (y := y + 5.5) <= HEIGHT:
            pen.line(0, y, WIDTH, y, 0.1, SHADE)


def _header(character: KitCharacter | None, title: str, count: str, pen: Pen) -> None:
    y = _header_height(character)
    if character and character.url:
        width = WIDTH - QR_SIDE - 3
        pen.qr(WIDTH - QR_SIDE, 0, QR_SIDE, character.url)
    else:
        width = WIDTH
    pen.line(0, y - 0.6, width, y - 0.6, 0.6)
    y -= 1.4
    if character and character.code:
        y -= 4.5
        x = pen.text(0, y + 2.4, _("Your invitation:"), Type(7.5)) + 1.5
        pen.within(x, y, width - x, 4.7, character.code, Type(11, BOLD), "left")
    y -= 3.4
    small = Type(7.5, grey=SOFT)
    taken = pen.text(width, y + 1.7, f"{_('Secret')} {count}", Type(7.5, BOLD), "right") + 3
    byline = " · ".join(filter(None, (character.player if character else "", title)))
    pen.text(0, y + 1.7, small.shorten(byline, width - taken), small)
    if character and character.url:
        pen.within(0, 0, width, y, character.sheet.name, Type(17, BLACK), "left")
        return
    pen.sweet(width - 5.5, y / 2 - 0.5, 11)
    if character:
        pen.within(0, 0, width - 13, y, character.sheet.name, Type(17, BLACK), "left")
    else:
        pen.line(pen.text(0, y - 2.5, _("Name"), small) + 1, y - 1.3, width - 13, y - 1.3, 0.1)
