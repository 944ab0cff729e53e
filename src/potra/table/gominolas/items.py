"""A game's items: making them, handing them over, and what they add to their holder's sheet."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any, TypedDict

from django.utils.translation import gettext as _

from potra.gominolas import Modifier, Sheet, Weapon
from potra.limits import MAX_NAME, check_whole
from potra.names import alphabetical, fold
from potra.table.core import authorship
from potra.table.core.command import command
from potra.table.core.conflicts import EditConflict, merge
from potra.table.core.entry_kind import EntryContext, EntryKind, EntryView, Named
from potra.table.core.errors import bad_input, too_large
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name, clean_prose
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Game
from potra.table.models.room import Item
from potra.table.play.characters import must_be_in_play
from potra.table.reads.entries import view_entries
from potra.table.reads.lifted_secrets import knows_what_it_did
from potra.table.systems.registry import GOMINOLAS

MOST_ITEMS = 2_000
MAX_DESCRIPTION = 2_000
MOST_HANDOVERS = 50  # that an item's history shows
EDITABLE = ("name", "description", "modifier", "multiplier")


class ItemView(TypedDict):
    """An item, for its holder and the masters. With a `multiplier` it is a weapon."""

    id: str
    name: str
    description: str
    modifier: int
    multiplier: int | None
    holder: Named | None


class HandoverFacts(TypedDict):
    """An item that changed hands, whose name is the entry's text. None, on either side, is nobody."""

    item: str
    giver: str | None
    receiver: str | None
    by_master: bool
    cast: list[str]


class HandoverDetails(TypedDict):
    """A handover in view."""

    item: str
    giver: Named | None
    receiver: Named | None
    recipients: list[Named]


def _view_handover(context: EntryContext[HandoverFacts]) -> HandoverDetails:
    """Show each player only their own side of what a master moved, since that may be a theft."""
    facts = context.facts
    giver, receiver = (
        context.named(each) if each and (knows_what_it_did(context.viewer, each) or not facts["by_master"]) else None
        for each in (facts["giver"], facts["receiver"])
    )
    sides = [each for each in (giver, receiver) if each]
    return {"item": facts["item"], "giver": giver, "receiver": receiver, "recipients": sides}


HANDOVER = EntryKind("handover", HandoverFacts, _view_handover)


def view_item(item: Item) -> ItemView:
    """Return an item that was loaded through a viewer."""
    return {
        "id": item.id,
        "name": item.name,
        "description": item.description,
        "modifier": item.modifier,
        "multiplier": item.multiplier,
        "holder": {"id": item.holder.id, "name": item.holder.name} if item.holder else None,
    }


def view_items(viewer: Viewer, holder_id: str | None = None) -> list[ItemView]:
    """Return the items that the viewer knows of, or those of one holder, by name."""
    viewer.must_use_system("gominolas")
    found = viewer.items().filter(holder=holder_id) if holder_id else viewer.items()
    light = found.select_related("holder").only(*EDITABLE, "holder__name")
    return sorted(map(view_item, light), key=lambda each: alphabetical(each["name"]))


def handovers(viewer: Viewer, item: Item) -> list[EntryView]:
    """Return the item's latest handovers that the viewer may see, newest first."""
    found = viewer.entries().filter(kind=HANDOVER.name, facts__item=item.id).order_by("-number")
    return view_entries(list(found[:MOST_HANDOVERS]), viewer)


def sheet_with_items(viewer: Viewer, character: Character) -> Sheet:
    """Return a character's sheet with the modifiers and weapons of the items that the viewer knows it to hold.

    An item that repeats what is there adds nothing. One with the same name and other numbers is “Name (2)”.
    """
    sheet = GOMINOLAS.sheet_of(character)
    modifiers = {fold(each.name): each for each in sheet.modifiers}
    weapons = {fold(each.name): each for each in sheet.weapons}
    held = viewer.items().filter(holder=character).exclude(modifier=0, multiplier=None).defer("description")
    if not held:
        return sheet
    for item in held:
        if item.multiplier:
            _add(weapons, Weapon(item.name, item.modifier, item.multiplier))
        else:
            _add(modifiers, Modifier(item.name, item.modifier))
    return replace(sheet, modifiers=tuple(modifiers.values()), weapons=tuple(weapons.values()))


def _add(by_name: dict[str, Any], gear: Modifier | Weapon) -> None:
    for number in count(1):
        name = f"{gear.name[: MAX_NAME - 7]} ({number})" if number > 1 else gear.name
        there = by_name.setdefault(fold(name), replace(gear, name=name))
        if replace(there, name=gear.name) == gear:
            return


@command(Game, masters=True, system="gominolas")
def add_item(
    recorder: Recorder,
    game: Game,
    name: str,
    *,
    description: str = "",
    modifier: int = 0,
    multiplier: int | None = None,
    holder: str | None = None,
) -> Item:
    """Add an item, and hand it to the character `holder` if one is given."""
    must_be_within_limit(game.items.count() + 1)
    typed = {"name": name, "description": description, "modifier": modifier, "multiplier": multiplier}
    item = Item.objects.create(game=game, **_checked(typed))
    authorship.record_new(recorder.viewer.seat, [item])
    notify_holder(recorder, item)
    if holder:
        _move(recorder, item, recorder.viewer.get(Character, holder))
    return item


def must_be_within_limit(items: int) -> None:
    """Refuse if a game cannot have that many items."""
    if items > MOST_ITEMS:
        raise too_large(_("A game can have up to %(limit)d items.") % {"limit": MOST_ITEMS})


@command(Item, masters=True)
def edit_item(
    recorder: Recorder, item: Item, changes: Mapping[str, Any], opened: Mapping[str, Any] | None = None
) -> Item:
    """Change those of the `EDITABLE` values that differ from what a form `opened` with."""
    current = editable(item)
    merged = merge(opened or current, _checked({**current, **changes}), current)
    authorship.record(recorder.viewer.seat, item, description=merged["description"])
    for part in EDITABLE:
        setattr(item, part, merged[part])
    item.save()
    notify_holder(recorder, item)
    return item


def editable(item: Item) -> dict[str, Any]:
    """Return the values that an edit can change, by field name."""
    return {part: getattr(item, part) for part in EDITABLE}


def _checked(typed: dict[str, Any]) -> dict[str, Any]:
    multiplier = typed["multiplier"]
    return {
        "name": clean_name(typed["name"]),
        "description": clean_prose(typed["description"], MAX_DESCRIPTION),
        "modifier": check_whole(typed["modifier"], "modifier"),
        "multiplier": None if multiplier is None else check_whole(multiplier, "multiplier", least=1),
    }


# These two start from the game, so that a repeat is recognised when the item is no longer the caller's to load.


@command(Game, masters=True, system="gominolas")
def delete_item(recorder: Recorder, game: Game, item_id: str) -> Game:
    """Delete an item. Its handovers stay on the record."""
    item = recorder.viewer.get(Item, item_id)
    notify_holder(recorder, item)
    item.delete()
    return game


@command(Game, system="gominolas")
def hand_over(recorder: Recorder, game: Game, item_id: str, to: str | None, *, holder: str | None = None) -> Entry:
    """Give an item to the character `to`, or to nobody. `holder` is who the caller saw holding it: "" for nobody."""
    item = recorder.viewer.get(Item, item_id)
    if holder not in (None, item.holder_id or ""):
        raise EditConflict(message=_("It has changed hands since you opened this. Reload the page to see who has it."))
    if to == item.holder_id:
        raise bad_input(_("It is there already. Choose someone else."))
    return _move(recorder, item, None if to is None else recorder.viewer.get(Character, to))


def _move(recorder: Recorder, item: Item, receiver: Character | None) -> Entry:
    if receiver:
        must_be_in_play(receiver)
    giver, receiver_id = item.holder_id, receiver.id if receiver else None
    sides = [each for each in (giver, receiver_id) if each]
    facts: HandoverFacts = {
        "item": item.id,
        "giver": giver,
        "receiver": receiver_id,
        "by_master": recorder.viewer.is_master,
        "cast": sides,
    }
    audience = frozenset(each for each in sides if each != giver or _known_to_holder(item))
    item.holder, item.as_listed = receiver, False
    item.save()
    return recorder.append(HANDOVER, facts, audience=audience, text=item.name)


def notify_holder(recorder: Recorder, item: Item) -> None:
    """Refresh the masters' open pages, and the holder's if they know of the item."""
    recorder.notify(audience=frozenset([item.holder_id] if item.holder_id and _known_to_holder(item) else []))


def _known_to_holder(item: Item) -> bool:
    return not item.as_listed or Game.objects.filter(pk=item.game_id, story_release__released=True).exists()
