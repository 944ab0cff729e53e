"""A game's group: tying it, following it, and mentioning whoever is awaited. Talk in it is never a post."""

import time
from queue import SimpleQueue

from django.utils.translation import gettext as _

from potra.outputs.styled_text import Span, joined, styled
from potra.table.accounts import chats
from potra.table.core import events
from potra.table.core.locking import locked
from potra.table.models import Character, Game, Scene, Seat
from potra.table.models.chats import Chat
from potra.table.news import awaited, turn_alerts, wait_wording
from potra.telegram import notes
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
    """Queue a note for each scene where someone is openly awaited and has not been mentioned for that turn."""
    assert chat.game is not None
    viewer, told, said = onlooker(chat.game), list[str](), []
    for scene in viewer.scenes().filter(closed=False):
        lines, is_new = [], False
        for wait in awaited.public_waits(viewer, scene):
            if not wait.away:
                turns = [f"{wait_wording.who(wait)}:{each}" for each in turn_alerts.turn_keys(wait, scene)]
                new = not set(turns) <= set(chat.told)
                lines.append(_line(chat.game, wait, mention=new))
                told, is_new = [*told, *turns], is_new or new
        if is_new:
            said.append(joined([_heading(scene), *lines]))
    if told != chat.told:
        with locked():
            # Of several processes, only one finds the row as it was read.
            if Chat.objects.filter(pk=chat.pk, told=chat.told).update(told=told):
                for each in said:
                    notes.say(chat, each)


def _heading(scene: Scene) -> list[Span]:
    return [styled("⏳ " + _("In “%(scene)s”, we are waiting for:") % {"scene": scene.title}, "italic")]


def _line(game: Game, wait: awaited.Wait, *, mention: bool) -> list[Span]:
    played = Character.objects.filter(pk__in=[each["id"] for each in wait.characters], hidden=False).values("seat")
    seats = game.seats.filter(pk__in=played) if wait.characters else game.seats.filter(role=Seat.Role.MASTER)
    linked = seats.filter(account__chat__isnull=False).order_by("created") if mention else seats.none()
    people = [
        [Span(name, link=f"tg://user?id={user}")]
        for name, user in linked.values_list("name", "account__chat__telegram_id")
    ]
    names = [Span(" ("), *joined(people, ", "), Span(")")] if people else []
    return [Span(f"• {wait_wording.who(wait)}"), *names, Span(f": {wait_wording.what(wait)}")]
