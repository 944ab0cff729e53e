"""The sections of a pocket card, as strips to be stacked. With no character, they are left blank to fill in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from potra.formats.kit import figures
from potra.formats.kit.figures import number, signed
from potra.formats.kit.lettering import BLACK, BOLD, Passage, Type, printed
from potra.formats.kit.pages import Drawing
from potra.formats.kit.pen import FAINT, INK, PALE, SHADE, SOFT, WHITE, Pen
from potra.gominolas import CHARACTERISTICS, Health, Sheet, Weapon, half_bag
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop, ngettext, pgettext

TEXT, STRONG, ASIDE = Type(8), Type(9, BOLD), Type(6.8, grey=SOFT)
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
    sticky: bool = False
    heads: tuple["Strip", ...] = ()


def heading(title: str, aside: str, width: float) -> Strip:
    """Return a section's heading, with `aside` in small print on the right."""

    def draw(pen: Pen) -> None:
        taken = pen.text(0, 3, title, Type(8.5, BLACK)) + 2
        pen.within(taken, 1.6, width - taken, 3, aside, ASIDE, "right")
        pen.line(0, 4.8, width, 4.8, 0.25)

    return Strip(HEADING, draw, sticky=True)


def words(passage: Passage) -> Iterator[Strip]:
    """Yield a strip for each line of `block`."""
    for line in passage.lines:
        yield Strip(passage.style.leading, partial(_line, line, passage.style))


def _line(line: str, style: Type, pen: Pen) -> None:
    pen.text(0, style.leading / 2, line, style)


def characteristics(sheet: Sheet | None, width: float) -> Iterator[Strip]:
    """Yield the boxes of the seven characteristics, and reminders of how to use them."""

    def draw(pen: Pen) -> None:
        step = (width + 0.8) / len(CHARACTERISTICS)
        for index, code in enumerate(CHARACTERISTICS):
            trait = sheet.trait(code) if sheet else None
            marked = bool(trait and trait.marked)
            cell, middle = pen.at(index * step, 1), (step - 0.8) / 2
            cell.box(0, 0, step - 0.8, 11.4, radius=1.5, fill=PALE if marked else None, weight=0.45 if marked else 0.2)
            cell.text(middle, 2, code, Type(7.5, BOLD), "centre")
            cell.text(middle, 5.9, figures.level(trait) if sheet else "", Type(14, BLACK), "centre")
            cell.text(middle, 9.6, _(LONG_NAMES[code]), Type(min(5.5, step * 0.45), grey=SOFT), "centre")

    yield Strip(13, draw)
    if not sheet or len(sheet.traits) < CROWDED:
        yield from words(ASIDE.set(_("Total = characteristic + skill + modifiers + the sweets you eat."), width))
    if not sheet or sheet.marked:
        yield from words(ASIDE.set(_("Each * you use is tiring: eat 1 obligatory sweet, which adds nothing."), width))


def listing(title: str, aside: str, entries: Sequence[tuple[str, str]], width: float) -> Iterator[Strip]:
    """Yield a heading, and names with their values down two or three columns."""
    if not entries:
        return
    columns = 3 if len(entries) > 10 and sum(len(name) for name, _value in entries) < 24 * len(entries) else 2
    step = (width + GUTTER) / columns
    rows = ceil(len(entries) / columns)
    head = heading(title, aside, width)
    yield head

    def draw(cells: list[tuple[Passage, str]], height: float, pen: Pen) -> None:
        for column, (name, value) in enumerate(cells):
            cell = pen.at(column * step, 0)
            cell.passage(0, 0, name)
            cell.text(step - GUTTER - _value_width(value), 1.7, value, STRONG)
            cell.line(0, height, step - GUTTER, height, 0.1, SHADE if value else FAINT)
            if column:
                cell.line(-GUTTER / 2, 0, -GUTTER / 2, height, 0.2)

    for row in range(rows):
        cells = [(_name(name, step - GUTTER - 0.8 - _value_width(value)), value) for name, value in entries[row::rows]]
        height = max(name.height for name, _value in cells) + (0.4 if rows < 7 else 0) if cells[0][1] else 5.5
        yield Strip(height, partial(draw, cells, height), heads=(head,))


def _name(name: str, width: float) -> Passage:
    return TEXT.fit(printed(name), width, TALLEST_NAME)


def _value_width(value: str) -> float:
    return max(STRONG.width(value), 3.2)


def attacks(sheet: Sheet | None, named: Sequence[str], width: float) -> Iterator[Strip]:
    """Yield the attack totals: a row for each weapon and a column for each skill, since a sheet does not pair them."""
    found = [trait.name for trait in figures.attack_skills(sheet, named)] if sheet else []
    titles = [*found, _("Other: add its level") if found else _("No skill (or add its level)")]
    if not sheet:
        titles = [_("With 1 sweet"), _("With 2 sweets")]
    step = min(24 if found or not sheet else 40, width * 0.62 / len(titles))
    first = width - 11 - step * len(titles)
    tops = [Type(6.8, BOLD).fit(title, step - 1, 5.8) for title in titles]
    top = max(each.height for each in tops) + 0.2

    def draw_titles(pen: Pen) -> None:
        for column, each in enumerate(tops):
            pen.passage(first + (column + 0.5) * step, (top - each.height) / 2, each, "centre")
        pen.text(width - 5.5, top / 2, _("Damage"), Type(6.8, BOLD), "centre")

    def draw(name: Passage, weapon: Weapon | None, height: float, shaded: bool, pen: Pen) -> None:
        if shaded:
            pen.box(0, 0, width, height, fill=PALE, weight=0)
        pen.passage(0.8, (height - name.height) / 2, name)
        if not sheet or not weapon:
            pen.line(0, height, width, height, 0.1, FAINT)
            return
        for column, skill in enumerate([*found, None]):
            totals = " / ".join(map(number, figures.attack_totals(sheet, skill, weapon)))
            pen.within(first + column * step + 0.4, 0, step - 0.8, height, totals, STRONG, "centre")
        pen.within(width - 11, 0, 11, height, f"×{weapon.multiplier}", STRONG, "centre")

    aside = _("with 1 sweet / with 2; each further sweet adds 1") if sheet else _("each further sweet adds 1")
    heads = (heading(pgettext("kind of action", "Attack"), aside, width), Strip(top, draw_titles, sticky=True))
    yield from heads
    for index, weapon in enumerate(figures.weapons(sheet) if sheet else [None, None]):
        label = "" if not weapon else f"{weapon.name} {signed(weapon.modifier)}" if weapon.name else _("Unarmed")
        name = _name(label, first - 1.5)
        height = max(name.height + 0.7, 4.1 if sheet else 5)
        yield Strip(height, partial(draw, name, weapon, height, bool(sheet) and index % 2 == 0), heads=heads)
    if sheet and not sheet.level("DES"):  # G11
        yield from words(ASIDE.set(_("With DES 0 the second sweet adds nothing, but you cannot skip it."), width))


def defence(sheet: Sheet | None, width: float) -> Iterator[Strip]:
    """Yield the usual defence's total and, if that costs sweets, the free one's."""
    choices = [] if sheet else [("", _("DES + Dodge"))]
    for each in figures.defences(sheet) if sheet else []:
        terms = " + ".join(TEXT.shorten(name, 18) for name in each.traits)
        if each.cost:
            terms = ngettext(
                "{traits}, after {count} obligatory sweet", "{traits}, after {count} obligatory sweets", each.cost
            ).format(traits=terms, count=each.cost)
        choices.append((number(each.total), _("Free, leaving out what has a *") if choices else terms))

    def draw(pen: Pen) -> None:
        step = width / len(choices)
        for index, (total, terms) in enumerate(choices):
            pen.box(index * step, 0.5, 8, 4.8, radius=1.2, weight=0.3)
            pen.text(index * step + 4, 2.9, total, Type(10.5, BLACK), "centre")
            pen.within(index * step + 9.5, 0, step - 10.5, 5.8, terms, TEXT, "left")

    yield heading(pgettext("kind of action", "Defence"), _("eat as many as you like; each adds 1"), width)
    yield Strip(5.6, draw)


def hit_points(health: Health | None, width: float) -> Iterator[Strip]:
    """Yield a box for each hit point. Those already lost are crossed out."""
    toughest = Health.unhurt(4)
    shown = health or toughest
    well, *wounds, out = Health.unhurt(shown.constitution).steps
    side = min(width / (toughest.full - well.lowest + 1), 4.4)

    def boxes(pen: Pen, highest: int, lowest: int, fill: float) -> float:
        for index, points in enumerate(range(highest, lowest - 1, -1)):
            x = index * side
            pen.box(x, 0, side, side, fill=fill)
            pen.text(x + side / 2, side / 2, str(points), Type(7, grey=WHITE if fill == INK else INK), "centre")
            if points > shown.points:
                pen.line(x, 0, x + side, side, 0.3)
                pen.line(x, side, x + side, 0, 0.3)
        return (highest - lowest + 1) * side

    def draw(pen: Pen) -> None:
        boxes(pen.at(0, 0.3), well.highest, well.lowest, WHITE)
        row, x = pen.at(0, side + 1.3), 0.0
        for step, fill in zip(wounds, (PALE, SHADE), strict=True):
            x += boxes(row.at(x, 0), step.highest, step.lowest, fill) + 0.7
            x += row.text(x, side / 2, signed(step.penalty), STRONG) + 1.8
        x += boxes(row.at(x, 0), out.highest, out.highest, INK) + 1
        row.text(x, side / 2 - 1.25, pgettext("condition", "Unconscious"), Type(6.8, BOLD))
        death = _("Dead at {points}").format(points=number(health.dead_at) if health else "−___")
        row.text(x, side / 2 + 1.35, death, Type(6.8))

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
    table = figures.caps(sweets, columns)
    margin = 10.5
    step = (width - margin) / CAP_COLUMNS

    def draw(cells: list[tuple[str, int]], pen: Pen) -> None:
        pen.box(0, 3.3, margin + step * len(cells), 3.8, fill=PALE, weight=0)
        pen.text(0.5, 1.7, pgettext("in the bag", "Left"), Type(6.8))
        pen.text(0.5, 5.2, pgettext("sweets to eat", "At most"), Type(6.8, BOLD))
        for column, (left, most) in enumerate(cells):
            x = margin + column * step
            pen.line(x, 0.3, x, 7.1, 0.1, FAINT)
            for y, text, style in ((1.7, left, Type(6.8)), (5.2, str(most), STRONG)):
                size = style.size * min(1, (step - 0.9) / style.width(text))
                pen.text(x + step / 2, y, text, Type(size, style.font), "centre")

    title = _("Bag: {count}").format(count=sweets or "____")
    head = heading(title, _("an action or attack eats up to half, rounded up"), width)
    yield head
    for start in range(0, len(table), CAP_COLUMNS):
        yield Strip(7.4, partial(draw, table[start : start + CAP_COLUMNS]), heads=(head,))


def luck(sheet: Sheet | None, width: float) -> Iterator[Strip]:
    """Yield a clover for each luck sweet."""
    count = sheet.luck_sweets if sheet else MOST_LUCK

    def draw(pen: Pen) -> None:
        title = _("Luck sweets: {count}").format(count=count if sheet else "__")
        x = pen.text(0, 4.2, title, Type(8.5, BLACK)) + 1.5
        for index in range(count):
            pen.clover(x + 2.4 + index * 5.2, 4.2, 4.6)
        if count:
            x += count * 5.2 + 1
            pen.within(x, 1.3, width - x, 5.8, _("Eat one to succeed. Not in a fight, nor on a retry."), ASIDE, "right")

    yield Strip(7.2, draw)
