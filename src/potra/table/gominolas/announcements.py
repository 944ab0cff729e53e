"""Announcements to everyone, a faction or one character, which show as banners until they are seen."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, TypedDict

from django.db.models import Q
from django.utils.translation import gettext as _

from potra.formats import story
from potra.names import alphabetical, fold
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind, EntryView, Named, only_if
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Audience, Recorder
from potra.table.core.text import clean_line
from potra.table.core.turns import must_be
from potra.table.core.viewer import Viewer
from potra.table.gominolas import console, factions
from potra.table.gominolas.rosters import active_characters
from potra.table.models import Character, Entry, Game
from potra.table.models.room import Banner, SeenBy
from potra.table.reads import stories, timeline
from potra.table.reads.entries import view_entries

MAX_ANNOUNCEMENT = 500
MOST_SHOWN = 3  # banners at once

To = Literal["everyone", "faction", "character"]


class AnnouncementFacts(TypedDict):
    """Whom an announcement was for. A faction's name is in the content's `more`, and its members are the `cast`."""

    to: To
    cast: list[str]


class AnnouncementDetails(TypedDict):
    """An announcement in view. A player's `recipients` are only their own, since a faction's members are secret."""

    to: To
    faction: str | None
    recipients: list[Named] | None


class Reach(TypedDict):
    """Which of the players' characters have seen an announcement. Those `on_paper` have no phone to see it on."""

    seen: list[Named]
    unseen: list[Named]
    on_paper: list[Named]
    taken_down: bool


def _view(context: EntryContext[AnnouncementFacts]) -> AnnouncementDetails:
    viewer, content, to = context.viewer, context.entry.content, context.facts["to"]
    # A character that has done nothing else may have been deleted since.
    cast = [each for each in context.facts["cast"] if each in context.characters]
    faction = content.more.get("faction") or None
    if to == "faction" and not viewer.is_master:
        known = (name for own in stories.stories(viewer, cast).values() for name in story.factions(own))
        faction = only_if(fold(faction or "") in map(fold, known), faction)
        cast = [each for each in cast if each in viewer.plays]
    return {"to": to, "faction": faction, "recipients": only_if(content.secret, list(map(context.named, cast)))}


ANNOUNCEMENT = EntryKind("announcement", AnnouncementFacts, _view, paperwork="cast")


@command(Game, masters=True, system="gominolas")
def announce(
    recorder: Recorder, game: Game, text: str, *, faction: str | None = None, character: str | None = None
) -> Entry:
    """Announce something to those who are now in a faction, to one character, or with neither to everyone."""
    if not (text := clean_line(text, MAX_ANNOUNCEMENT)):
        raise bad_input(_("Write something first."))
    if faction is not None and character is not None:
        raise bad_input(_("Announce it to a faction or to a character, not to both."))
    to: To = "everyone"
    audience: Audience = None
    more = {}
    if faction is not None:
        chosen = factions.named(factions.all_of(recorder.viewer), faction)
        members = active_characters(recorder.viewer).filter(pk__in=chosen.members).values_list("id", flat=True)
        to, audience, more = "faction", frozenset(members), {"faction": chosen.name}
    elif character is not None:
        to, audience = "character", frozenset([recorder.viewer.get(Character, character).id])
    facts: AnnouncementFacts = {"to": to, "cast": sorted(audience or ())}
    entry = recorder.append(ANNOUNCEMENT, facts, audience=audience, text=text, more=more)
    Banner.objects.create(entry=entry, game=game)
    return entry


@command(Entry)
def mark_seen(recorder: Recorder, announcement: Entry) -> Entry:
    """Put the caller's banner away, on all their devices."""
    must_be(announcement, ANNOUNCEMENT.name)
    SeenBy.objects.get_or_create(entry=announcement, seat=recorder.viewer.seat)
    recorder.notify(audience=recorder.viewer.plays)
    return announcement


@command(Entry, masters=True)
def take_down(recorder: Recorder, announcement: Entry) -> Entry:
    """Put everyone's banner away. The announcement can still be read."""
    must_be(announcement, ANNOUNCEMENT.name)
    Banner.objects.filter(entry=announcement).update(taken_down=True)
    recorder.notify_entry(announcement)
    return announcement


def unseen(viewer: Viewer) -> list[EntryView]:
    """Return the newest announcements whose banners the viewer has yet to put away. It is one query if none."""
    return view_entries(_all_unseen(viewer)[:MOST_SHOWN], viewer)


def to_ring(viewer: Viewer) -> dict[str, str]:
    """Return what a locked phone may show of each announcement that the viewer has not seen, by its id."""
    return {each.id: _("The masters have announced something") for each in _all_unseen(viewer)}


def _all_unseen(viewer: Viewer) -> list[Entry]:
    if viewer.viewing_as:
        return []
    up = Banner.objects.filter(game=viewer.game, taken_down=False, entry__content__text__gt="")
    up = up.exclude(entry__seat=viewer.seat).exclude(entry__seen_by__seat=viewer.seat)
    # A master may read them all, but gets a banner only for those that are addressed to them.
    up = up.filter(Q(entry__content__secret=False) | Q(entry__recipients__character__in=viewer.plays))
    return sorted(viewer.among(set(up.values_list("entry", flat=True))), key=lambda each: -each.number)


def page(viewer: Viewer, before: str | None = None) -> timeline.Page:
    """Return a page of the announcements that the viewer may read, newest first."""
    viewer.must_use_system("gominolas")
    found = viewer.entries().filter(kind=ANNOUNCEMENT.name).exclude(content__text="")
    return console.page_of(viewer, found.order_by("-number"), before)


def reach(viewer: Viewer, announcements: Sequence[EntryView]) -> dict[str, Reach]:
    """Return, for a master, how far each of those announcements has got, by its id."""
    viewer.must_be_master()
    ids = [each["id"] for each in announcements]
    cast = active_characters(viewer).exclude(npc=True, seat=None).values_list("id", "name", "seat")
    by_name = sorted(cast, key=lambda each: alphabetical(each[1]))
    down = set(Banner.objects.filter(entry__in=ids, taken_down=True).values_list("entry", flat=True))
    seen_by = defaultdict(set)
    for entry, seat in SeenBy.objects.filter(entry__in=ids).values_list("entry", "seat"):
        seen_by[entry].add(seat)
    found: dict[str, Reach] = {}
    for each in announcements:
        own = found[each["id"]] = Reach(seen=[], unseen=[], on_paper=[], taken_down=each["id"] in down)
        addressed = None if each["recipients"] is None else {who["id"] for who in each["recipients"]}
        for key, name, seat in by_name:
            if addressed is None or key in addressed:
                group = own["on_paper"] if not seat else own["seen"] if seat in seen_by[each["id"]] else own["unseen"]
                group.append({"id": key, "name": name})
    return found
