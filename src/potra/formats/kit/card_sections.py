"""The sections of a pocket card, as strips to be stacked. With no character, they are left blank to fill in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from potra.formats.kit import card_numbers
from potra.formats.kit.card_numbers import number, signed
from potra.formats.kit.drawing import FAINT, INK, PALE, SHADE, SOFT, WHITE, Painter
from potra.formats.kit.fonts import BLACK, BOLD, TextBlock, TextStyle, printable
from potra.formats.kit.pages import Drawing
from potra.gominolas import CHARACTERISTICS, Health, Sheet, Weapon, half_bag
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop, ngettext, pgettext

TEXT, STRONG, ASIDE = TextStyle(8), TextStyle(9, BOLD), TextStyle(6.8, grey=SOFT)
HEADING, GUTTER = 5.4, 3.4
TALLEST_NAME = 25  # so that every strip fits on a card
CAP_COLUMNS, MOST_CAP_ROWS = 12, 3
MOST_LUCK = 4
CROWDED = 28  # with this many traits, a card needs its room for them
LONG_NAMES = {
    "FUE": gettext_noop("Strength"),
    "CON": gettext_noop("Constitution"),
    "DES": gettext_noop("Dexterity"),
    "PRE": gettext_noop("Presence"),
    "PER": gettext_noop("Perception"),
    "INT": gettext_noop("Intelligence"),
    "SUE": gettext_noop("Luck"),
}


@dataclass(frozen=True, slots=True)
class Strip:
    """A band across a card, which is never split between two cards.

    One that is to `keep_with_next` is never the last on a card. `headers` are drawn again above one that opens a second
    card.
    """

    height: float
    draw: Drawing
    keep_with_next: bool = False
    headers: tuple["Strip", ...] = ()


def heading(title: str, aside: str, width: float) -> Strip:
    """Return a section's heading, with `aside` in small print on the right."""

    def draw(painter: Painter) -> None:
        taken = painter.text(0, 3, title, TextStyle(8.5, BLACK)) + 2
        painter.text_in_box(taken, 1.6, width - taken, 3, aside, ASIDE, "right")
        painter.line(0, 4.8, width, 4.8, 0.25)

    return Strip(HEADING, draw, keep_with_next=True)


def text_lines(block: TextBlock) -> Iterator[Strip]:
    """Yield a strip for each line of `block`."""
    for line in block.lines:
        yield Strip(block.style.leading, partial(_line, line, block.style))


def _line(line: str, style: TextStyle, painter: Painter) -> None:
    painter.text(0, style.leading / 2, line, style)


def characteristics(sheet: Sheet | None, width: float) -> Iterator[Strip]:
    """Yield the boxes of the seven characteristics, and reminders of how to use them."""

    def draw(painter: Painter) -> None:
        step = (width + 0.8) / len(CHARACTERISTICS)
        for index, code in enumerate(CHARACTERISTICS):
            trait = sheet.trait(code) if sheet else None
            marked = bool(trait and trait.marked)
            cell, middle = painter.at(index * step, 1), (step - 0.8) / 2
            cell.box(0, 0, step - 0.8, 11.4, radius=1.5, fill=PALE if marked else None, weight=0.45 if marked else 0.2)
            cell.text(middle, 2, code, TextStyle(7.5, BOLD), "centre")
            cell.text(middle, 5.9, card_numbers.level(trait) if sheet else "", TextStyle(14, BLACK), "centre")
            cell.text(middle, 9.6, _(LONG_NAMES[code]), TextStyle(min(5.5, step * 0.45), grey=SOFT), "centre")

    yield Strip(13, draw)
    if not sheet or len(sheet.traits) < CROWDED:
        yield from text_lines(ASIDE.block(_("Total = characteristic + skill + modifiers + the sweets you eat."), width))
    if not sheet or sheet.marked:
        yield from text_lines(
            ASIDE.block(_("Each * you use is tiring: eat 1 obligatory sweet, which adds nothing."), width)
        )


def name_list(title: str, aside: str, entries: Sequence[tuple[str, str]], width: float) -> Iterator[Strip]:
    """Yield a heading, and names with their values down two or three columns."""
    if not entries:
        return
    columns = 3 if len(entries) > 10 and sum(len(name) for name, _value in entries) < 24 * len(entries) else 2
    step = (width + GUTTER) / columns
    rows = ceil(len(entries) / columns)
    head = heading(title, aside, width)
    yield head

    def draw(cells: list[tuple[TextBlock, str]], height: float, painter: Painter) -> None:
        for column, (name, value) in enumerate(cells):
            cell = painter.at(column * step, 0)
            cell.block(0, 0, name)
            cell.text(step - GUTTER - _value_width(value), 1.7, value, STRONG)
            cell.line(0, height, step - GUTTER, height, 0.1, SHADE if value else FAINT)
            if column:
                cell.line(-GUTTER / 2, 0, -GUTTER / 2, height, 0.2)

    for row in range(rows):
        cells = [(_name(name, step - GUTTER - 0.8 - _value_width(value)), value) for name, value in entries[row::rows]]
        height = max(name.height for name, _value in cells) + (0.4 if rows < 7 else 0) if cells[0][1] else 5.5
        yield Strip(height, partial(draw, cells, height), headers=(head,))


def _name(name: str, width: float) -> TextBlock:
    return TEXT.fit(printable(name), width, TALLEST_NAME)


def _value_width(value: str) -> float:
    return max(STRONG.width(value), 3.2)


def attacks(sheet: Sheet | None, named: Sequence[str], width: float) -> Iterator[Strip]:
    """Yield the attack totals: a row for each weapon and a column for each skill, since a sheet does not pair them."""
    found = [trait.name for trait in card_numbers.attack_skills(sheet, named)] if sheet else []
    titles = [*found, _("Other: add its level") if found else _("No skill (or add its level)")]
    if not sheet:
        titles = [_("With 1 sweet"), _("With 2 sweets")]
    step = min(24 if found or not sheet else 40, width * 0.62 / len(titles))
    first = width - 11 - step * len(titles)
    tops = [TextStyle(6.8, BOLD).fit(title, step - 1, 5.8) for title in titles]
    top = max(each.height for each in tops) + 0.2

    def draw_titles(painter: Painter) -> None:
        for column, each in enumerate(tops):
            painter.block(first + (column + 0.5) * step, (top - each.height) / 2, each, "centre")
        painter.text(width - 5.5, top / 2, _("Damage"), TextStyle(6.8, BOLD), "centre")

    def draw(name: TextBlock, weapon: Weapon | None, height: float, shaded: bool, painter: Painter) -> None:
        if shaded:
            painter.box(0, 0, width, height, fill=PALE, weight=0)
        painter.block(0.8, (height - name.height) / 2, name)
        if not sheet or not weapon:
            painter.line(0, height, width, height, 0.1, FAINT)
            return
        for column, skill in enumerate([*found, None]):
            totals = " / ".join(map(number, card_numbers.attack_totals(sheet, skill, weapon)))
            painter.text_in_box(first + column * step + 0.4, 0, step - 0.8, height, totals, STRONG, "centre")
        painter.text_in_box(width - 11, 0, 11, height, f"×{weapon.multiplier}", STRONG, "centre")

    aside = _("with 1 sweet / with 2; each further sweet adds 1") if sheet else _("each further sweet adds 1")
    headers = (
        heading(pgettext("kind of action", "Attack"), aside, width),
        Strip(top, draw_titles, keep_with_next=True),
    )
    yield from headers
    for index, weapon in enumerate(card_numbers.weapons(sheet) if sheet else [None, None]):
        label = "" if not weapon else f"{weapon.name} {signed(weapon.modifier)}" if weapon.name else _("Unarmed")
        name = _name(label, first - 1.5)
        height = max(name.height + 0.7, 4.1 if sheet else 5)
        yield Strip(height, partial(draw, name, weapon, height, bool(sheet) and index % 2 == 0), headers=headers)
    if sheet and not sheet.level("DES"):  # G11
        yield from text_lines(
            ASIDE.block(_("With DES 0 the second sweet adds nothing, but you cannot skip it."), width)
        )


def defence(sheet: Sheet | None, width: float) -> Iterator[Strip]:
    """Yield the usual defence's total and, if that costs sweets, the free one's."""
    choices = [] if sheet else [("", _("DES + Dodge"))]
    for each in card_numbers.defences(sheet) if sheet else []:
        terms = " + ".join(TEXT.shorten(name, 18) for name in each.traits)
        if each.cost:
            terms = ngettext(
                "{traits}, after {count} obligatory sweet", "{traits}, after {count} obligatory sweets", each.cost
            ).format(traits=terms, count=each.cost)
        choices.append((number(each.total), _("Free, leaving out what has a *") if choices else terms))

    def draw(painter: Painter) -> None:
        step = width / len(choices)
        for index, (total, terms) in enumerate(choices):
            painter.box(index * step, 0.5, 8, 4.8, radius=1.2, weight=0.3)
            painter.text(index * step + 4, 2.9, total, TextStyle(10.5, BLACK), "centre")
            painter.text_in_box(index * step + 9.5, 0, step - 10.5, 5.8, terms, TEXT, "left")

    yield heading(pgettext("kind of action", "Defence"), _("eat as many as you like; each adds 1"), width)
    yield Strip(5.6, draw)


def hit_points(health: Health | None, width: float) -> Iterator[Strip]:
    """Yield a box for each hit point. Those already lost are crossed out."""
    toughest = Health.unhurt(4)
    track = health or toughest
    well, *wounds, out = Health.unhurt(track.constitution).steps
    side = min(width / (toughest.full - well.lowest + 1), 4.4)

    def boxes(painter: Painter, highest: int, lowest: int, fill: float) -> float:
        for index, points in enumerate(range(highest, lowest - 1, -1)):
            x = index * side
            painter.box(x, 0, side, side, fill=fill)
            painter.text(
                x + side / 2, side / 2, str(points), TextStyle(7, grey=WHITE if fill == INK else INK), "centre"
            )
            if points > track.points:
                painter.line(x, 0, x + side, side, 0.3)
                painter.line(x, side, x + side, 0, 0.3)
        return (highest - lowest + 1) * side

    def draw(painter: Painter) -> None:
        boxes(painter.at(0, 0.3), well.highest, well.lowest, WHITE)
        row, x = painter.at(0, side + 1.3), 0.0
        for step, fill in zip(wounds, (PALE, SHADE), strict=True):
            x += boxes(row.at(x, 0), step.highest, step.lowest, fill) + 0.7
            x += row.text(x, side / 2, signed(step.penalty), STRONG) + 1.8
        x += boxes(row.at(x, 0), out.highest, out.highest, INK) + 1
        row.text(x, side / 2 - 1.25, pgettext("condition", "Unconscious"), TextStyle(6.8, BOLD))
        death = _("Dead at {points}").format(points=number(health.dead_at) if health else "−___")
        row.text(x, side / 2 + 1.35, death, TextStyle(6.8))

    title = _("Hit points")
    if health:
        title += f": {health.full}" if health.points == health.full else f": {number(health.points)} / {health.full}"
    aside = _("cross them out; wounds lower every total")
    if not health:
        bodies = [Health.unhurt(level) for level in range(5)]
        aside = _("for CON 0 to 4: {points}").format(points=", ".join(str(each.full) for each in bodies))
    yield heading(title, aside, width)
    yield Strip(2 * side + 1.6, draw)


def bag(sheet: Sheet | None, width: float) -> Iterator[Strip]:
    """Yield the table of the most that may be eaten for what is left in the bag."""
    sweets = sheet.bag if sheet else 0
    rows = max(ceil(half_bag(sweets) / CAP_COLUMNS), 1)
    columns = CAP_COLUMNS * rows if rows <= MOST_CAP_ROWS else 2 * CAP_COLUMNS
    table = card_numbers.half_bag_table(sweets, columns)
    margin = 10.5
    step = (width - margin) / CAP_COLUMNS

    def draw(cells: list[tuple[str, int]], painter: Painter) -> None:
        painter.box(0, 3.3, margin + step * len(cells), 3.8, fill=PALE, weight=0)
        painter.text(0.5, 1.7, pgettext("in the bag", "Left"), TextStyle(6.8))
        painter.text(0.5, 5.2, pgettext("sweets to eat", "At most"), TextStyle(6.8, BOLD))
        for column, (left, most) in enumerate(cells):
            x = margin + column * step
            painter.line(x, 0.3, x, 7.1, 0.1, FAINT)
            for y, text, style in ((1.7, left, TextStyle(6.8)), (5.2, str(most), STRONG)):
                size = style.size * min(1, (step - 0.9) / style.width(text))
                painter.text(x + step / 2, y, text, TextStyle(size, style.font), "centre")

    title = _("Bag: {count}").format(count=sweets or "____")
    head = heading(title, _("an action or attack eats up to half, rounded up"), width)
    yield head
    for start in range(0, len(table), CAP_COLUMNS):
        yield Strip(7.4, partial(draw, table[start : start + CAP_COLUMNS]), headers=(head,))


def luck(sheet: Sheet | None, width: float) -> Iterator[Strip]:
    """Yield a clover for each luck sweet."""
    count = sheet.luck_sweets if sheet else MOST_LUCK

    def draw(painter: Painter) -> None:
        title = _("Luck sweets: {count}").format(count=count if sheet else "__")
        x = painter.text(0, 4.2, title, TextStyle(8.5, BLACK)) + 1.5
        for index in range(count):
            painter.clover(x + 2.4 + index * 5.2, 4.2, 4.6)
        if count:
            x += count * 5.2 + 1
            painter.text_in_box(
                x, 1.3, width - x, 5.8, _("Eat one to succeed. Not in a fight, nor on a retry."), ASIDE, "right"
            )

    yield Strip(7.2, draw)
