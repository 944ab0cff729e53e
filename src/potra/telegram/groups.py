"""A game's group: tying it, following it, and mentioning whoever is awaited. Talk in it is never a post."""

import time
from queue import SimpleQueue

from django.utils.translation import gettext as _

from potra.table.accounts import chats
from potra.table.core import events
from potra.table.core.locking import locked
from potra.table.models.chats import Chat, Delivery
from potra.table.news import turn_alerts
from potra.telegram import mentions, notes
from potra.telegram.messages import onlooker


def tie(code: str, telegram_id: int, title: str) -> None:
    """Tie a group to the game whose link it was added by, and say what it will get."""
    chat = chats.tie_group(code, telegram_id, title)
    assert chat.game is not None
    with notes.speaking(chat.language):
        hello = _(
            "This group now follows “%(game)s”. It gets only what everyone in the game may see, and what is said "
            "here stays here. To play, write to me in private."
        )
        notes.say(chat, hello % {"game": chat.game.name})
        mention_awaited(chat)


class Mentions:
    """Each call mentions, in the groups whose games have changed, those who have a new turn."""

    def __init__(self) -> None:
        self._changes: SimpleQueue[events.Change] = SimpleQueue()
        self._checked_all: float | None = None
        events.listen(self._changes.put)

    def __call__(self) -> None:
        changed = {self._changes.get().game for _each in range(self._changes.qsize())}
        groups = Chat.objects.filter(account=None, blocked=False).select_related("game")
        if self._checked_all is None or time.monotonic() - self._checked_all > turn_alerts.RECHECK_EVERY:
            self._checked_all = time.monotonic()
        else:
            groups = groups.filter(game__in=changed)
        for chat in groups:
            with notes.speaking(chat.language):
                mention_awaited(chat)


def mention_awaited(chat: Chat) -> None:
    """Queue a mention for each scene where someone is openly awaited and has not been mentioned for that turn."""
    assert chat.game is not None
    viewer, told, new = onlooker(chat.game), list[str](), []
    for scene in viewer.scenes().filter(closed=False):
        turns = [each for _wait, keys in mentions.open_turns(viewer, scene) for each in keys]
        told += turns
        if untold := [each for each in turns if each not in chat.told]:
            new.append(notes.Note(spans=[], scene=scene.id, turns=untold))
    if told != chat.told:
        with locked():
            # Of several processes, only one finds the row as it was read.
            if Chat.objects.filter(pk=chat.pk, told=chat.told).update(told=told):
                for each in new:
                    Delivery.objects.create(chat=chat, game=chat.game, note=each.model_dump(mode="json"))
