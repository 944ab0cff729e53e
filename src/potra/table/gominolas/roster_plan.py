"""Working out what importing a roster would change in a game."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, TypedDict

from django.utils.translation import gettext as _

from potra.formats.item_lists import ListedItem, items_in
from potra.formats.roster import BagSource, Column, Preview, Role, RosterErrors
from potra.formats.story import Story, StoryColumn
from potra.gominolas import CHARACTERISTICS
from potra.names import alphabetical, fold
from potra.table.core import bulk_ledger
from potra.table.core.errors import bad_input
from potra.table.core.text import clean_name
from potra.table.core.viewer import Viewer
from potra.table.gominolas import current_day, roster_columns, roster_renames, rosters, story_texts
from potra.table.gominolas.bag_filling import FIRST_FILLS, Filling
from potra.table.models import Character
from potra.table.models.organising import Casting
from potra.table.models.record import SWEETS
from potra.table.reads import stories
from potra.table.systems.registry import GOMINOLAS

_SKILLS = {Role.SKILL, Role.SKILLS}
_PARTS = {
    "modifiers": {Role.MODIFIER, Role.MODIFIERS},
    "weapons": {Role.WEAPON, Role.WEAPONS},
    "notes": {Role.NOTES},
}


@dataclass(frozen=True)
class Row:
    """One character of a roster, with its sheet in stored form."""

    name: str
    player: str
    sheet: dict[str, Any]
    bag: int
    pequis: int | None
    source: BagSource
    story: Story = ()


@dataclass(frozen=True)
class Cast:
    """A roster made ready to store, before the lock is taken. It has nothing of the skipped columns."""

    rows: tuple[Row, ...]
    roles: tuple[Role, ...]
    filling: Filling
    # Saved for the next import. Out of the repr, by which a repeated call is recognised: saving them changes them.
    columns: tuple[Column, ...] = field(default=(), repr=False)
    chosen: roster_columns.Choices = field(default_factory=dict, repr=False)
    story_columns: tuple[StoryColumn, ...] = ()


def cast_from(preview: Preview, filling: Filling, chosen: roster_columns.Choices | None = None) -> Cast:
    """Return a previewed roster ready to store, or raise its errors. `chosen` are the roles that replaced guesses."""
    if preview.errors:
        raise RosterErrors(preview.errors)
    rows = (
        Row(
            clean_name(each.sheet.name),
            clean_name(each.player) if fold(each.player) else "",
            GOMINOLAS.to_store(each.sheet),
            each.sheet.bag,
            each.pequis,
            each.bag_source,
            each.story,
        )
        for each in preview.roster.characters
    )
    roles = tuple(sorted({each.role for each in preview.columns}))
    columns = tuple(replace(each, samples=()) for each in preview.columns)
    return Cast(tuple(rows), roles, filling, columns, chosen or {}, preview.roster.story_columns)


@dataclass(frozen=True)
class RowChange:
    """What importing one row would do to its character. `bag_before` is None for a new one."""

    character: Character
    casting: Casting
    bag: int
    bag_before: int | None = None
    in_play: bool = False
    before: Character | None = None
    sheet_changed: bool = True
    casting_changed: bool = True
    pequis: int | None = None  # what to set its counter to, if the roster changes that
    story: Story = ()  # its texts in the roster's story columns
    story_changed: bool = False
    # The headers of texts that were written on the site, and that the roster would replace.
    overwritten: tuple[str, ...] = ()

    @property
    def status(self) -> str:
        """`new`, `updated` or `unchanged`."""
        if self.bag_before is None:
            return "new"
        changed = self.sheet_changed or self.casting_changed or self.story_changed or self.bag != self.bag_before
        return "updated" if changed else "unchanged"

    @property
    def items(self) -> list[ListedItem]:
        """The items that its story lists."""
        return items_in(self.story)

    @property
    def luck_sweets(self) -> int:
        """The luck sweets that the character starts with: its SUE."""
        return next((each["level"] for each in self.character.sheet["traits"] if each["name"] == "SUE"), 0)


def plan(viewer: Viewer, cast: Cast, renames: Mapping[str, str] | None = None) -> list[RowChange]:
    """Return what importing would do for each row, saving nothing. `renames` maps characters' ids to roster names."""
    viewer.must_be_master()
    game = viewer.game
    # Of two with one name, the last wins: the one in play, then the player's, then the older.
    with_sheets = viewer.characters().filter(blank=False).order_by("-retired", "-npc", "-created")
    known = {fold(each.name): each for each in with_sheets}
    known |= _renamed(with_sheets, known, cast, renames or {})
    bags, castings = bulk_ledger.balances(game, SWEETS), rosters.castings(game)
    moved = current_day.movements(game).filter(kind=SWEETS).exclude(entry__kind__in=FIRST_FILLS).order_by()
    in_play = set(moved.values_list("character_id", flat=True).distinct())
    changes = []
    for row in cast.rows:
        if old := known.get(fold(row.name)):
            casting = castings.get(old.id) or Casting(character=old, bag_given=True)
            changes.append(_update(row, cast, old, casting, bags.get(old.id, 0), in_play=old.id in in_play))
        else:
            new = Character(game=game, name=row.name, sheet=row.sheet)
            casting = Casting(
                character=new, player=row.player, pequis=row.pequis, bag_given=row.source is BagSource.GIVEN
            )
            changes.append(RowChange(new, casting, row.bag, pequis=row.pequis))
    return list(_with_stories(viewer, cast, changes))


def _with_stories(viewer: Viewer, cast: Cast, changes: Sequence[RowChange]) -> Iterator[RowChange]:
    """Yield each row's change with its effect on the story. A blank cell empties a text; a missing column does not."""
    stored, edited = stories.stories(viewer), story_texts.edited_on_site(viewer.game)
    headers = {fold(each.header): each.header for each in cast.story_columns}
    for row, change in zip(cast.rows, changes, strict=True):
        old = [each for each in stored.get(change.character.id, ()) if fold(each.header) in headers]
        before, after = ({fold(each.header): each.text for each in own} for own in (old, row.story))
        by_hand = edited.get(change.character.id, ())
        lost = (header for key, header in headers.items() if key in by_hand and before.get(key) != after.get(key))
        yield replace(change, story=row.story, story_changed=set(old) != set(row.story), overwritten=tuple(lost))


def _renamed(
    with_sheets: Iterable[Character], known: Mapping[str, Character], cast: Cast, renames: Mapping[str, str]
) -> dict[str, Character]:
    """Return the renamed characters by their folded new names, or refuse a rename that does not fit the roster."""
    names, by_id = {fold(row.name) for row in cast.rows}, {each.id: each for each in with_sheets}
    found = {}
    for each, name in renames.items():
        character, key = by_id.get(each), fold(clean_name(name))
        if character and known.get(key) is character:
            continue  # it has that name already
        if not character or (fold(character.name) in names and known[fold(character.name)] is character):
            raise bad_input(_("Only a character that is in the game, and not in the roster, can be renamed."))
        if key not in names or key in known or key in found:
            message = _("“%(name)s” must be a new name in the roster, and be given to one character only.")
            raise bad_input(message % {"name": name})
        found[key] = character
    return found


def _update(row: Row, cast: Cast, character: Character, casting: Casting, held: int, *, in_play: bool) -> RowChange:
    """Return what a row changes in a character that the game already has. A bag that is in play stays."""
    before, player, pequis = copy(character), casting.player, casting.pequis
    character.name, character.sheet = row.name, _merged(character.sheet, row.sheet, cast.roles)
    if Role.PLAYER in cast.roles:
        casting.player = row.player
    bag = held
    if not in_play:
        casting.pequis = pequis if row.pequis is None else row.pequis
        if row.source is not BagSource.MISSING:
            bag, casting.bag_given = row.bag, row.source is BagSource.GIVEN
        elif not (casting.bag_given and held):
            bag, casting.bag_given = cast.filling.bag(pequis or 0), False
    return RowChange(
        character,
        casting,
        bag,
        bag_before=held,
        in_play=in_play,
        before=before,
        sheet_changed=(before.name, before.sheet) != (character.name, character.sheet),
        casting_changed=(player, pequis) != (casting.player, casting.pequis),
        pequis=casting.pequis if casting.pequis != pequis else None,
    )


def _merged(old: dict[str, Any], new: dict[str, Any], roles: Collection[Role]) -> dict[str, Any]:
    """Return the old sheet with every part replaced that the roster has a column for, even a blank one."""
    given = {each["name"] for each in new["traits"]} | set(roles)
    kept = [
        each
        for each in old["traits"]
        if (each["name"] not in given if each["name"] in CHARACTERISTICS else _SKILLS.isdisjoint(roles))
    ]
    traits = [*kept, *new["traits"]]
    if sorted(traits, key=lambda each: each["name"]) == sorted(old["traits"], key=lambda each: each["name"]):
        traits = old["traits"]
    elif kept:
        order = {code: place for place, code in enumerate(CHARACTERISTICS)}
        traits.sort(key=lambda each: order.get(each["name"], len(order)))
    return {**old, "traits": traits, **{part: new[part] for part in _PARTS if not _PARTS[part].isdisjoint(roles)}}


@dataclass(frozen=True)
class Absent:
    """A character of the game that the roster lacks. `near` is a new name in the roster that may be its own."""

    character: Character
    near: str | None


def absent(viewer: Viewer, changes: Sequence[RowChange]) -> list[Absent]:
    """Return the game's characters that the roster lacks, sorted by name, each with any likely new name."""
    matched, castings = {each.character.id for each in changes}, rosters.castings(viewer.game)
    left = [each for each in rosters.active_characters(viewer).only("id", "name") if each.id not in matched]
    left.sort(key=lambda each: alphabetical(each.name))
    offered = roster_renames.suggest(
        {each.id: (each.name, castings[each.id].player if each.id in castings else "") for each in left},
        {each.character.name: each.casting.player for each in changes if each.before is None},
    )
    return [Absent(each, offered.get(each.id)) for each in left]


class Tally(TypedDict):
    """The totals of an import."""

    new: int
    updated: int
    unchanged: int
    bags_in_play: int
    shopping_total: int
    luck_sweets: int


def tally(changes: Sequence[RowChange]) -> Tally:
    """Count the rows by status, and the sweets to buy for the bags that are not yet in play."""
    statuses = [each.status for each in changes]
    to_fill = [each for each in changes if not each.in_play and not each.character.retired]
    return {
        "new": statuses.count("new"),
        "updated": statuses.count("updated"),
        "unchanged": statuses.count("unchanged"),
        "bags_in_play": sum(each.in_play for each in changes),
        "shopping_total": sum(each.bag for each in to_fill),
        "luck_sweets": sum(each.luck_sweets for each in to_fill),
    }
