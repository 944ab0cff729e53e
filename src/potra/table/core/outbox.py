"""Queueing entries for the chats that follow a game, in the write that makes or changes them.

It only narrows down who might see an entry. Whether they may is decided by their `Viewer` when it is sent.
"""

from collections.abc import Collection, Mapping, Sequence

from django.db.models import F, Q

from potra.table.models import Entry, Seat
from potra.table.models.chats import Chat, Delivery


def chats_of(game_id: str, readers: Collection[str] | None) -> dict[str, bool]:
    """Return the chats of the masters and those characters' players, or with None of all, and whether each waits."""
    seats = Seat.objects.filter(game=game_id)
    if readers is not None:
        seats = seats.filter(Q(role=Seat.Role.MASTER) | Q(characters__in=readers))
    followers = Q(account__in=seats.values("account")) | Q(game=game_id if readers is None else "")
    found = Chat.objects.filter(followers).values_list("id", "only_turns", "blocked")
    return {id: any(waits) for id, *waits in found}


def queue(entry: Entry, chats: Mapping[str, bool]) -> None:
    """Queue a new or changed entry for the chats that `chats_of` gave."""
    if chats:
        Delivery.objects.filter(chat__in=chats, entry__in=_affected(entry)).update(changes=F("changes") + 1)
        new = (Delivery(chat_id=chat, entry=entry, held=held) for chat, held in chats.items())
        Delivery.objects.bulk_create(new, ignore_conflicts=True)


def queue_for(chat: Chat, entry_ids: Sequence[str]) -> None:
    """Queue entries for one chat, as new messages even if it has had them before."""
    chat.deliveries.filter(entry__in=entry_ids).delete()
    Delivery.objects.bulk_create(Delivery(chat=chat, entry_id=each) for each in entry_ids)


def queue_all_by(seat: Seat) -> None:
    """Have the chats' copies of what a seat wrote redrawn, since its words have been erased."""
    Delivery.objects.filter(entry__seat=seat).update(changes=F("changes") + 1)


def release(chat: Chat) -> None:
    """Let go what has been held back from a chat."""
    chat.deliveries.filter(held=True).update(held=False)


def _affected(entry: Entry) -> list[str]:
    """Return the entry, and those whose messages it outdates: its thread, and what its character has yet to answer."""
    thread = list(filter(None, [entry.id, entry.answers_id, entry.annuls_id, entry.follows_id]))
    # A report is told again when one of its parts changes.
    thread += filter(None, Entry.objects.filter(pk__in=thread).values_list("part_of", flat=True))
    others = Entry.objects.filter(answers__in=thread).values_list("id", flat=True)
    waiting = entry.character.turns.values_list("request", flat=True) if entry.character else ()
    return [*thread, *others, *waiting]
