"""Wording deliveries as messages, as their chat may see them at this moment."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import DatabaseError
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from potra.formats import posts
from potra.outputs.entry_text import entry_text
from potra.outputs.styled_text import Span, joined, styled
from potra.table.core import tokens
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import NotFound
from potra.table.core.viewer import Viewer, viewer_of
from potra.table.models import Entry, Game, Scene, Seat
from potra.table.models.chats import Chat, Delivery
from potra.table.reads import timeline
from potra.table.reads.entries import view_entry
from potra.telegram import markup, mentions, notes
from potra.telegram.buttons import Button, Keyboard, button, keyboard, paged
from potra.telegram.conversation import Draft
from potra.telegram.registry import CONTROLS, SYSTEM_CHATS, Controls
from potra.wording.phrases import excerpt, join_names

logger = logging.getLogger(__name__)

MOST_RECEIPTS = 8


@dataclass(frozen=True)
class Item:
    """One delivery in words. Only items of one `sort` are joined, so that a reply to them has one audience."""

    delivery: Delivery
    spans: list[Span]
    sort: object
    buttons: Sequence[Sequence[Button]] = ()
    pictures: Sequence[str] = ()
    heading: str = ""


@dataclass(frozen=True)
class Part:
    """One message: a text with its buttons, or a picture by its id. `name` says which of its batch it is."""

    name: str
    html: str = ""
    keyboard: Keyboard = field(default_factory=list)
    picture: str = ""

    @property
    def digest(self) -> str:
        """A hash of all that it shows."""
        return tokens.fingerprint("message", repr(self))


def onlooker(game: Game) -> Viewer:
    """Return a viewer with no character, who sees only what everyone in the game may see."""
    return Viewer(game, Seat(id="", game=game, role=Seat.Role.SPECTATOR), frozenset())


def parts_of(chat: Chat, items: Sequence[Item], *, headed: bool) -> list[Part]:
    """Return the messages that show those items: as few texts as fit, with the buttons on the last, then pictures."""
    heading = [styled(f"📖 {items[0].heading}", "italic")] if headed and items[0].heading else []
    texts = markup.split(joined([heading, joined((each.spans for each in items), "\n\n")]))
    buttons = keyboard(chat.telegram_id, [group for each in items for group in each.buttons])
    return [
        *(Part(f"{n}", markup.as_html(text), buttons if n == len(texts) else []) for n, text in enumerate(texts, 1)),
        *(Part(picture, picture=picture) for each in items for picture in each.pictures),
    ]


def can_join(chat: Chat, items: Sequence[Item], item: Item) -> bool:
    """Return whether one more item can go in the same message as those."""
    if item.sort != items[0].sort or items[-1].pictures:
        return False
    if item.delivery.own:
        return len(items) < MOST_RECEIPTS
    if any(map(any, (*items[-1].buttons, *item.buttons))):
        return False
    return sum(not each.picture for each in parts_of(chat, [*items, item], headed=True)) == 1


class Reader:
    """A chat with its viewers, which are loaded for each message so that it goes by the rights of that moment."""

    def __init__(self, chat: Chat) -> None:
        self.chat = chat
        self._viewers: dict[str, Viewer] = {}

    def item(self, delivery: Delivery) -> Item | None:
        """Return a delivery in words, or None if the chat may not see it or it has nothing to say."""
        try:
            return self._entry(delivery, delivery.entry) if delivery.entry else self._note(delivery)
        except NotFound:
            return None
        except DatabaseError:
            raise
        except Exception:
            logger.exception("Entry %s could not be worded for Telegram", delivery.entry_id)
            return None

    def _viewer(self, game_id: str) -> Viewer:
        if game_id not in self._viewers:
            account, game = self.chat.account, self.chat.game
            if account is None and (game is None or game.id != game_id):
                raise NotFound
            self._viewers[game_id] = viewer_of(account, game_id) if account else onlooker(game)  # type: ignore[arg-type]
        return self._viewers[game_id]

    def _note(self, delivery: Delivery) -> Item | None:
        viewer = self._viewer(delivery.game_id) if delivery.game_id else None
        if delivery.note is None:
            return None
        note = notes.Note.model_validate(delivery.note)
        if viewer and note.turns:
            words = mentions.words(viewer, viewer.get(Scene, note.scene), note.turns)
            return Item(delivery, words, "note") if words else None
        buttons = [note.buttons]
        if delivery.draft:
            draft = Draft.model_validate(delivery.draft)
            buttons = [*paged(draft.buttons(), delivery.page, draft.key), [button(_("✕ Drop it"), "drop", draft.key)]]
        return Item(delivery, note.spans, "note", buttons)

    def _entry(self, delivery: Delivery, stored: Entry) -> Item | None:
        viewer = self._viewer(stored.game_id)
        entry = viewer.get(Entry, stored.id)
        view, heading = view_entry(entry, viewer), notes.place(viewer.game, entry.scene)
        sort = (heading, view["scene"], view["recipients"], delivery.own)
        if delivery.own and not view["edited_by_master"]:
            return _receipt(delivery, view, heading, sort)
        if delivery.batch is None and not _is_news(view):
            return None
        text = entry_text(viewer, view)
        if not text.spans:
            return None
        controls = _controls(viewer, view) if self.chat.account else Controls()
        buttons = [*paged(controls.choices, delivery.page, entry.id), controls.others]
        return Item(delivery, joined([text.spans, controls.words]), sort, buttons, text.pictures, heading)


def _is_news(view: EntryView) -> bool:
    """Return whether an entry needs a message: its roll, or the report that it is part of, may tell it instead."""
    if view["part_of"]:
        return timeline.owed(view)
    return not _is_blank(view) and bool(view["awaiting"] or timeline.for_display([view]))


def _is_blank(view: EntryView) -> bool:
    return view["kind"] == "post" and not (view["text"] or view["notes"] or view["pictures"])


def _receipt(delivery: Delivery, post: EntryView, where: str, sort: object) -> Item:
    if _is_blank(post):
        return Item(delivery, [styled(_("Taken back."), "italic")], sort)
    said = "✓ " + _("Posted in %(scene)s as %(name)s.") % {
        "scene": where,
        "name": post["character"]["name"] if post["character"] else _("Narrator"),
    }
    if post["recipients"] is not None:
        names = join_names([*(each["name"] for each in post["recipients"]), _("the master")])
        said += "\n🔒 " + _("Only for %(names)s") % {"names": names}
    label = f"↩ {_('Undo')}: {excerpt(posts.plain(post['text']), 24) or _('Picture')}"
    return Item(delivery, [styled(said, "italic")], sort, [[button(label, "take_back", post["id"])]])


def _controls(viewer: Viewer, view: EntryView) -> Controls:
    """Return a kind's own controls, with what any pending request has: who is awaited, its deadline, a way out."""
    throwing = any(each["yours"] and each["throwing"] for each in view["awaiting"])
    build = SYSTEM_CHATS[viewer.game.system].throw_controls if throwing else CONTROLS.get(view["kind"])
    own = build(viewer, view) if build else Controls()
    if not view["awaiting"]:
        return own
    if timeline.owed(view):
        status = "👉 " + (_("Your turn") if build else _("Your turn: answer it on the site. /web signs you in."))
    else:
        names = (each["character"]["name"] if each["character"] else _("the master") for each in view["awaiting"])
        status = "⏳ " + _("Waiting for %(names)s") % {"names": join_names(names)}
    if view["deadline"]:
        status += "\n" + _("With no answer, it goes ahead by itself in %(time)s.") % {
            "time": timeuntil(view["deadline"])
        }
    others = list(own.others)
    if build and viewer.is_master:
        others.append(button(_("Cancel it"), "cancel", view["id"]))
    elif build and not throwing:
        theirs = [each["character"] for each in view["awaiting"] if each["yours"] and each["character"]]
        others += [button(_("Decline"), "decline", view["id"], each["id"]) for each in theirs[:1]]
    return Controls(joined([[styled(status, "italic")], own.words]), own.choices, others)
