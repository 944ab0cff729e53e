"""The number beside *Novedades*. Every page asks for it, so it reads all of someone's games in the same few queries."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery

from potra.table.core.viewer import Viewers
from potra.table.models import Account, Character, Entry, Scene, Turn
from potra.table.models.news import Bookmark, Notice
from potra.table.news import awaited, digest
from potra.table.news.awaited import Participants
from potra.table.reads import recent_entries
from potra.table.reads.recent_entries import RecentEntries
from potra.table.systems.shared_kinds import POST

# So many of a scene's last entries nearly always settle it. The few scenes that they do not are read further back.
RECENT = 12


class Count(NamedTuple):
    """How many items `digest.of_account` would give, and whether any of them is owed."""

    total: int
    owed: bool


def count(account: Account) -> Count:
    """Count the account's news, without building it."""
    viewers = Viewers(account)
    by_game = awaited.participants_of(viewers)
    notices = dict(Notice.objects.filter(seat__account=account).values_list("entry", "seat__game"))
    # Each holds the ids of scenes, and of games for what lies outside their scenes.
    owed, unread = _places(viewers, _asked(viewers, by_game), notices)
    bookmarks: dict[str, dict[str, Bookmark]] = defaultdict(dict)
    passes = Q(scene__game__in=viewers.by_game, passed_at__isnull=False)
    for each in (*Bookmark.objects.filter(seat__account=account), *Bookmark.objects.filter(passes)):
        bookmarks[each.scene_id][each.seat_id] = each

    def own_bookmark(scene: Scene) -> Bookmark:
        return bookmarks[scene.id].get(viewers.by_game[scene.game_id].seat.id) or Bookmark()

    last = Entry.objects.filter(scene=OuterRef("pk")).order_by("-number").values("number")[:1]
    unsettled: list[Scene] = [
        each
        for each in viewers.scenes().annotate(last=Subquery(last))
        if each.last and each.id not in owed and not digest.is_finished(each, each.last, own_bookmark(each))
    ]
    for length in (RECENT, recent_entries.MOST_RECENT):
        recents, unsettled = recent_entries.recent_entries_by_scene(viewers, unsettled, length), []
        for scene, recent in recents.items():
            participants, bookmark = by_game[scene.game_id], own_bookmark(scene)
            fresh = bool(digest.unread_within(participants.viewer, recent, bookmark))
            if length == RECENT and not _is_enough(recent, participants, bookmark, fresh):
                unsettled.append(scene)
            elif any(each.yours for each in participants.waits(scene, recent, (), bookmarks[scene.id])):
                owed.add(scene.id)
            elif fresh or digest.unread_in(participants.viewer, scene, recent, bookmark):
                unread.add(scene.id)
    return Count(len(owed | unread), bool(owed))


def _is_enough(recent: RecentEntries, participants: Participants, bookmark: Bookmark, fresh: bool) -> bool:
    """Return whether nothing before the recent entries can matter. A master's open post resets who owes a reply."""
    if recent.whole:
        return True
    posted = any(
        each.kind == POST.name and each.seat in participants.masters and not each.secret for each in recent.entries
    )
    return posted and (fresh or recent.entries[0].number <= bookmark.read)


def _asked(viewers: Viewers, by_game: dict[str, Participants]) -> dict[str, str]:
    """Return the ids of the pending requests that wait for the viewer, each with its scene or else its game."""
    turns = Turn.objects.filter(
        Q(sealed__isnull=True) | Q(throw_due__isnull=False), game__in=viewers.by_game
    ).order_by()
    columns = ("request", "game", "request__scene", "character", "character__seat")
    found = {}
    for request, game, scene, character, seat in turns.values_list(*columns):
        viewer = viewers.by_game[game]
        if scene:
            yours = by_game[game].awaits_viewer(character)
        else:
            yours = viewer.controls(Character(id=character, seat_id=seat)) if character else viewer.is_master
        if yours:
            found[request] = scene or game
    return found


def _places(viewers: Viewers, *groups: dict[str, str]) -> list[set[str]]:
    """Return, for each group of entries, the scenes or games of those that the viewer may see."""
    entries = [entry for group in groups for entry in group]
    visible = set(viewers.visible(Entry.objects.filter(pk__in=entries)).values_list("pk", flat=True)) if entries else ()
    return [{place for entry, place in group.items() if entry in visible} for group in groups]
