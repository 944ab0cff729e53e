"""Recording who wrote each word of the texts that several people can edit, so that erasing one of them is exact."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import Q

from potra.table.core import word_diff
from potra.table.models import Character, Entry, Game, Scene, Seat
from potra.table.models.authorship import Passage
from potra.table.models.games import Trace
from potra.table.models.material import Material
from potra.table.models.organising import Obstacle
from potra.table.models.room import Item
from potra.table.models.story import StoryText

Subject = Character | Entry | Game | Scene | Item | Material | Obstacle | StoryText

Authors = frozenset[str]
"""The id of the seat that wrote a word. Of a text older than its passages, those of all who may have."""

UNKNOWN = ""
"""Among the authors: someone who is not known, or no longer counted."""

SHEET = "sheet"
"""The part of a character that is its sheet's facts and notes, one to a line."""

# The parts of an entry that are kept in its `Content.more`.
_IN_MORE = ("success_text", "failure_text", "outcome_text")

_PARTS: dict[type, tuple[str, ...]] = {
    Character: ("description", "master_notes", SHEET),
    Entry: ("text", "notes", *_IN_MORE),
    Game: ("synopsis",),
    Scene: ("master_notes",),
    Item: ("description",),
    Material: ("text",),
    Obstacle: ("description",),
    StoryText: ("text",),
}


@dataclass(frozen=True)
class Text:
    """One text as it stands, with the authors of each word of `words.split()`."""

    subject: Subject
    part: str
    words: str
    authors: list[Authors]

    def edited(self, words: str, seat: Seat) -> "Text":
        """Return this text with new words, crediting to `seat` those that it added."""
        succeeded: set[Authors] = set()
        if isinstance(self.subject, Character) and self.subject.seat_id == seat.id:
            earlier = set(players_of(self.subject)) - {seat.id}
            succeeded = {each for each in self.authors if each & earlier}
        authors = word_diff.authors_after(self.words, self.authors, words, frozenset([seat.id]), succeeded)
        return Text(self.subject, self.part, words, authors)


def record(seat: Seat, subject: Subject, **parts: str) -> None:
    """Record that `seat` is changing those texts of a saved subject. Call it while the subject has the old ones."""
    if isinstance(subject, Entry):
        # A post needs no passages until a master edits it, and from then on all of it does.
        shared = subject.seat_id != seat.id or subject.content.more.get("edited_by_master")
        changed = list(parts) if shared else []
    else:
        changed = [part for part, words in parts.items() if words != _words_of(subject, part)]
    save(text_of(subject, part).edited(parts[part], seat) for part in changed)


def record_new(seat: Seat, subjects: Iterable[Subject]) -> None:
    """Record that `seat` wrote all the texts of subjects that have just been saved."""
    Passage.objects.bulk_create(passages_of_new(seat, subjects))


def passages_of_new(seat: Seat, rows: Iterable[Any]) -> Iterator[Passage]:
    """Yield unsaved passages that credit to `seat` all the texts of those rows that are subjects."""
    for text in (Text(each, part, "", []) for each in rows for part in _PARTS.get(type(each), ())):
        yield from _passages(text.edited(_words_of(text.subject, text.part), seat))


def save(texts: Iterable[Text]) -> None:
    """Store the authors of those texts. Storing their words is the caller's job."""
    for text in texts:
        text.subject.passages.filter(part=text.part).delete()
        Passage.objects.bulk_create(_passages(text))


def text_of(subject: Subject, part: str) -> Text:
    """Return one text of a subject, with its authors."""
    words = _words_of(subject, part)
    count = len(words.split())
    passages = list(subject.passages.filter(part=part)) if count else []
    if max((each.end for each in passages), default=0) != count:
        return Text(subject, part, words, [_presumed_authors(subject, part)] * count)
    authors: list[Authors] = [frozenset()] * count
    for each in passages:
        span = slice(each.start, each.end)
        authors[span] = [known | {each.seat_id or UNKNOWN} for known in authors[span]]
    return Text(subject, part, words, authors)


def texts_by(seat: Seat) -> Iterator[Text]:
    """Yield every text that may hold words of that seat's, except the posts that nobody else has edited."""
    own = seat.passages.all()
    sheets = Entry.objects.filter(seat=seat, kind__in=("opening", "sheet"))
    touched = Q(pk__in=own.values("character")) | Q(pk__in=seat.traces.values("character"))
    shared_posts = Passage.objects.filter(Q(seat=seat) | Q(entry__seat=seat), game=seat.game_id).values("entry")
    subjects: list[Subject] = [
        *Character.objects.filter(touched | Q(pk__in=sheets.values("character"))).order_by("name"),
        *Game.objects.filter(pk=seat.game_id),
        *Scene.objects.filter(pk__in=own.values("scene")).order_by("position"),
        *Item.objects.filter(pk__in=own.values("item")).order_by("created"),
        *Material.objects.filter(pk__in=own.values("material")).order_by("created"),
        *Obstacle.objects.filter(pk__in=own.values("obstacle")).order_by("created"),
        *StoryText.objects.filter(pk__in=own.values("storytext")).order_by("character__name", "position"),
        *Entry.objects.filter(pk__in=shared_posts).select_related("content").order_by("number"),
    ]
    return (text_of(each, part) for each in subjects for part in _PARTS[type(each)])


def sheet_lines(sheet: Mapping[str, Any]) -> list[str]:
    """Return a stored sheet's facts and then its notes."""
    return [*(f"{label}: {value}" for label, value in sheet["facts"]), *sheet["notes"]]


def sheet_words(sheet: Mapping[str, Any]) -> str:
    """Return a stored sheet's facts and notes as one text."""
    return "\n".join(sheet_lines(sheet))


def players_of(character: Character) -> list[str]:
    """Return the ids of the seats that have played it, in the order that they began."""
    return list(character.traces.filter(part=Trace.Part.PLAYED).order_by("id").values_list("seat", flat=True))


def per_word(character: Character, per_line: Sequence[bool]) -> list[bool]:
    """Repeat the flag of each of the sheet's lines for each of its words."""
    return [flag for line, flag in zip(sheet_lines(character.sheet), per_line, strict=True) for _word in line.split()]


def remove_words(text: Text, kept: Sequence[bool]) -> None:
    """Save the text with only the words that are `kept`."""
    subject, part = text.subject, text.part
    if isinstance(subject, Entry) and part in _IN_MORE:
        subject.content.more[part] = word_diff.keeping(text.words, kept)
        subject.content.save(update_fields=["more"])
    elif isinstance(subject, Entry):
        setattr(subject.content, part, word_diff.keeping(text.words, kept))
        subject.content.version += 1
        subject.content.save(update_fields=[part, "version"])
    else:
        if part == SHEET and isinstance(subject, Character):
            subject.sheet = _sheet_keeping(subject.sheet, kept)
        else:
            setattr(subject, part, word_diff.keeping(text.words, kept))
        subject.save(update_fields=[part])
    authors = [each for each, stays in zip(text.authors, kept, strict=True) if stays]
    save([Text(subject, part, _words_of(subject, part), authors)])


def _sheet_keeping(sheet: Mapping[str, Any], kept: Sequence[bool]) -> dict[str, Any]:
    facts, notes, start = [], [], 0
    for index, line in enumerate(sheet_lines(sheet)):
        end = start + len(line.split())
        left, start = word_diff.keeping(line, kept[start:end]), end
        label = sheet["facts"][index][0] if index < len(sheet["facts"]) else None
        if label and left.startswith(f"{label}: "):
            facts.append([label, left.removeprefix(f"{label}: ")])
        elif left:
            notes.append(left)
    return {**sheet, "facts": facts, "notes": notes}


def _words_of(subject: Subject, part: str) -> str:
    if part == SHEET and isinstance(subject, Character):
        return sheet_words(subject.sheet)
    if isinstance(subject, Entry) and part in _IN_MORE:
        return str(subject.content.more.get(part, ""))
    return str(getattr(subject.content if isinstance(subject, Entry) else subject, part))


def _passages(text: Text) -> Iterator[Passage]:
    where = {"game_id": text.subject.game_id, str(text.subject._meta.model_name): text.subject, "part": text.part}
    start = 0
    for authors, run in groupby(text.authors):
        end = start + len(list(run))
        for seat_id in sorted(authors):
            yield Passage(seat_id=seat_id or None, start=start, end=end, **where)
        start = end


def _presumed_authors(subject: Subject, part: str) -> Authors:
    """Return who may have written a text that has no passages.

    A post is its sender's. Version 0.1 kept only who had written in a character's text, so each of them counts,
    except a player whose successor has written there too.
    """
    if isinstance(subject, Entry):
        edited = [UNKNOWN] if subject.content.more.get("edited_by_master") else []
        return frozenset([subject.seat_id or UNKNOWN, *edited])
    if not isinstance(subject, Character):
        return frozenset([UNKNOWN])
    writers = set(subject.traces.filter(part=part).values_list("seat", flat=True))
    uncounted = set([each for each in players_of(subject) if each in writers][:-1])
    if part == SHEET:
        signed = subject.entries.exclude(seat=None).filter(answers=None).values_list("seat", flat=True)
        writers.update(signed.filter(kind="sheet", facts__notes_changed=True))
        # Whoever added the character counts only if its notes are still as they came.
        creators = set(signed.filter(kind="opening"))
        writers = writers or creators
        uncounted |= creators - writers
    return frozenset(writers - uncounted | ({UNKNOWN} if uncounted or not writers else set()))
