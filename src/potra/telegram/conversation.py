"""One person's command, from their message through whatever the bot has to ask.

A command is a plain function that calls `choose` for what it needs to know. If that has no answer yet, nothing is
written but the question, and the command runs again from the top when a button answers it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _
from pydantic import BaseModel

from potra.errors import PotraError
from potra.outputs.styled_text import Span
from potra.table.core.command import Caller
from potra.table.core.errors import AlreadyResolved, Forbidden, NotFound, bad_input
from potra.table.core.recorder import audience_of
from potra.table.core.viewer import Viewer, Viewers, find_visible
from potra.table.models import Character, Entry, Game, Scene
from potra.table.models.base import new_id
from potra.table.models.chats import Chat, Delivery
from potra.table.play.image_encoding import Encoded
from potra.telegram import notes
from potra.telegram.buttons import Button, button
from potra.telegram.registry import COMMANDS, action
from potra.wording.phrases import join_names

T = TypeVar("T", str, int)


class Draft(BaseModel):
    """A command, the message that it came in, and the answers so far."""

    command: str
    # What follows the command's name: as typed, and with its formatting as a post's markup.
    typed: str = ""
    text: str = ""
    photos: list[str] = []
    message: int | None = None
    reply_to: int | None = None
    album: str = ""
    answers: dict[str, Any] = {}
    # The open question. Its key is new each time, so that the buttons of an earlier one do nothing.
    key: str = ""
    asking: str = ""
    options: list[tuple[str, str | int]] = []

    def buttons(self) -> list[Button]:
        """Return a button for each option of the open question."""
        return [button(label, "answer", self.key, place) for place, (label, _value) in enumerate(self.options)]


class _Question(Exception):
    """The command cannot go on until this is answered."""


class PhotoNeeded(Exception):
    """The command needs the photo with that file id, which is too slow to fetch under the lock."""

    def __init__(self, file_id: str, language: str) -> None:
        self.file_id, self.language = file_id, language


@dataclass(frozen=True)
class Destination:
    """Where something is to be written. With `secret`, it is only for those who may see that entry."""

    viewer: Viewer
    scene: Scene
    secret: Entry | None = None
    # For the masters alone, besides its author.
    whispered: bool = False

    @property
    def recipients(self) -> list[str] | None:
        """The recipients, for a command that takes them."""
        if self.secret is None:
            return [] if self.whispered else None
        return list(self.viewer.characters().filter(pk__in=audience_of(self.secret) or ()).values_list("id", flat=True))


class Conversation:
    """A linked person's chat, while one update of theirs is handled."""

    def __init__(self, chat: Chat, photos: Mapping[str, Encoded | PotraError]) -> None:
        assert chat.account is not None
        self.chat, self.account, self.caller = chat, chat.account, Caller(chat.account)
        self.draft = Draft(command="")
        self._photos = photos

    def say(self, words: str | Sequence[Span], game: Game | None = None) -> None:
        """Answer with a note."""
        notes.say(self.chat, words, game=game)

    def run(self, draft: Draft, asked_in: Delivery | None = None) -> None:
        """Run a command to its end, or to its next question. `asked_in` is the note that has asked the earlier ones."""
        self.draft, chosen = draft, {value: label for label, value in draft.options}
        try:
            with transaction.atomic():
                COMMANDS[draft.command].run(self)
        except _Question as question:
            draft.key = new_id()
            if asked_in:
                _rewrite(asked_in, str(question), draft)
            else:
                Delivery.objects.create(chat=self.chat, note=notes.stored(str(question)), draft=draft.model_dump())
        else:
            if asked_in:
                _rewrite(asked_in, f"✓ {chosen[draft.answers[draft.asking]]}", None)

    def choose(self, name: str, question: str, options: Sequence[tuple[str, T]], *, always: bool = False) -> T:
        """Return the value of the option that the person picks. A lone one is taken unasked, unless `always`."""
        answers = self.draft.answers
        if name not in answers:
            if not options:
                raise bad_input(f"{question} {_('There is nothing to choose from.')}")
            if always or len(options) > 1:
                self.draft.asking, self.draft.options = name, list(options)
                raise _Question(question)
            answers[name] = options[0][1]
        return cast(T, answers[name])

    def choose_character(self, name: str, question: str, viewer: Viewer, among: Sequence[Character]) -> Character:
        """Return the character that the person picks."""
        return viewer.get(Character, self.choose(name, question, [(each.name, each.id) for each in among]))

    def photo(self, file_id: str) -> Encoded:
        """Return a photo that came with the message, or raise why it could not be had."""
        if file_id not in self._photos:
            raise PhotoNeeded(file_id, self.chat.language)
        if isinstance(found := self._photos[file_id], PotraError):
            raise found
        return found

    def question(self, key: str) -> Delivery:
        """Return the note whose open question has that key, or refuse."""
        for each in self.chat.deliveries.filter(entry=None, draft__key=key):
            return each
        raise AlreadyResolved(_("That question has been answered already, or is too old."))

    def scene(self, *, ask: bool = False) -> tuple[Viewer, Scene]:
        """Return the scene of the entry replied to, or else the current one, which is asked for if it is in doubt."""
        if "scene" not in self.draft.answers:
            replied = None if ask else self.replied_to()
            self.draft.answers["scene"] = replied.scene_id if replied else self._current_scene(ask)
        viewer, scene = find_visible(self.account, Scene, self.draft.answers["scene"])
        Chat.objects.filter(pk=self.chat.pk).update(scene=scene, last_heard=scene)
        return viewer, scene

    def destination(self) -> Destination:
        """Return the scene and the audience: a reply's are those of what it answers. It asks while a secret is near."""
        viewer, scene = self.scene()
        if replied := self.replied_to():
            return Destination(viewer, scene, replied if replied.content.secret else None)
        options = [(_("Everyone in the scene"), "")]
        had = self.chat.deliveries.filter(entry__scene=scene).order_by("-id").values_list("entry", flat=True)
        # The last that they have read, and not one that is still on its way.
        recent = viewer.among(list(had.exclude(batch=None, written_in=None)[:20]))
        last = max(recent, key=lambda each: each.number, default=None)
        if last and last.content.secret:
            names = viewer.characters().filter(pk__in=audience_of(last) or ()).order_by("name")
            everyone = join_names([*(each.name for each in names), _("the master")])
            options.append(("🔒 " + _("Only for %(names)s") % {"names": everyone}, last.id))
        elif self.draft.reply_to:
            options.append(("🔒 " + _("Only for %(names)s") % {"names": _("the master")}, "masters"))
        chosen = self.choose("audience", _("Who may see this?"), options)
        if chosen in ("", "masters"):
            return Destination(viewer, scene, whispered=bool(chosen))
        secret = viewer.get(Entry, chosen)
        return Destination(viewer, scene, secret if secret.content.secret else None)

    def replied_to(self) -> Entry | None:
        """Return the scene's entry that the message replies to. Of several in one message, the most secret."""
        if self.draft.reply_to is None:
            return None
        batches = self.chat.messages.filter(telegram_id=self.draft.reply_to).values("batch")
        in_it = Q(batch__in=batches) | Q(written_in=self.draft.reply_to)
        shown = self.chat.deliveries.filter(in_it, entry__scene__isnull=False).order_by("-id")
        entries = [find_visible(self.account, Entry, each)[1] for each in shown.values_list("entry", flat=True)]
        return min(entries, key=lambda each: (not each.content.secret, len(audience_of(each) or ())), default=None)

    def _current_scene(self, ask: bool) -> str:
        viewers = Viewers(self.account)
        if not viewers.by_game:
            raise NotFound(_("You have no seat at any game here. Ask a master for an invitation."))
        playing = [game for game, viewer in viewers.by_game.items() if viewer.is_master or viewer.plays]
        if not playing:
            raise Forbidden(_("You are watching this game: only those with a character can write in it."))
        found = viewers.scenes().filter(closed=False, game__in=playing).select_related("game")
        names = {each.id: notes.place(each.game, each) for each in found.order_by("game", "position", "created")}
        if not names:
            raise bad_input(_("There is no open scene to write in yet."))
        likely = [each for each in dict.fromkeys([self.chat.last_heard_id, self.chat.scene_id]) if each in names]
        # With nothing chosen yet, the latest news says which scene, but not which game.
        if len(likely) == 1 and not ask and (self.chat.scene_id in names or len(playing) == 1):
            return str(likely[0])
        ordered = sorted(names, key=lambda each: each not in likely)
        return self.choose("scene", _("In which scene?"), [(names[each], each) for each in ordered])


def _rewrite(note: Delivery, words: str, draft: Draft | None) -> None:
    now = {"note": notes.stored(words), "draft": draft and draft.model_dump(), "page": 0}
    Delivery.objects.filter(pk=note.pk).update(changes=F("changes") + 1, **now)


@action
def answer(talk: Conversation, key: str, place: str) -> None:
    """Answer a question with one of its options, and go on with its command."""
    note = talk.question(key)
    draft = Draft.model_validate(note.draft)
    draft.answers[draft.asking] = draft.options[int(place)][1]
    talk.run(draft, note)


@action
def drop(talk: Conversation, key: str) -> None:
    """Give up a command that is waiting for an answer."""
    _rewrite(talk.question(key), _("Dropped. Nothing was done."), None)


@action
def page(talk: Conversation, subject: str, number: str) -> None:
    """Show another page of a question's or a request's buttons."""
    shown = talk.chat.deliveries.filter(entry=subject).select_related("entry").first()
    if shown and shown.entry and not shown.entry.turns.exists():
        raise AlreadyResolved
    Delivery.objects.filter(pk=(shown or talk.question(subject)).pk).update(page=int(number), changes=F("changes") + 1)
