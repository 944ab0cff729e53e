"""Appending to the record. A recorder exists only inside a write, with the game locked."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from potra.dice import SYSTEM, Source
from potra.table.core import notices, outbox
from potra.table.core.entry_kind import EntryKind, Facts
from potra.table.core.errors import Forbidden, bad_input
from potra.table.core.events import Change
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Content, Entry, Recipient, Scene, Seat, Turn

RULES_VERSION = 1
"""Stored with each roll, so that it can be refereed again as it was."""

Audience = frozenset[str] | None
"""The ids of the characters who may see something, besides the masters. None is everyone in the scene."""


class Recorder:
    """Appends entries for one write, and collects which seats to notify once it commits."""

    # What the table itself throws with. Faces from a real table never pass through it.
    dice: Source = SYSTEM

    def __init__(self, viewer: Viewer, *, automatic: bool = False) -> None:
        """An `automatic` recorder is the table acting by itself, with a master's powers: its entries name no seat."""
        self.viewer = viewer
        self.automatic = automatic
        self.game = viewer.game
        self._author = None if automatic else viewer.seat.id
        self._written = 0
        self._everyone = False
        self._characters: set[str] | None = None
        self._unseated: set[str] = set()
        self._chats: dict[Audience, dict[str, bool]] = {}

    @cached_property
    def _first(self) -> int:
        return self.game.entries.order_by("-number").values_list("number", flat=True).first() or 0

    @property
    def last_number(self) -> int:
        """The number of the game's newest entry, counting this write's."""
        return self._first + self._written

    @contextmanager
    def signed_by(self, seat_id: str | None) -> Iterator[None]:
        """Have the entries written meanwhile name another seat as their author, or with None the table itself."""
        before, self._author = self._author, seat_id
        try:
            yield
        finally:
            self._author = before

    @contextmanager
    def undone_on_error(self) -> Iterator[None]:
        """Undo all that the block wrote if it raises, so that the write can go on without it."""
        before = self.last_number
        try:
            with transaction.atomic():
                yield
        except Exception:
            self._written = before - self._first
            raise

    def append(
        self,
        kind: EntryKind[Facts, Any],
        facts: Facts | None = None,
        *,
        scene: Scene | None = None,
        character: Character | None = None,
        audience: Audience = None,
        text: str = "",
        notes: str = "",
        more: Mapping[str, str] | None = None,
        **links: Entry | None,
    ) -> Entry:
        """Add an entry. `facts["cast"]` lists any other characters that it mentions, for their names."""
        entry = Entry.objects.create(
            game=self.game,
            scene=scene,
            number=self.last_number + 1,
            kind=kind.name,
            seat_id=self._author,
            character=character,
            facts=dict(facts or {}),
            **links,
        )
        self._written += 1
        Content.objects.create(entry=entry, text=text, notes=notes, more=dict(more or {}), secret=audience is not None)
        Recipient.objects.bulk_create(Recipient(entry=entry, character_id=each) for each in sorted(audience or ()))
        notices.leave(entry)
        # The parts of one entry, such as a round's attacks, are written together, so their chats are looked up once.
        if entry.part_of_id is None or audience not in self._chats:
            self._chats[audience] = outbox.chats_of(self.game.id, audience)
        outbox.queue(entry, self._chats[audience])
        self.notify(scene, audience)
        return entry

    def note(
        self, kind: EntryKind[Facts, Any], character: Character, facts: Facts | None = None, *, text: str = ""
    ) -> Entry:
        """Add an entry outside any scene, for that character and the masters."""
        return self.append(kind, facts, character=character, audience=frozenset([character.id]), text=text)

    def ask(self, request: Entry, characters: Iterable[Character | None]) -> list[Turn]:
        """Make `request` wait for those characters. None stands for the masters."""
        return Turn.objects.bulk_create(Turn(request=request, game=self.game, character=each) for each in characters)

    def answer(
        self,
        request: Entry,
        kind: EntryKind[Facts, Any],
        facts: Facts | None = None,
        *,
        character: Character | None = None,
        text: str = "",
        more: Mapping[str, str] | None = None,
        annuls: Entry | None = None,
        part_of: Entry | None = None,
    ) -> Entry:
        """Settle a pending request, before the same audience, and release what it held."""
        request.turns.all().delete()
        return self.append(
            kind,
            facts,
            scene=request.scene,
            character=character,
            audience=audience_of(request),
            text=text,
            more=more,
            answers=request,
            annuls=annuls,
            part_of=part_of,
        )

    def address(self, scene: Scene, recipients: Iterable[str] | None, involved: Iterable[Character]) -> Audience:
        """Return the audience of something new in `scene`, which always includes those `involved`.

        It refuses a closed scene, and characters who are retired or not in it.
        """
        if scene.closed:
            raise Forbidden(_("This scene is closed. The master can open it again."))
        involved = list(involved)
        for character in involved:
            if character.retired:
                raise bad_input(_("%(name)s is retired. Bring it back first.") % {"name": character.name})
        present = [*involved, *self.viewer.cast(recipients or ())]
        self.must_be_present(scene, present)
        return None if recipients is None else frozenset(each.id for each in present)

    def must_be_present(self, scene: Scene, characters: Iterable[Character]) -> None:
        """Refuse if a player's character among those is not in a limited scene's cast."""
        if scene.limited:
            cast = set(scene.cast.values_list("id", flat=True))
            for character in characters:
                if not character.npc and character.id not in cast:
                    raise bad_input(_("%(name)s is not in this scene.") % {"name": character.name})

    def notify(self, scene: Scene | None = None, audience: Audience = None) -> None:
        """Refresh the open pages of those who may see that part of the game. With no arguments, everyone's."""
        if scene is not None and scene.limited:
            cast = frozenset(scene.cast.values_list("id", flat=True))
            audience = cast if audience is None else audience & cast
        if audience is None:
            self._everyone = True
        else:
            self._characters = (self._characters or set()) | audience

    def notify_entry(self, entry: Entry) -> None:
        """Refresh the open pages and the chats of those who may see an entry that has changed."""
        audience = audience_of(entry)
        outbox.queue(entry, outbox.chats_of(self.game.id, audience))
        self.notify(entry.scene, audience)

    def unseat(self, seat: Seat) -> None:
        """Take the account out of a seat, and end its live streams."""
        seat.account = None
        seat.save(update_fields=["account"])
        self._unseated.add(seat.id)
        self.notify()

    def change(self) -> Change | None:
        """Return the event to announce after the commit, or None if nobody would notice."""
        if self._everyone:
            return Change(self.game.id, None, frozenset(self._unseated))
        if self._characters is None:
            return None
        seats = Seat.objects.filter(Q(role=Seat.Role.MASTER) | Q(characters__in=self._characters), game=self.game)
        return Change(self.game.id, frozenset(seats.values_list("id", flat=True)))


def audience_of(entry: Entry) -> Audience:
    """Return who may see an entry, besides the masters."""
    if not entry.content.secret:
        return None
    return frozenset(Recipient.objects.filter(entry=entry).values_list("character_id", flat=True))
