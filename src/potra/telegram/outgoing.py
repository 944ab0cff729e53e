"""What to ask of Telegram next for a chat, and storing what came of it. Nothing here touches the network.

Each step compares what a batch should show now with the messages that it has, so sending, editing and going on after
a crash are one and the same.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from django.db.models import Case, F, QuerySet, When

from potra.table.core.locking import locked
from potra.table.models.chats import Chat, ChatMessage, Delivery
from potra.telegram import notes
from potra.telegram.messages import Item, Part, Reader, can_join, parts_of

MOST_JOINED = 50


@dataclass(frozen=True)
class Step:
    """One call: a `part` with no `message` is sent, with one it is edited, and a `message` with no part is deleted."""

    chat: Chat
    batch: int
    deliveries: Sequence[Delivery]
    headed: bool
    part: Part | None
    message: ChatMessage | None
    # Nothing else of the batch is left to do.
    last: bool = field(kw_only=True)


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(changes__gt=0, held=False)


def chats_with_news() -> list[int]:
    """Return the Telegram ids of the chats that have something to be sent."""
    return list(Chat.objects.filter(pk__in=_due().values("chat"), blocked=False).values_list("telegram_id", flat=True))


def next_step(telegram_id: int) -> Step | None:
    """Return the next call to make for a chat, or None. What is new goes in order, and before any edit."""
    found = _due().filter(chat__telegram_id=telegram_id, chat__blocked=False).select_related("entry", "chat__account")
    # Of the edits the latest go first, since someone may be looking at those buttons.
    due = list(found.order_by("sent", Case(When(sent=False, then="id")), "-id")[:MOST_JOINED])
    if not due:
        return None
    reader = Reader(due[0].chat)
    with notes.speaking(reader.chat.language):
        return _begin(reader, due) if due[0].batch is None else _go_on(reader, due[0].batch)


def _begin(reader: Reader, due: list[Delivery]) -> Step | None:
    """Return the first step of a new batch, which joins as much of the backlog as fits in a message."""
    chat, unseen = reader.chat, []
    items: list[Item] = []
    for delivery in due:
        if delivery.batch is not None:
            break
        if (item := reader.item(delivery)) is None:
            unseen.append(delivery)
        elif items and not can_join(chat, items, item):
            break
        else:
            items.append(item)
    if unseen:
        with _locked_for(unseen):
            for each in unseen:
                Delivery.objects.filter(pk=each.pk, changes=each.changes).delete()
    if not items:
        return None
    first = items[0].delivery
    headed = bool(first.entry and (first.entry.scene_id is None or first.entry.scene_id != chat.last_heard_id))
    parts = parts_of(chat, items, headed=headed)
    return Step(chat, first.id, [each.delivery for each in items], headed, parts[0], None, last=len(parts) == 1)


def _go_on(reader: Reader, batch: int) -> Step | None:
    """Return the next step that brings a batch's messages up to date."""
    chat = reader.chat
    deliveries = list(chat.deliveries.filter(batch=batch).select_related("entry").order_by("id"))
    items, headed = list(filter(None, map(reader.item, deliveries))), deliveries[0].headed
    calls: list[tuple[Part | None, ChatMessage | None]] = []
    # A change to what the chat may no longer see must not stir it.
    if any(each.delivery.changes for each in items):
        shown = {each.part: each for each in chat.messages.filter(batch=batch)}
        for part in parts_of(chat, items, headed=headed):
            message = shown.pop(part.name, None)
            if message is None or (message.digest != part.digest and message.telegram_id):
                calls.append((part, message))
        calls += [(None, each) for each in shown.values() if each.telegram_id]
    if calls:
        return Step(chat, batch, deliveries, headed, *calls[0], last=len(calls) == 1)
    with _locked_for(deliveries):
        _update(deliveries, done=True)
        _forget_notes(deliveries)
    return None


def record(step: Step, telegram_id: int | None) -> None:
    """Store that a step was made. `telegram_id` is that of a new message, or None if Telegram refused it for good."""
    with _locked_for(step.deliveries):
        # With no delivery left, the chat has been unlinked meanwhile or the game deleted.
        if not _update(step.deliveries, done=step.last, batch=step.batch, headed=step.headed):
            return
        if step.message:
            found = ChatMessage.objects.filter(pk=step.message.pk)
            found.update(digest=step.part.digest) if step.part else found.delete()
        elif step.part:
            shows = {"part": step.part.name, "digest": step.part.digest}
            ChatMessage.objects.create(chat=step.chat, telegram_id=telegram_id, batch=step.batch, **shows)
        first = step.deliveries[0]
        scene = first.entry.scene_id if first.entry and first.batch is None and not first.own else None
        if scene not in (None, step.chat.last_heard_id):
            Chat.objects.filter(pk=step.chat.pk).update(last_heard=scene)
        _forget_notes(step.deliveries)


def _update(deliveries: Sequence[Delivery], *, done: bool, **values: object) -> int:
    """Store those values, and return in how many. With `done`, take off the changes that have now reached the chat."""
    rows = Delivery.objects.filter
    if not done:
        return rows(pk__in=[each.pk for each in deliveries]).update(**values)
    return sum(
        rows(pk=each.pk, changes__gte=each.changes).update(changes=F("changes") - each.changes, sent=True, **values)
        for each in deliveries
    )


def _forget_notes(deliveries: Sequence[Delivery]) -> None:
    """Delete the notes that have gone and ask nothing, so that their words are not kept."""
    for each in deliveries:
        if each.entry_id is None and Delivery.objects.filter(pk=each.pk, changes=0, draft__isnull=True).delete()[0]:
            ChatMessage.objects.filter(chat=each.chat_id, batch=each.pk).delete()


def _locked_for(deliveries: Sequence[Delivery]) -> AbstractContextManager[None]:
    first = deliveries[0]
    return locked(first.entry.game_id if first.entry else None)


def block(telegram_id: int) -> None:
    """Stop sending to a chat that Telegram refuses, and keep what it has yet to get until it is heard from again."""
    with locked():
        Chat.objects.filter(telegram_id=telegram_id).update(blocked=True)
        _due().filter(chat__telegram_id=telegram_id).update(held=True)
