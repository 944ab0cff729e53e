"""Following who wrote each word of a text through its edits. It knows nothing of the database.

A sentence that an edit leaves alone, moves, cuts or touches up keeps its authors, except for the words added to it.
A sentence that is written anew is the editor's, whatever words it happens to share with the old one.
"""

import re
from collections import defaultdict, deque
from collections.abc import Container, Iterator, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

from potra.names import fold

A = TypeVar("A")

# A touched-up sentence has more than this share of the words of the shorter version.
_TOUCHED_UP = 0.75
# Comparing is quadratic. Past this many pairs of words, the sentences still unmatched are the editor's.
_MOST_COMPARISONS = 100_000

_SENTENCE_BREAK = re.compile(r"\n|(?<=[.!?…])\s")
_NOT_A_LETTER = re.compile(r"\W")

Sentence = tuple[int, tuple[str, ...]]
"""The position of its first word in the text, and its words without case, accents or punctuation."""


def authors_after(before: str, authors: Sequence[A], after: str, editor: A, succeeded: Container[A] = ()) -> list[A]:
    """Return the author of each word of `after.split()`, given that of each word of `before`.

    The editor has taken over from the `succeeded` authors, so replacing any word of their sentence rewrites it.
    """
    found = [editor] * len(after.split())
    if any(each != editor for each in authors):
        for old, new, reworded in _kept_words(before, after):
            if not (reworded and authors[old] in succeeded):
                found[new] = authors[old]
    return found


def keeping(text: str, kept: Sequence[bool]) -> str:
    """Return the text with only the words that are `kept`. A line that loses all its words goes too."""
    flags, lines = iter(kept), list[str]()
    for line in text.split("\n"):
        words = re.findall(r"\s*\S+", line)
        left = [word for word in words if next(flags)]
        if len(left) < len(words):
            lines += ["".join(left).strip()] if left else []
        elif words or (lines and lines[-1].strip()):
            lines.append(line)
    return "\n".join(lines).rstrip()


def _sentences(text: str) -> Iterator[Sentence]:
    start = 0
    for sentence in _SENTENCE_BREAK.split(text):
        if words := tuple(_NOT_A_LETTER.sub("", fold(word)) or word for word in sentence.split()):
            yield start, words
            start += len(words)


def _kept_words(before: str, after: str) -> Iterator[tuple[int, int, bool]]:
    """Yield each kept word's old and new position, and whether any word of its sentence was replaced."""
    unmatched: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
    for start, words in _sentences(before):
        unmatched[words].append(start)
    changed = []
    for start, words in _sentences(after):
        if unmatched.get(words):
            old = unmatched[words].popleft()
            yield from ((old + each, start + each, False) for each in range(len(words)))
        else:
            changed.append((start, words))
    yield from _touched_up([(start, words) for words, starts in unmatched.items() for start in starts], changed)


def _touched_up(gone: list[Sentence], changed: list[Sentence]) -> Iterator[tuple[int, int, bool]]:
    allowed = _MOST_COMPARISONS
    candidates = [(start, words, set(words)) for start, words in gone]
    for new_start, new in changed:
        vocabulary, matches = set(new), []
        for old_start, old, old_vocabulary in candidates:
            allowed -= 1
            if allowed < 0:
                return
            if 2 * len(vocabulary & old_vocabulary) >= min(len(vocabulary), len(old_vocabulary)):
                shared, compared = _shared(old, new, allowed)
                allowed -= compared
                reworded = len(shared) < min(len(old), len(new))
                matches.append([(old_start + at, new_start + to, reworded) for at, to in shared])
        # The best match comes last, so it decides a word that two old sentences claim.
        for each in sorted(matches, key=len):
            yield from each


def _shared(old: Sequence[str], new: Sequence[str], allowed: int) -> tuple[list[tuple[int, int]], int]:
    """Return the positions of the words that two sentences share, and how many comparisons that took.

    Different sentences share none. Their beginnings and ends are compared even when no more is `allowed`.
    """
    shorter = min(len(old), len(new))
    head = next((each for each in range(shorter) if old[each] != new[each]), shorter)
    tail = next((each for each in range(shorter - head) if old[-1 - each] != new[-1 - each]), shorter - head)
    same = [(each, each) for each in range(head)] + [(len(old) - each, len(new) - each) for each in range(1, tail + 1)]
    if len(same) == shorter:
        return same, shorter
    old, new, mended = old[head : len(old) - tail], new[head : len(new) - tail], []
    compared = len(old) * len(new) if len(old) * len(new) <= allowed else 0
    for step, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes() if compared else ():
        for at, to in zip(range(old_from, old_to), range(new_from, new_to), strict=False):
            if step == "equal":
                same.append((head + at, head + to))
            elif _one_letter_apart(old[at], new[to]):
                mended.append((head + at, head + to))
    # A word or two turn up in any sentence by chance.
    alike = len(same) >= 2 and len(same) + len(mended) > max(2, _TOUCHED_UP * shorter)
    return same + mended if alike else [], compared + shorter


def _one_letter_apart(old: str, new: str) -> bool:
    """Return whether a letter changed, added, dropped or moved turns one word into the other."""
    if not (len(old) >= 4 and max(len(old), len(new)) <= 20 and (old + new).isalpha()):
        return False
    olds, news = ({word[:each] + word[each + 1 :] for each in range(len(word) + 1)} for word in (old, new))
    return not olds.isdisjoint(news)
