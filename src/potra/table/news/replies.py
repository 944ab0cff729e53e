"""Who owes a reply in a scene, worked out from its recent entries as one reader sees them.

A player owes one from the first post of a master's that reached them after their own last move. The masters owe one
from a player's post, or a roll that they asked for, even if they made it in the player's place, until they make another
move that reaches that player. Saying "nothing to add" settles either, and once every player has said it the masters
are awaited again.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from potra.table.models.news import Bookmark
from potra.table.reads.recent_entries import EntryOutline, RecentEntries


@dataclass(frozen=True)
class OwedReply:
    """A reply that is owed to `entry`. With `or_earlier`, the wait may have begun before the recent entries do."""

    entry: str
    since: datetime
    or_earlier: bool = False


@dataclass(frozen=True)
class Player:
    """A player's seat in a scene, with their characters' ids."""

    seat: str
    characters: Collection[str]
    seated: datetime
    away: bool


def owed_replies(
    recent: RecentEntries, players: Collection[Player], masters: Collection[str], bookmarks: Mapping[str, Bookmark]
) -> dict[str | None, OwedReply]:
    """Return the reply that each seat owes. The key None is the masters."""
    moves = [each for each in recent.entries if each.is_move]
    played = {character for player in players for character in player.characters}
    # Whoever sets off a player's roll, even a master, the story still has to go on from it.
    rolls = [each for each in moves if not played.isdisjoint(each.rolled_for)]
    masters_moves = [each for each in moves if each.seat in masters and played.isdisjoint(each.rolled_for)]
    passes = [bookmarks[each] for each in masters if each in bookmarks]
    masters_passed = max((each.passed for each in passes), default=0)
    owed: dict[str | None, OwedReply] = {}
    for_masters: list[OwedReply] = []
    passed_on: list[OwedReply] = []
    for player in players:
        own = [each for each in moves if each.seat == player.seat]
        heard = [each for each in masters_moves if recent.reaches(each, player.characters)]
        bookmark = bookmarks.get(player.seat) or Bookmark()
        calls = [each for each in heard if each.kind == "post" and each.number > _last(own)]
        for call in _first_after(calls, bookmark.passed):
            unbounded = not (recent.whole or own or bookmark.passed >= moves[0].number or player.seated > call.at)
            owed[player.seat] = OwedReply(call.id, max(call.at, player.seated), unbounded)
        answers = [each for each in own if each.kind == "post" or each.asked_by in masters]
        # An unseen check is the masters' own business.
        answers += [
            each
            for each in rolls
            if not set(each.rolled_for).isdisjoint(player.characters) and recent.reaches(each, player.characters)
        ]
        answers.sort(key=lambda each: each.number)
        for answer in _first_after(answers, max(_last(heard), masters_passed)):
            for_masters.append(
                OwedReply(answer.id, answer.at, not (recent.whole or heard or masters_passed >= moves[0].number))
            )
        when = bookmark.passed_at
        if when and calls and _last(heard) <= bookmark.passed and all((e.passed_at or when) <= when for e in passes):
            passed_on.append(OwedReply(calls[-1].id, when))
    # A roll made by a deadline is nobody's move, and the story still has to go on from it.
    overdue = [each for each in moves if each.seat is None and each.asked_by in masters]
    for_masters += [
        OwedReply(each.id, each.at) for each in _first_after(overdue, max(_last(masters_moves), masters_passed))
    ]
    if for_masters:
        owed[None] = min(for_masters, key=lambda each: each.since)
    elif passed_on and all(each.away for each in players if each.seat in owed):
        owed[None] = max(passed_on, key=lambda each: each.since)
    return owed


def _last(entries: list[EntryOutline]) -> int:
    return entries[-1].number if entries else 0


def _first_after(entries: list[EntryOutline], number: int) -> list[EntryOutline]:
    """Return a list of the first entry after that number, or an empty one."""
    return [each for each in entries if each.number > number][:1]
