"""The masters' pages: the roster, with the obstacles' difficulties, the recount sheet, items and reminders."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from potra.formats.kit import card_numbers
from potra.formats.kit.card_numbers import number, signed
from potra.formats.kit.contents import KitCharacter, KitItem, KitObstacle, KitReminder
from potra.formats.kit.drawing import FAINT, PALE, SOFT, Painter
from potra.formats.kit.fonts import BOLD, TextBlock, TextStyle
from potra.formats.kit.item_cards import numbers_of
from potra.formats.kit.pages import HEIGHT, WIDTH, Document
from potra.gominolas import CHARACTERISTICS
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import pgettext
from potra.wording.phrases import excerpt

NAME, PLAYER, DETAIL, FIGURE = TextStyle(9.5, BOLD), TextStyle(8, grey=SOFT), TextStyle(8), TextStyle(10)
_TITLES_TOP, _TITLES_HEIGHT = 14, 8


@dataclass
class _Table:
    """A table that runs down as many pages as it needs. The first column takes the width that the others leave."""

    document: Document
    part: str
    first: str
    columns: Sequence[tuple[str, float]]
    ruled: bool = False

    def __post_init__(self) -> None:
        self.name_width = WIDTH - sum(width for _title, width in self.columns)
        self._new_page()

    def row(self, name: str, player: str, cells: Sequence[str], details: str = "") -> None:
        """Draw a row. An empty cell is left to be written in."""
        room = self.name_width - 3
        names, players = NAME.block(name, room), PLAYER.block(player, room)
        beside = len(names.lines) == len(players.lines) == 1
        beside = beside and NAME.width(names.lines[0]) + 2 + PLAYER.width(players.lines[0]) <= room
        text_height = names.height + (0 if beside else players.height)
        height = max(text_height + 1, 8.5 if self.ruled else 5.5)
        below = DETAIL.block(details, WIDTH - 5)
        if self.y + height + min(below.height, 60) + 1 > HEIGHT:
            self._new_page()
        painter = self.painter.at(0, self.y)
        if not self.ruled:
            painter.box(0, 0, WIDTH, height, fill=PALE, weight=0)
        under = painter.block(1.5, (height - text_height) / 2, names)
        if beside:
            painter.text(3.5 + NAME.width(names.lines[0]), height / 2 + 0.2, players.lines[0], PLAYER)
        else:
            painter.block(1.5, under, players)
        self._cells(painter, cells, height, FIGURE)
        self.y += height
        self._details(below)
        self.painter.line(0, self.y, WIDTH, self.y, 0.15, FAINT)

    def _details(self, details: TextBlock) -> None:
        for line in details.lines:
            if self.y + DETAIL.leading + 1 > HEIGHT:
                self._new_page()
            self.painter.text(4, self.y + DETAIL.leading / 2 + 0.4, line, DETAIL)
            self.y += DETAIL.leading
        self.y += 1 if details.lines else 0

    def _cells(self, painter: Painter, cells: Sequence[str], height: float, style: TextStyle) -> None:
        x = self.name_width
        for (_title, width), cell in zip(self.columns, cells, strict=True):
            painter.text_in_box(x + 0.4, 0, width - 0.8, height, cell, style, "centre")
            if self.ruled:
                painter.line(x, 0, x, height, 0.15, FAINT)
            x += width

    def _new_page(self) -> None:
        self.painter = self.document.headed_page(self.part, _("For the masters only"))
        titles = self.painter.at(0, _TITLES_TOP)
        titles.text(1.5, _TITLES_HEIGHT / 2, self.first, TextStyle(8, BOLD))
        self._cells(titles, [title for title, _width in self.columns], _TITLES_HEIGHT, TextStyle(8, BOLD))
        self.y: float = _TITLES_TOP + _TITLES_HEIGHT
        self.painter.line(0, self.y, WIDTH, self.y, 0.3)


def add_roster(document: Document, characters: Iterable[KitCharacter]) -> None:
    """Add the masters' table of every character's numbers."""
    columns = [(code, 9.0) for code in CHARACTERISTICS]
    columns += [(pgettext("kind of action", "Defence"), 14), (_("Hit points"), 14), (_("Dead at"), 12)]
    table = _Table(document, _("Masters' roster"), _("Character"), [*columns, (pgettext("of sweets", "Bag"), 12)])
    for character in characters:
        sheet, health = character.sheet, character.health
        defence = card_numbers.defences(sheet)[0]
        cells = [
            *(card_numbers.level(sheet.trait(code)) for code in CHARACTERISTICS),
            f"{defence.total}{'*' * defence.cost}",
            str(health.full) if health.points == health.full else f"{number(health.points)}/{health.full}",
            number(health.dead_at),
            str(sheet.bag),
        ]
        details = [
            *(f"{trait.name} {card_numbers.level(trait)}" for trait in card_numbers.skills(sheet)),
            *(f"{each.name} {signed(each.value)}" for each in sheet.modifiers),
            *(f"{each.name} {signed(each.modifier)}/×{each.multiplier}" for each in sheet.weapons),
        ]
        table.row(sheet.name, character.player, cells, " · ".join(details))


def add_difficulties(document: Document, obstacles: Iterable[KitObstacle]) -> None:
    """Add the masters' table of obstacles, with room to note who has failed."""
    columns = [(_("Code"), 28.0), (_("Difficulty"), 20), (_("Who has failed, and their difficulty now"), 80)]
    table = _Table(document, _("Difficulties"), _("Obstacle"), columns, ruled=True)
    for obstacle in obstacles:
        table.row(obstacle.name, "", [obstacle.code or "", number(obstacle.difficulty), ""])


def add_items(document: Document, items: Iterable[KitItem]) -> None:
    """Add the masters' table of who has each item, with room to note where it goes."""
    columns = [(_("Modifier"), 20.0), (_("Who has it"), 45), (_("Passed on to"), 60)]
    table = _Table(document, _("Who has each item"), _("Item"), columns, ruled=True)
    for item in items:
        table.row(item.name, "", [numbers_of(item), item.holder, ""], item.description)


def add_reminders(document: Document, reminders: Iterable[KitReminder]) -> None:
    """Add the masters' timetable, and rule the rest of its last page for a log kept by hand."""
    table = _Table(document, _("Reminders"), _("Note"), [(_("When"), 32), (_("Done"), 14)], ruled=True)
    for each in reminders:
        start = excerpt(" ".join(each.text.split()), 300)
        table.row(start, "", [each.when, ""], each.text if len(each.text) > 300 else "")
    while table.y + 10 < HEIGHT:
        table.row("", "", ["", ""])


def add_recount(document: Document, characters: Iterable[KitCharacter]) -> None:
    """Add the table of what to put in each bag, with room for what is found in it at the end."""
    titles = [
        _("Sweets to pack"),
        _("Luck to pack"),
        _("Handed out"),
        _("Sweets left"),
        _("Hit points"),
        _("Pequis won"),
        _("Next bag"),
    ]
    table = _Table(document, _("Recount sheet"), _("Character"), [(title, 16) for title in titles], ruled=True)
    blanks = [""] * (len(titles) - 2)
    sweets = luck = 0
    for character in characters:
        sheet = character.sheet
        sweets, luck = sweets + sheet.bag, luck + sheet.luck_sweets
        table.row(sheet.name, character.player, [str(sheet.bag), str(sheet.luck_sweets), *blanks])
    table.painter.line(0, table.y, WIDTH, table.y, 0.5)
    table.row(_("All the bags"), "", [str(sweets), str(luck), *blanks])
