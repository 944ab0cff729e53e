"""What the console and the players' cards read on the day.

Live play belongs to no scene: each entry is for the characters in it, and for the masters.
"""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from potra.names import alphabetical, fold
from potra.table.core.entry_kind import KINDS, EntryView
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.viewer import Viewer
from potra.table.gominolas import actions, bids, blows, current_day, items, opposed, rulings
from potra.table.gominolas.rosters import active_characters
from potra.table.models import Character, Entry, Recipient
from potra.table.reads import timeline
from potra.table.reads.entries import view_entries
from potra.table.reads.player_names import intended_player_name
from potra.table.reads.timeline import Page

PAGE = 20
REQUESTS = (actions.ACTION.name, opposed.OPPOSITION.name, rulings.RULING.name, blows.STRIKE.name, bids.BIDDING.name)


def player_of(character: Character) -> str:
    """Return the name of the character's player: whoever has its seat, or else whom the roster or its sheet names."""
    return character.seat.name if character.seat else intended_player_name(character)


def search(viewer: Viewer, typed: str) -> list[Character]:
    """Find characters by a few letters of their name or their player's, with beginnings of words first."""
    viewer.must_be_master()
    wanted = fold(typed)

    def rank(character: Character) -> int | None:
        name, player = character.name, player_of(character)
        tests = (
            fold(name).startswith(wanted),
            any(fold(word).startswith(wanted) for word in name.split()),
            any(fold(word).startswith(wanted) for word in (player, *player.split())),
            wanted in fold(name),
        )
        return tests.index(True) if any(tests) else None

    ranked = ((rank(each), each) for each in active_characters(viewer).select_related("seat", "casting"))
    found = [(place, alphabetical(each.name), each) for place, each in ranked if place is not None]
    return [each for _place, _name, each in sorted(found, key=lambda row: row[:2])]


def pending(viewer: Viewer) -> list[EntryView]:
    """Return the requests of play that wait for someone, oldest first."""
    return [each for each in timeline.pending(viewer) if each["kind"] in REQUESTS]


def results(viewer: Viewer) -> QuerySet[Entry]:
    """Return all that was settled outside the scenes, newest first."""
    kinds = [name for name, kind in KINDS.items() if kind.annullable and not kind.request]
    return viewer.entries().filter(scene=None, kind__in=[*kinds, items.HANDOVER.name]).order_by("-number")


def recent(viewer: Viewer, character: Character | None = None, before: str | None = None, size: int = PAGE) -> Page:
    """Return a page of `results`: everyone's, or those that one character had a part in."""
    found = results(viewer)
    if character:
        viewer.must_see_sheet(character.id)
        found = found.filter(recipients__character=character)
    return page_of(viewer, found, before, size)


def recent_among(viewer: Viewer, character_ids: Collection[str], before: str | None = None) -> Page:
    """Return, for a master, a page of the `results` that any of those characters had a part in."""
    viewer.must_be_master()
    theirs = Recipient.objects.filter(entry=OuterRef("pk"), character__in=character_ids)
    return page_of(viewer, results(viewer).filter(Exists(theirs)), before)


def page_of(viewer: Viewer, found: QuerySet[Entry], before: str | None = None, size: int = PAGE) -> Page:
    """Return the page that ends `before` an entry, of some of the viewer's entries that are ordered newest first."""
    if before:
        try:
            found = found.filter(number__lt=viewer.get(Entry, before).number)
        except NotFound:
            raise bad_input(_("“before” must be the cursor that the previous page gave.")) from None
    newest = list(found[: size + 1])
    return Page(view_entries(newest[:size], viewer), newest[size - 1].id if len(newest) > size else None)


def ties(viewer: Viewer) -> list[EntryView]:
    """Return today's recent opposed actions that are still tied."""
    unbroken = viewer.entries().filter(kind=opposed.OPPOSED.name, answers__sequel=None, answers__annulment=None)
    unbroken = unbroken.filter(number__gt=current_day.last_closing(viewer.game))
    latest = unbroken.order_by("-number")[:PAGE]
    return view_entries([each for each in latest if not opposed.OPPOSED.facts(each)["winner"]], viewer)
