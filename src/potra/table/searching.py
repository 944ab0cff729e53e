"""Search that ignores accents and case.

There is no index to keep in step with edits and erasures. The database narrows the entries down with a pattern, which
SQLite and PostgreSQL read alike, and what decides is the entry as the viewer sees it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from django.db.models import Q
from django.utils.translation import gettext as _

from potra.formats import posts
from potra.names import fold
from potra.table import texts, timeline
from potra.table.access import Viewer
from potra.table.kinds import Seen
from potra.table.models import Entry
from potra.table.problems import bad_input, too_large
from potra.table.sight import see_all

PAGE = 20
MAX_QUERY = 200
MAX_WORDS = 10
_BATCH = 100
_LEAD, _LENGTH = 60, 220  # of an excerpt, in characters
_SPOILER = "[spoiler]"  # the same word in both languages


@dataclass(frozen=True)
class Hit:
    """The excerpt comes in pieces, and every second one is a word that was looked for."""

    entry: Seen
    pieces: list[str]


def search(viewer: Viewer, query: str, before: str | None = None) -> tuple[list[Hit], str | None]:
    """Entries that have all the words, newest first, and the cursor for older ones."""
    patterns = _patterns(query)
    hits: list[Hit] = []
    for row, seen in _candidates(viewer, patterns, before):
        words = _words_of(row, seen)
        if all(re.search(each, words) for each in patterns):
            if len(hits) == PAGE:
                return hits, hits[-1].entry["id"]
            hits.append(Hit(seen, _excerpt(_words_of(row, seen, _SPOILER), patterns)))
    return hits, None


def _patterns(query: str) -> list[str]:
    typed = texts.line(query, MAX_QUERY).split()
    # Quotes and question marks round a word are not part of it, but "???" alone is looked for as it is.
    words = [each.strip("\"'«»“”¿?¡!.,;:") or each for each in typed if fold(each)]
    if not words:
        raise bad_input(_("Type a word to look for."))
    if len(words) > MAX_WORDS:
        raise too_large(_("Look for up to %(most)d words at a time.") % {"most": MAX_WORDS})
    return ["".join(map(_letter, word)) for word in words]


def _letter(typed: str) -> str:
    alike = {each for each in (typed, typed.lower(), typed.upper()) if len(each) == 1}
    alike |= _alphabet().get(fold(typed), set())
    return f"[{''.join(map(re.escape, sorted(alike)))}]"


@cache
def _alphabet() -> dict[str, set[str]]:
    """Latin, Greek and Cyrillic letters, by what is left of them without accent or case."""
    found = defaultdict(set)
    for letter in map(chr, [*range(0x41, 0x530), *range(0x1E00, 0x2000)]):
        if letter.isalpha():
            found[fold(letter)].add(letter)
    return found


def _candidates(viewer: Viewer, patterns: list[str], before: str | None) -> Iterator[tuple[Entry, Seen]]:
    in_words = Q(*(Q(content__text__regex=each) | Q(content__notes__regex=each) for each in patterns))
    found = viewer.entries().filter(in_words | ~Q(content__more={})).order_by("-number")
    rest = found.filter(number__lt=viewer.get(Entry, before).number) if before else found
    while rows := list(rest[:_BATCH]):
        for row, seen in zip(rows, see_all(rows, viewer), strict=True):
            # A roll repeats the words of its request.
            if seen["awaiting"] or timeline.told([seen]):
                yield row, seen
        if len(rows) < _BATCH:
            return
        rest = found.filter(number__lt=rows[-1].number)


def _words_of(row: Entry, seen: Seen, spoiler: str | None = None) -> str:
    shown = [value for value in seen.values() if isinstance(value, str)]
    more = [each for each in row.content.more.values() if each in shown]
    parts = (posts.plain(each, spoiler=spoiler) for each in (seen["text"], seen["notes"], *more) if each)
    return " ".join(" · ".join(parts).split())


def _excerpt(words: str, patterns: list[str]) -> list[str]:
    """Round the first match, or the first spoiler if all the matches are inside them."""
    places = (found.start() for each in patterns if (found := re.search(each, words)))
    place = min(places, default=max(words.find(_SPOILER), 0))
    start = words.rfind(" ", 0, max(place - _LEAD, 0)) + 1
    start = max(start, place - 2 * _LEAD)
    end = place + _LENGTH
    shown = ("…" if start else "") + words[start:end] + ("…" if end < len(words) else "")
    return re.split(f"({'|'.join(sorted(patterns, key=len, reverse=True))})", shown)
