"""Building the whole kit, part by part."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import TypeVar

from potra.errors import BadInput, Notice
from potra.formats.item_lists import items_in
from potra.formats.kit import master_pages, notices, packets
from potra.formats.kit.badges_and_labels import BADGES, LABELS, draw_badge, draw_bag_label
from potra.formats.kit.cards import CARDS, card_drawings
from potra.formats.kit.contents import KitCharacter, KitItem, KitObstacle, KitReminder, Part, Printout
from potra.formats.kit.item_cards import ITEMS, draw_item_card
from potra.formats.kit.masters_book import add_masters_book
from potra.formats.kit.obstacle_cards import OBSTACLES, draw_obstacle_card
from potra.formats.kit.pages import Document, Drawing, Grid
from potra.formats.kit.rules_page import add_rules_page
from potra.limits import check_name_length
from potra.names import alphabetical
from potra.wording.catalogue import gettext as _

Item = TypeVar("Item")

# The steps of progress that a character counts for in each part, roughly as the time goes.
_STEPS = {Part.CARDS: 8, Part.BADGES: 1, Part.LABELS: 1, Part.ROSTER: 1, Part.RECOUNT: 1}
_STORY_STEPS = {Part.PACKETS: 8, Part.BOOK: 8}


def make_kit(
    title: str,
    characters: Iterable[KitCharacter],
    obstacles: Iterable[KitObstacle] = (),
    *,
    parts: Iterable[Part | str] = Part,
    attack_skills: Iterable[str] = (),
    progress: Callable[[int, int], None] | None = None,
    whole_cast: Iterable[KitCharacter] | None = None,
    items: Iterable[KitItem] | None = None,
    reminders: Iterable[KitReminder] = (),
) -> Printout:
    """Return a PDF of `parts`, with the characters in alphabetical order in each, so that the cut piles match.

    `attack_skills` names the skills whose attacks the cards add up, in place of a guess from their names.
    `progress` is called with the steps done and the steps in all. The same input always gives the same bytes.
    `whole_cast` is everyone, for the who's who and the plots, when `characters` are only some.
    With no `items`, they are those that the characters' stories list.
    """
    cast = sorted(characters, key=lambda each: alphabetical(each.sheet.name))
    everyone = cast if whole_cast is None else sorted(whole_cast, key=lambda each: alphabetical(each.sheet.name))
    kit = _Kit(
        Document(check_name_length(title)),
        cast,
        tuple(obstacles),
        _items(cast, items),
        tuple(reminders),
        _parts(parts),
        tuple(attack_skills),
        progress,
        any(each.story for each in cast),
    )
    kit.draw()
    kit.draw_stories(everyone)
    if not kit.document.pages and cast and kit.parts and kit.parts <= _STORY_STEPS.keys():
        message = _("There is no story to print. Add columns such as Description, Background or Secret to the roster.")
        raise BadInput("empty_kit", message=message)
    if not kit.document.pages:
        raise BadInput("empty_kit", message=_("There is nothing to print: those parts need characters or obstacles."))
    printout = Printout(
        kit.document.finish(),
        kit.document.pages,
        kit_notices(title, cast, kit.obstacles, parts=kit.parts, items=kit.items),
    )
    kit.advance(kit.steps - kit.done)
    return printout


def kit_notices(
    title: str,
    characters: Sequence[KitCharacter],
    obstacles: Sequence[KitObstacle] = (),
    *,
    parts: Iterable[Part | str] = Part,
    items: Iterable[KitItem] | None = None,
) -> tuple[Notice, ...]:
    """Return the notices that `make_kit` would give, without the wait for the drawing."""
    wanted = _parts(parts)
    return (
        *notices.about_letters(title, [title]),
        *notices.about_characters(characters if wanted & _STEPS.keys() else ()),
        *notices.about_stories(characters if wanted & _STORY_STEPS.keys() else ()),
        *notices.about_whos_who(characters, characters if Part.PACKETS in wanted else ()),
        *notices.about_obstacles(obstacles if Part.OBSTACLES in wanted else ()),
        *notices.about_items(_items(characters, items) if Part.ITEMS in wanted else ()),
    )


def _items(characters: Iterable[KitCharacter], given: Iterable[KitItem] | None) -> list[KitItem]:
    """Return the items in the order of their holders, so that their pile matches the others."""
    listed = (KitItem(**asdict(item), holder=each.sheet.name) for each in characters for item in items_in(each.story))
    return sorted(listed if given is None else given, key=lambda each: (not each.holder, alphabetical(each.holder)))


def _parts(names: Iterable[Part | str]) -> frozenset[Part]:
    try:
        return frozenset(map(Part, names))
    except ValueError:
        message = _("The parts of a kit are: {parts}.").format(parts=", ".join(Part))
        raise BadInput("unknown_part", message=message) from None


@dataclass
class _Kit:
    document: Document
    characters: Sequence[KitCharacter]
    obstacles: Sequence[KitObstacle]
    items: Sequence[KitItem]
    reminders: Sequence[KitReminder]
    parts: frozenset[Part]
    attack_skills: Sequence[str]
    progress: Callable[[int, int], None] | None
    has_story: bool
    done: int = 0

    @property
    def steps(self) -> int:
        """Return the steps of progress in all. The last tenth or so is writing the file."""
        steps = _STEPS | _STORY_STEPS if self.has_story else _STEPS
        drawing = len(self.characters) * sum(steps.get(part, 0) for part in self.parts)
        drawing += len(self.obstacles) * (Part.OBSTACLES in self.parts)
        drawing += len(self.items) * (Part.ITEMS in self.parts)
        return drawing + drawing // 10 + 1

    def advance(self, steps: int) -> None:
        self.done += steps
        if self.progress:
            self.progress(self.done, self.steps)

    def each(self, part: Part, items: Sequence[Item]) -> Iterator[Item]:
        """Yield `items` if `part` is wanted, reporting progress after each."""
        for item in items if part in self.parts else ():
            yield item
            self.advance(min((_STEPS | _STORY_STEPS).get(part, 1), self.steps - self.done))

    def draw(self) -> None:
        document, title, cast = self.document, self.document.title, self.characters
        secret, public = _("Secret: give each to its player alone"), _("Anyone may see these")
        pocket = (
            card for each in self.each(Part.CARDS, cast) for card in card_drawings(each, title, self.attack_skills)
        )
        document.pieces(_("Pocket cards"), secret, CARDS, pocket)
        badges = (partial(draw_badge, each.sheet.name, each.player, title) for each in self.each(Part.BADGES, cast))
        document.pieces(
            _("Badges"), public, BADGES, self._with_spares(BADGES, badges, partial(draw_badge, None, "", title))
        )
        labels = (
            partial(draw_bag_label, each.sheet.name, each.player, each.sheet.bag)
            for each in self.each(Part.LABELS, cast)
        )
        document.pieces(
            _("Bag labels"), public, LABELS, self._with_spares(LABELS, labels, partial(draw_bag_label, None, "", 0))
        )
        if Part.RULES in self.parts:
            add_rules_page(document)
        if Part.ROSTER in self.parts and cast:
            master_pages.add_roster(document, self.each(Part.ROSTER, cast))
        if Part.ROSTER in self.parts and self.obstacles:
            master_pages.add_difficulties(document, self.obstacles)
        if Part.RECOUNT in self.parts and cast:
            master_pages.add_recount(document, self.each(Part.RECOUNT, cast))
        if Part.BLANKS in self.parts:
            document.pieces(_("Blank cards"), "", CARDS, card_drawings(None, title) * CARDS.places)
        posted = (partial(draw_obstacle_card, each, title) for each in self.each(Part.OBSTACLES, self.obstacles))
        folding = any(each.folds for each in self.obstacles)
        document.pieces(_("Obstacles"), _("Fold any flaps before players arrive") if folding else "", OBSTACLES, posted)
        held = (partial(draw_item_card, each, title) for each in self.each(Part.ITEMS, self.items))
        with_spares = self._with_spares(ITEMS, held, partial(draw_item_card, KitItem(""), title))
        document.pieces(_("Items"), _("Cut the name off each as it goes in its envelope"), ITEMS, with_spares)
        if Part.ITEMS in self.parts and self.items:
            master_pages.add_items(document, self.items)
        if Part.REMINDERS in self.parts and self.reminders:
            master_pages.add_reminders(document, self.reminders)

    def draw_stories(self, everyone: Sequence[KitCharacter]) -> None:
        if Part.PACKETS in self.parts and (recipients := packets.recipients(self.characters, everyone)):
            packets.add_packets(self.document, self.each(Part.PACKETS, recipients), len(recipients), everyone)
        if Part.BOOK in self.parts and self.has_story:
            add_masters_book(self.document, self.each(Part.BOOK, self.characters), everyone)

    def _with_spares(self, grid: Grid, drawings: Iterable[Drawing], spare: Drawing) -> Iterator[Drawing]:
        """Yield `drawings` and, if blank cards are wanted, fill the rest of the page with `spare`."""
        count = 0
        for drawing in drawings:
            count += 1
            yield drawing
        if Part.BLANKS in self.parts:
            yield from [spare] * (-count % grid.places)
