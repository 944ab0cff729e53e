"""Finding all that erasing a person removes from one game. The preview and the erasure both start from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from potra.table.core import authorship, word_diff
from potra.table.core.authorship import SHEET, Text
from potra.table.core.recorder import Recorder
from potra.table.models import Character, Content, Seat
from potra.table.models.authorship import Passage
from potra.table.models.games import Trace
from potra.table.models.news import Absence
from potra.table.models.organising import Casting
from potra.table.play import pictures, sheets
from potra.table.reads import player_names
from potra.table.systems.hooks import hooks_of, names_of
from potra.table.systems.shared_kinds import DECLINING, POST


@dataclass(frozen=True)
class Cut:
    """The words to remove from a text that others could edit too. `going` has a flag for each word."""

    text: Text
    going: list[bool]

    @property
    def words(self) -> str:
        """The words that are removed."""
        return word_diff.keeping(self.text.words, self.going)

    @property
    def authors(self) -> set[str]:
        """The ids of all the seats that wrote, or may have written, any of the words that are removed."""
        return set[str]().union(*(each for each, goes in zip(self.text.authors, self.going, strict=True) if goes))

    @property
    def doubtful(self) -> bool:
        """Whether it takes words from before their authors were recorded, which may be someone else's."""
        return any(goes and len(each) > 1 for each, goes in zip(self.text.authors, self.going, strict=True))


class ErasurePlan:
    """What a seat's person wrote, and the lines that name or reach them. Making the plan changes nothing."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.played = list(Character.objects.filter(traces__seat=seat, traces__part=Trace.Part.PLAYED))
        self.cuts = [cut for cut in map(self._cut, authorship.texts_by(seat)) if any(cut.going)]
        # Each entry's content, and those of its texts that go whole.
        shared = Passage.objects.filter(game=seat.game_id, entry__isnull=False).values_list("entry", flat=True)
        self.contents = list(_whole_texts(seat, set(shared)))
        self.first_sheets = [each for each in self.played if sheets.first_sheet_sender(each) == seat]
        table = list(seat.game.seats.all())
        self.castings = [
            each
            for each in Casting.objects.filter(character__in=self.played).exclude(player="").select_related("character")
            if seat.id in (player_names.seats_named(each.player, table) or [seat.id])
        ]
        self.absences = Absence.objects.filter(seat=seat)

    def _cut(self, text: Text) -> Cut:
        going = [self.seat.id in each for each in text.authors]
        if text.part == SHEET and isinstance(text.subject, Character) and text.subject in self.played:
            about = player_names.words_about(self.seat, text.subject, text)
            going = [wrote or named for wrote, named in zip(going, about, strict=True)]
        return Cut(text, going)

    def carry_out(self, recorder: Recorder) -> None:
        """Remove all that the plan found."""
        for cut in self.cuts:
            authorship.remove_words(cut.text, [not each for each in cut.going])
        for content, words in self.contents:
            content.text, content.notes = _without(words, content.text), _without(words, content.notes)
            content.more = _without(words, content.more)
            content.version += 1
            content.save()
        for character in self.played:
            if (request := sheets.pending_request(character)) and request.seat_id == self.seat.id:
                recorder.answer(request, DECLINING, character=character)
        Character.objects.filter(pk__in=[each.id for each in self.first_sheets]).update(first_sheet=None)
        Casting.objects.filter(pk__in=[each.pk for each in self.castings]).update(player="")
        hooks_of(recorder.game).erase_sealed_words(self.seat)
        self.absences.delete()
        pictures.erase(self.seat)
        self.seat.traces.all().delete()


def _whole_texts(seat: Seat, shared: set[str]) -> Iterator[tuple[Content, set[str]]]:
    """Yield each entry's content that has texts of the seat's, with those texts. The `shared` entries are left out.

    A roll repeats its request's words. They are the asker's: they go with the asker, and not with whoever rolled.
    """
    hooks = hooks_of(seat.game)
    found = Content.objects.filter(entry__game=seat.game_id).filter(Q(entry__seat=seat) | ~Q(entry__kind=POST.name))
    found = found.exclude(entry__kind__in=names_of(*hooks.quoting))
    repeats = {later.name: earlier.name for later, earlier in hooks.repeats_text_of.items()}
    own: dict[str, set[str]] = {}
    foreign: dict[str, set[str]] = {}
    repeatable: dict[tuple[str, str | None], str] = {}
    for content in found.select_related("entry").defer("entry__facts").order_by("entry__number"):
        entry = content.entry
        source = entry.answers_id or entry.follows_id or ""
        if entry.kind in repeats.values():
            repeatable[entry.kind, entry.character_id] = entry.id
        elif entry.kind in repeats:
            source = repeatable.pop((repeats[entry.kind], entry.character_id), source)
        words = set(_texts_in([content.text, content.notes, content.more]))
        theirs, others = own.get(source, set()), foreign.get(source, set())
        if entry.seat_id == seat.id:
            theirs = theirs | (words - others)
        if entry.kind != POST.name:
            own[entry.id], foreign[entry.id] = theirs, others | (words - theirs)
        if words & theirs and entry.id not in shared:
            yield content, words & theirs


def _texts_in(value: Any) -> Iterator[str]:
    """Yield every string that is not empty in a JSON value."""
    if isinstance(value, str):
        yield from filter(None, [value])
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)


def _without(words: set[str], value: Any) -> Any:
    """Return a JSON value with those strings emptied, or dropped if they are in a list."""
    if isinstance(value, dict):
        return {key: _without(words, each) for key, each in value.items()}
    if isinstance(value, list):
        return [_without(words, each) for each in value if not (isinstance(each, str) and each in words)]
    return "" if isinstance(value, str) and value in words else value
