"""A character's story: texts under their headers, each with its readers. Some headers say what their text is about."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from potra.formats.decoding import clean_text
from potra.names import alphabetical, fold

LONGEST_TEXT = 20_000
_LONGEST_NAME = 60  # of a faction or a plot; anything longer is prose
_MOST_NAMES = 40  # in one cell; any more lines are prose


class Readers(StrEnum):
    """Who reads a text. Masters read all three."""

    PUBLIC = "public"
    PLAYER = "player"
    MASTERS = "masters"


@dataclass(frozen=True, slots=True)
class StoryColumn:
    """A column of story, with who reads it."""

    readers: Readers
    header: str


@dataclass(frozen=True, slots=True)
class StoryPart:
    """One text of a character's story: a cell of the roster, under its column's header."""

    readers: Readers
    header: str
    text: str

    @property
    def column(self) -> StoryColumn:
        """Return the column that it is in."""
        return StoryColumn(self.readers, self.header)


Story = tuple[StoryPart, ...]


class Topic(StrEnum):
    """What a known header is about."""

    DESCRIPTION = "description"
    BACKGROUND = "background"
    SECRET = "secret"
    GOALS = "goals"
    RELATIONSHIPS = "relationships"
    ITEMS = "items"
    FACTION = "faction"
    PLOTS = "plots"
    MASTER_NOTES = "master_notes"

    @property
    def readers(self) -> Readers:
        """Return who reads a column on this topic, unless the organiser says otherwise."""
        if self is Topic.DESCRIPTION:
            return Readers.PUBLIC
        return Readers.MASTERS if self in (Topic.PLOTS, Topic.MASTER_NOTES) else Readers.PLAYER


_OF = "(?: (?:de|del|el|la|los|las|para|of|the|for|s))*"
_MASTER = "(?:masters?|masteres|gms?|djs?|game masters?|directora?(?: de juego)?)"
_OWN = f"(?:(?:tus?|your|character(?: s)?) )?(?:{{}})(?:{_OF} (?:personaje|pj|character))?(?: [0-9]+)?"
_TOPICS = {
    topic: re.compile(_OWN.format(pattern))
    for topic, pattern in {
        Topic.DESCRIPTION: "descripcion(?: publica)?|(?:public )?descriptions?",
        Topic.BACKGROUND: "trasfondos?|backgrounds?|back ?story",
        Topic.SECRET: "secretos?|secrets?",
        Topic.GOALS: "objetivos?|goals?|objectives?",
        Topic.RELATIONSHIPS: "relacion(?:es)?|relationships?|relations",
        Topic.ITEMS: "objetos?|items?|objects?",
        Topic.FACTION: "faccion(?:es)?|factions?",
        Topic.PLOTS: "tramas?|plots?|plot ?lines?",
        Topic.MASTER_NOTES: f"notas?{_OF} {_MASTER}|{_MASTER}(?: s)? notes?|notes?{_OF} {_MASTER}",
    }.items()
}
_NAMED_PLOT = re.compile(r"(?:trama|plot)(?::| [-–—]) *(.+)", re.I)
_BULLET = re.compile(r"^(?:[-–—•*·]|[0-9]{1,2}[.)]) +")
_NAME_AND_MORE = re.compile(r"(.+?)(?::(?: +|$)| [-–—] +| \((?=[^()]*\)\.?$))(.*)")
_BETWEEN_NAMES = re.compile(r"[,;/](?![^()]*\))")

_NONE = re.compile(r"(?:no|nada|ningun[oa]|none|n/a|sin facci[oó]n)\.?", re.I)


def tidy(text: str) -> str:
    """Return a text as every kind of roster file can hold it. A dash in place of nothing is nothing."""
    # The last two are not characters, and XML cannot hold them.
    text = clean_text(text).replace("\ufffe", "").replace("\uffff", "").strip()
    return text if text.strip("-–—−") else ""


@lru_cache(maxsize=1024)
def topic_of(header: str) -> Topic | None:
    """Return what a header is about, in Spanish or English, or None if it is not a known one."""
    if _NAMED_PLOT.fullmatch(header):
        return Topic.PLOTS
    words = " ".join(re.findall(r"[^\W_]+", " ".join(map(fold, header.split()))))
    return next((topic for topic, pattern in _TOPICS.items() if pattern.fullmatch(words)), None)


def about(story: Iterable[StoryPart], topic: Topic) -> list[StoryPart]:
    """Return the parts of a story that are on that topic."""
    return [each for each in story if topic_of(each.header) is topic]


def by_readers(story: Story) -> dict[str, dict[str, str]]:
    """Return a story as JSON has it: for each of its readers, from header to text."""
    return {who.value: {each.header: each.text for each in story if each.readers is who} for who in Readers}


def factions(story: Iterable[StoryPart]) -> tuple[str, ...]:
    """Return the names of the factions that a story lists, each once."""
    names: dict[str, str] = {}
    for part in about(story, Topic.FACTION):
        for name, _more in _named(part.text):
            names.setdefault(fold(name), name)
    return tuple(name for key, name in names.items() if key)


def plots(stories: Iterable[tuple[str, Story]]) -> list[tuple[str, list[tuple[str, str]]]]:
    """Return each plot's name, with who is in it and what is said of them, given the characters' names and stories.

    Plots are in alphabetical order. Prose that names no plot comes last, under an empty name.
    """
    names: dict[str, str] = {}
    casts: dict[str, list[tuple[str, str]]] = {}
    for character, story in stories:
        for part in about(story, Topic.PLOTS):
            own_column = _NAMED_PLOT.fullmatch(part.header)
            for name, more in [(own_column[1], part.text)] if own_column else _named(part.text):
                names.setdefault(fold(name), name)
                casts.setdefault(fold(name), []).append((character, more))
    return [(names[key], casts[key]) for key in sorted(names, key=lambda key: (not key, alphabetical(names[key])))]


def _named(text: str) -> Iterator[tuple[str, str]]:
    """Yield each name in a cell with what follows it: `A, B`, or a line for each such as `A: she is its spy`.

    A line of prose goes on from the name above it, or has an empty name if there is none.
    """
    found: list[tuple[str, list[str]]] = []
    lines = () if _NONE.fullmatch(text) else text.splitlines()
    for line in filter(None, (_BULLET.sub("", each.strip()) for each in lines)):
        if len(found) < _MOST_NAMES and (names := _names_in(line)):
            found += [(name, [more] if more else []) for name, more in names]
        elif found:
            found[-1][1].append(line)
        else:
            found.append(("", [line]))
    return ((name, "\n".join(more)) for name, more in found)


def _names_in(line: str) -> list[tuple[str, str]]:
    def split(piece: str) -> tuple[str, str]:
        found = _NAME_AND_MORE.fullmatch(piece) if len(piece) < 10 * _LONGEST_NAME else None
        if found and piece[found.end(1) :].startswith(" ("):
            return found[1], found[2].removesuffix(".").removesuffix(")")
        return (found[1], found[2]) if found else (piece, "")

    def is_name(words: str) -> bool:
        return len(words) <= _LONGEST_NAME and len(words.split()) <= 8 and not re.search(r"\w{5}[.!?] ", words)

    head, colon, rest = line.partition(": ")
    if colon and is_name(head) and not _BETWEEN_NAMES.search(head):
        # `A: its spy; B: its victim` has two names, and `A: its spy; nobody knows` has one.
        pieces = [each.strip().partition(": ") for each in line.split(";")]
        several = all(colon and is_name(name) for name, colon, _more in pieces)
        return [(name, more) for name, _colon, more in pieces] if several else [(head, rest)]
    if len(line) > 20 * _LONGEST_NAME:
        return []
    names = [split(piece) for each in _BETWEEN_NAMES.split(line) if (piece := each.strip())]
    is_sentence = line.endswith((".", "!", "?", "…")) and any(len(name.split()) > 3 for name, _more in names)
    if is_sentence or not all(is_name(name) for name, _more in names):
        name, more = split(line)
        return [(name, more)] if more and is_name(name) else []
    return [(name.rstrip("."), more) for name, more in names]
