"""What each viewer may know of a character."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from django.core.paginator import Paginator

from potra.names import alphabetical, fold
from potra.table.core import ledger
from potra.table.core.conflicts import version_of
from potra.table.core.viewer import Viewer
from potra.table.models import Balance, Character, Group
from potra.table.models.record import COUNTER
from potra.table.reads.player_names import intended_player_name
from potra.table.systems.hooks import hooks_of
from potra.table.systems.registry import system_of

PAGE = 50
_LISTED = ("id", "name", "npc", "group", "seat__name", "casting__player")


@dataclass(frozen=True)
class Profile:
    """A character as one viewer may see it. The sheet and the numbers are None except for its player and masters."""

    id: str
    game: str
    name: str
    npc: bool
    hidden: bool
    player: str | None
    # For the masters: whom the roster or the sheet names, seated or not.
    meant_for: str
    yours: bool
    balance: int | None
    # Sealed choices are hidden even from the masters, who may be running the other side.
    held: int | None
    sheet: Any
    portrait: str
    description: str
    master_notes: str | None
    blank: bool
    retired: bool
    group: str | None
    sheet_version: int | None
    description_version: int


@dataclass(frozen=True)
class GroupLine:
    """A group as one line of a list, which stands for `size` of its members."""

    id: str
    name: str
    size: int


@dataclass(frozen=True)
class Listing:
    """A page of the lines that match a search, of `total` that do. A profile with its id in `groups` stands for one."""

    profiles: list[Profile]
    total: int
    page: int
    pages: int
    groups: dict[str, GroupLine] = field(default_factory=dict)


def listing(viewer: Viewer, search: str = "", page: int = 1, *, size: int = PAGE, retired: bool = False) -> Listing:
    """Return a page of characters: the viewer's own, then the other players', then the rest.

    A search looks at their players' names too. Several of one group take one line.
    """
    known = viewer.characters().filter(retired=retired).order_by("place")
    wanted = fold(search)
    lines = defaultdict(list)
    for key, name, npc, group, seated, cast in known.values_list(*_LISTED):
        if not wanted or wanted in fold(name) or wanted in fold(seated or (viewer.is_master and cast) or ""):
            lines[group or key].append((key not in viewer.plays, npc, alphabetical(name), key))
    ids = Paginator([each[-1] for each in sorted(line[0] for line in lines.values())], size).get_page(page)
    loaded = Character.objects.select_related("seat", "casting", "group").in_bulk(list(ids))
    characters = [loaded[key] for key in ids if key in loaded]
    groups = {
        each.id: GroupLine(each.group.id, each.group.name, len(lines[each.group.id]))
        for each in characters
        if each.group and len(lines[each.group.id]) > 1
    }
    return Listing(_profiles(viewer, characters), len(lines), ids.number, ids.paginator.num_pages, groups)


def group_listing(viewer: Viewer, group: Group) -> Listing:
    """Return a group's members: those in play, or if there are none the retired."""
    known = viewer.characters().filter(group=group).select_related("seat", "casting").order_by("place")
    members = list(known.filter(retired=False) or known)
    return Listing(_profiles(viewer, members), len(members), 1, 1)


def profile(viewer: Viewer, character: Character) -> Profile:
    """Return a character as the viewer may see it."""
    return _profiles(viewer, [character])[0]


def profiles(viewer: Viewer) -> list[Profile]:
    """Return every character that the viewer may know of: the players' first, then by name."""
    found = viewer.characters().select_related("seat", "casting")
    return _profiles(viewer, sorted(found, key=lambda each: (each.npc, alphabetical(each.name))))


def version_of_sheet(character: Character) -> int:
    """Return a number that changes whenever the character's name or sheet does."""
    return version_of(character.name, character.sheet)


def version_of_description(viewer: Viewer, character: Character) -> int:
    """Return a version that covers the masters' notes only for those who can read them."""
    return version_of(character.description, character.master_notes if viewer.is_master else None)


def _profiles(viewer: Viewer, characters: list[Character]) -> list[Profile]:
    system = system_of(viewer.game)
    known = [each.id for each in characters if viewer.can_see_sheet(each.id)]
    amounts: dict[str, dict[str, int]] = {each: {} for each in known}
    for row in Balance.objects.filter(character__in=known).order_by("id"):
        amounts[row.character_id][row.kind] = row.amount
    holds = ledger.holds(known, system.resource)
    secret = hooks_of(viewer.game).hidden_holds(viewer, known)
    found = []
    for character in characters:
        balance = sheet = None
        if character.id in amounts:
            own = amounts[character.id]
            balance = own.get(system.resource, 0)
            counters = tuple((kind.removeprefix(COUNTER), own[kind]) for kind in own if kind.startswith(COUNTER))
            stored = system.sheet_of(character)
            unopened = (each for each in stored.counters if fold(each[0]) not in (fold(name) for name, _ in counters))
            sheet = system.with_balances(stored, balance, (*counters, *unopened))
        found.append(
            Profile(
                id=character.id,
                game=character.game_id,
                name=character.name,
                npc=character.npc,
                hidden=character.hidden,
                player=character.seat.name if character.seat else None,
                meant_for=intended_player_name(character) if viewer.is_master else "",
                yours=character.id in viewer.plays,
                balance=balance,
                held=holds.get(character.id, 0) if viewer.controls(character) and character.id not in secret else None,
                sheet=sheet,
                portrait=character.portrait,
                description=character.description,
                master_notes=character.master_notes if viewer.is_master else None,
                blank=character.blank,
                retired=character.retired,
                group=character.group_id,
                sheet_version=version_of_sheet(character) if sheet else None,
                description_version=version_of_description(viewer, character),
            )
        )
    return found
