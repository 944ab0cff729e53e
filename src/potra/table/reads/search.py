"""Search that ignores accents and case.

There is no index to keep in step with edits and erasures. The database narrows the entries down with a pattern, which
SQLite and PostgreSQL read alike, and what decides is the entry as the viewer sees it. Characters are searched by their
profiles, which likewise hold only what the viewer may see.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from potra.formats import posts
from potra.names import fold
from potra.table.core.entry_kind import KINDS, EntryView
from potra.table.core.errors import bad_input, too_large
from potra.table.core.text import clean_line
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry
from potra.table.models.material import Material
from potra.table.models.room import Item
from potra.table.reads import material, profiles, stories, timeline
from potra.table.reads.entries import view_entries
from potra.table.systems.sheet_changes import SHEET_REQUEST

PAGE = 20
MAX_QUERY = 200
MAX_WORDS = 10
_BATCH = 100
_LEAD, _LENGTH = 60, 220  # of an excerpt, in characters
_SPOILER = "[spoiler]"  # the same word in both languages
# The keys of a roll, at any depth, that name a character, a trait or dice.
_NAMING = ("character", "target", "helpers", "sides", "bids", "attack", "defence")
_TERMS = ("name", "trait", "characteristic", "skill", "weapon", "notation")


@dataclass(frozen=True)
class Hit:
    """An entry that was found. Its excerpt comes in `pieces`, of which every second one is a word looked for."""

    entry: EntryView
    pieces: list[str]


@dataclass(frozen=True)
class CharacterHit:
    """A character whose name, description, sheet, story and notes have all the words between them."""

    profile: profiles.Profile
    pieces: list[str]


@dataclass(frozen=True)
class ItemHit:
    """An item whose name and description have all the words between them."""

    item: Item
    pieces: list[str]


@dataclass(frozen=True)
class MaterialHit:
    """Material whose title and page have all the words between them."""

    material: Material
    pieces: list[str]


def search_entries(
    viewer: Viewer, query: str, before: str | None = None, *, kind: str | None = None
) -> tuple[list[Hit], str | None]:
    """Return a page of the entries that have all the words, newest first, and the cursor for older ones."""
    typed = _words(query)
    patterns = list(map(_pattern, typed))
    hits: list[Hit] = []
    for row, view in _candidates(viewer, typed, before, kind):
        words = _words_of(row, view)
        if all(re.search(each, words) for each in patterns):
            if len(hits) == PAGE:
                return hits, hits[-1].entry["id"]
            hits.append(Hit(view, _excerpt(_words_of(row, view, _SPOILER), patterns)))
    return hits, None


def search_characters(viewer: Viewer, query: str) -> list[CharacterHit]:
    """Return the characters that have all the words in what the viewer may read, the players' first."""
    patterns = list(map(_pattern, _words(query)))
    told = defaultdict(list)
    for text in stories.texts(viewer):
        told[text.character_id].append(f"{text.header}: {text.text}" if text.header else text.text)
    hits = []
    for profile in profiles.profiles(viewer):
        words = _joined(_profile_words(profile), *told[profile.id])
        if all(re.search(each, words) for each in patterns):
            shown = _joined(_profile_words(profile, _SPOILER), *told[profile.id])
            hits.append(CharacterHit(profile, _excerpt(shown, patterns)))
    return hits


def search_items(viewer: Viewer, query: str) -> list[ItemHit]:
    """Return the items that have all the words, of those that the viewer knows of."""
    patterns = list(map(_pattern, _words(query)))
    hits = []
    for item in viewer.items().select_related("holder").only("name", "description", "holder__name"):
        words = _joined(*filter(None, [item.name, item.description]))
        if all(re.search(each, words) for each in patterns):
            hits.append(ItemHit(item, _excerpt(_joined(words, item.holder.name) if item.holder else words, patterns)))
    return hits


def search_material(viewer: Viewer, query: str) -> list[MaterialHit]:
    """Return the viewer's material that has all the words. Only the first `PAGE` have an excerpt, which is slow."""
    patterns = list(map(_pattern, _words(query)))
    found = viewer.material().filter(*(Q(title__regex=each) | Q(text__regex=each) for each in patterns))
    hits = []
    for place, each in enumerate(material.in_order(found.defer("text"))):
        page = posts.plain(each.text, spoiler=_SPOILER, page=True) if place < PAGE else ""
        hits.append(MaterialHit(each, _excerpt(_joined(*filter(None, [each.title, page])), patterns)))
    return hits


def _words(query: str) -> list[str]:
    typed = clean_line(query, MAX_QUERY).split()
    # Quotes and question marks round a word are not part of it, but "???" alone is looked for as it is.
    words = [each.strip("\"'«»“”¿?¡!.,;:") or each for each in typed if fold(each)]
    if not words:
        raise bad_input(_("Type a word to look for."))
    if len(words) > MAX_WORDS:
        raise too_large(_("Look for up to %(most)d words at a time.") % {"most": MAX_WORDS})
    return words


def _pattern(word: str) -> str:
    """Return a regular expression for the word, with any accents and case."""
    return "".join(f"[{''.join(map(re.escape, _alike(letter)))}]" for letter in word)


def _json_pattern(word: str) -> str:
    """Return `_pattern` for a JSON column, where SQLite escapes accented letters and PostgreSQL does not."""
    spellings = ({*alike, *(json.dumps(each)[1:-1] for each in alike)} for alike in map(_alike, word))
    return "".join(f"({'|'.join(map(re.escape, sorted(each)))})" for each in spellings)


def _alike(typed: str) -> list[str]:
    alike = {each for each in (typed, typed.lower(), typed.upper()) if len(each) == 1}
    alike |= _alphabet().get(fold(typed), set())
    return sorted(alike)


@cache
def _alphabet() -> dict[str, set[str]]:
    """Return the Latin, Greek and Cyrillic letters, by what is left of them without accent or case."""
    found = defaultdict(set)
    for letter in map(chr, [*range(0x41, 0x530), *range(0x1E00, 0x2000)]):
        if letter.isalpha():
            found[fold(letter)].add(letter)
    return found


def _candidates(
    viewer: Viewer, words: list[str], before: str | None, kind: str | None
) -> Iterator[tuple[Entry, EntryView]]:
    """Yield the entries that may have all the words, newest first, each with its view."""
    names = list(Character.objects.filter(game=viewer.game).values_list("id", "name"))
    in_words = Q(*(_may_have(each, names) for each in words))
    entries = viewer.entries().alias(written=Cast("facts", TextField()))
    found = entries.filter(in_words | ~Q(content__more={})).order_by("-number")
    found = found.filter(kind=kind) if kind else found
    rest = found.filter(number__lt=viewer.get(Entry, before).number) if before else found
    while rows := list(rest[:_BATCH]):
        for row, view in zip(rows, view_entries(rows, viewer), strict=True):
            # A roll repeats the words of its request.
            if view["awaiting"] or timeline.for_display([view]):
                yield row, view
        if len(rows) < _BATCH:
            return
        rest = found.filter(number__lt=rows[-1].number)


def _may_have(word: str, names: list[tuple[str, str]]) -> Q:
    """Return a filter for entries that could have the word. It only narrows, so it may read what is hidden."""
    pattern = _pattern(word)
    named = [character for character, name in names if re.search(pattern, name)]
    marked = ['"real_dice": true'] if re.search(pattern, _("real dice")) else []
    in_roll = Q(character__in=named) | Q(written__regex="|".join([_json_pattern(word), *named, *marked]))
    return Q(content__text__regex=pattern) | Q(content__notes__regex=pattern) | Q(in_roll, kind__in=_roll_kinds())


def _words_of(row: Entry, view: EntryView, spoiler: str | None = None) -> str:
    """Return all the text that the viewer can search in an entry. `spoiler` replaces each spoiler."""
    visible = [value for value in view.values() if isinstance(value, str)]
    more = [each for each in row.content.more.values() if each in visible]
    terms = dict.fromkeys(_terms(view)) if row.kind in _roll_kinds() else ()
    return _joined(
        *terms, *(posts.plain(each, spoiler=spoiler) for each in (view["text"], view["notes"], *more) if each)
    )


def _terms(view: Mapping[str, Any]) -> Iterator[str]:
    """Yield the characters and traits that a roll shows to its viewer, and its mark if the dice were real."""
    for key, value in view.items():
        if key in _TERMS and isinstance(value, str):
            yield value
        elif key == "real_dice" and value:
            yield _("real dice")
        elif key in _NAMING and value:
            for each in value if isinstance(value, list) else [value]:
                yield from _terms(each)


def _profile_words(profile: profiles.Profile, spoiler: str | None = None) -> str:
    prose = [posts.plain(each, spoiler=spoiler) for each in (profile.description, profile.master_notes) if each]
    if (sheet := profile.sheet) is None:
        return _joined(profile.name, *prose)
    gear = (*getattr(sheet, "weapons", ()), *getattr(sheet, "modifiers", ()))
    return _joined(
        profile.name,
        *(f"{each.name} {each.level}" for each in sheet.traits),
        *(each.name for each in gear),
        *(f"{name}: {value}" for name, value in (*sheet.counters, *sheet.facts)),
        *sheet.notes,
        *prose,
    )


def _joined(*parts: str) -> str:
    return " ".join(" · ".join(parts).split())


def _excerpt(words: str, patterns: list[str]) -> list[str]:
    """Return the text round the first match, or round the first spoiler if all the matches are inside spoilers."""
    places = (found.start() for each in patterns if (found := re.search(each, words)))
    place = min(places, default=max(words.find(_SPOILER), 0))
    start = words.rfind(" ", 0, max(place - _LEAD, 0)) + 1
    start = max(start, place - 2 * _LEAD)
    end = place + _LENGTH
    excerpt = ("…" if start else "") + words[start:end] + ("…" if end < len(words) else "")
    return re.split(f"({'|'.join(sorted(patterns, key=len, reverse=True))})", excerpt)


def _roll_kinds() -> list[str]:
    """Return the kinds of rolls, actions and requests for them, which are also found by who and what is in them."""
    return [name for name, kind in KINDS.items() if (kind.annullable or kind.request) and kind is not SHEET_REQUEST]
