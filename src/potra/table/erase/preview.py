"""Previewing what erasing a person would remove, with only the words that the asker may read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from potra.table.accounts import hosting
from potra.table.core import authorship
from potra.table.core.entry_kind import Named
from potra.table.core.errors import NotFound
from potra.table.core.viewer import Viewer, viewer_at
from potra.table.erase import commands
from potra.table.erase.plan import Cut, ErasurePlan
from potra.table.models import Account, Character, Entry, Game, Scene, Seat
from potra.table.models.material import Material
from potra.table.models.organising import Obstacle
from potra.table.models.room import Item
from potra.table.models.story import StoryText
from potra.table.systems.shared_kinds import POST

# Of posts and reasons, of which there may be thousands, only the beginnings of the latest are quoted.
MOST_QUOTED = 20
LONGEST_QUOTE = 200

KINDS = {
    "description": _("From characters' descriptions"),
    "sheet": _("From sheets' notes and details"),
    "first_sheet": _("Sheets that were never approved"),
    "master_notes": _("From the master's notes"),
    "synopsis": _("From the synopsis"),
    "story": _("From characters' stories"),
    "epilogue": _("Epilogues"),
    "material": _("From pages of material"),
    "roster": _("Their name in the roster"),
    "obstacle": _("From obstacles' descriptions"),
    "item": _("From items' descriptions"),
    "edited_post": _("From posts that someone else wrote or edited"),
    "post": _("Posts"),
    "reason": _("Reasons and outcome texts of rolls, awards and the like"),
    "absence": _("Their notice of absence"),
    "picture": _("Pictures"),
}


@dataclass(frozen=True)
class Quote:
    """Words that will go. If `doubtful`, someone else may have written some of them."""

    where: str
    words: str
    doubtful: bool


@dataclass(frozen=True)
class Group:
    """All that will go of one of `KINDS`. There may be fewer quotes than its count, or none."""

    kind: str
    title: str
    count: int
    quotes: list[Quote]


@dataclass(frozen=True)
class Preview:
    """What will go from one game. The game is None for a host who has no seat at it."""

    game: Named | None
    groups: list[Group]


class _Item(NamedTuple):
    kind: str
    words: str = ""
    subject: Character | Item | Obstacle | None = None
    # Nobody but the person being erased had a hand in the words.
    own: bool = True
    doubtful: bool = False


def of_seat(viewer: Viewer, seat: Seat) -> Preview:
    """Return, for a master, what erasing that seat's person from the game would remove."""
    viewer.must_be_master()
    if seat.erased:
        raise NotFound
    return _preview(seat, viewer, themselves=seat == viewer.seat)


def of_account(by: Account, account_id: str) -> list[Preview]:
    """Return a preview for each game of one's own account, or as the host of anyone's."""
    account = by if account_id == by.id else hosting.account(by, account_id)
    seated = {each.game_id: each for each in by.seats.select_related("game")}
    return [
        _preview(seat, viewer_at(seated[seat.game_id]) if seat.game_id in seated else None, themselves=account == by)
        for seat in commands.seats_of(account)
    ]


def _preview(seat: Seat, viewer: Viewer | None, *, themselves: bool) -> Preview:
    """Group what would be removed, and quote what the viewer may read.

    A master reads it all, and the person what is their own or on their sheet. Anyone else gets the counts.
    """
    master = viewer is not None and viewer.is_master

    def readable(item: _Item) -> bool:
        played = viewer is not None and item.subject is not None and item.subject.id in viewer.plays
        on_their_sheet = played and item.kind in ("sheet", "description")
        return bool(item.words and (master or (themselves and (item.own or on_their_sheet))))

    def where(subject: Character | Item | Obstacle | None) -> str:
        public = viewer is not None and isinstance(subject, Character) and not subject.hidden
        return subject.name if subject and (master or public) else ""

    items, groups = list(_items(ErasurePlan(seat))), []
    for kind, title in KINDS.items():
        if found := [each for each in items if each.kind == kind]:
            quoted = list(filter(readable, found))
            if kind in ("post", "reason"):
                latest = reversed(quoted[-MOST_QUOTED:])
                quoted = [each._replace(words=Truncator(each.words).chars(LONGEST_QUOTE)) for each in latest]
            quotes = [Quote(where(each.subject), each.words, each.doubtful) for each in quoted]
            groups.append(Group(kind, str(title), len(found), quotes))
    return Preview({"id": seat.game.id, "name": seat.game.name} if viewer or themselves else None, groups)


def _items(plan: ErasurePlan) -> Iterator[_Item]:
    yield from (_item_of(cut, plan.seat) for cut in plan.cuts)
    for content, texts in plan.contents:
        # Others' entries only repeat the person's words, and counting them could betray a secret one.
        if content.entry.seat_id == plan.seat.id:
            kept_in_order = (content.text, content.notes, *content.more.values())
            words = "\n".join(each for each in kept_in_order if isinstance(each, str) and each in texts)
            yield _Item("post" if content.entry.kind == POST.name else "reason", words)
    for character in plan.first_sheets:
        sent = character.first_sheet or {}
        yield _Item("first_sheet", "\n".join([sent["name"], *authorship.sheet_lines(sent)]), character)
    yield from (_Item("roster", each.player, each.character, own=False) for each in plan.castings)
    yield from (_Item("absence", each.note) for each in plan.absences)
    yield from [_Item("picture")] * plan.seat.pictures.count()


def _item_of(cut: Cut, seat: Seat) -> _Item:
    subject, own = cut.text.subject, cut.authors == {seat.id}
    if isinstance(subject, Entry):
        return _Item("edited_post" if subject.kind == POST.name else "reason", cut.words, None, own, cut.doubtful)
    if isinstance(subject, Game | Scene):
        return _Item(cut.text.part, cut.words, None, own, cut.doubtful)
    if isinstance(subject, Material):
        return _Item("material", cut.words, None, own, cut.doubtful)
    if isinstance(subject, StoryText):
        kind = "epilogue" if subject.kind == StoryText.Kind.EPILOGUE else "story"
        return _Item(kind, cut.words, subject.character, own, cut.doubtful)
    kind = "obstacle" if isinstance(subject, Obstacle) else "item" if isinstance(subject, Item) else cut.text.part
    return _Item(kind, cut.words, subject, own, cut.doubtful)
