"""Guessing which new names in a roster are existing characters that have been renamed."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from itertools import islice, product

from potra.names import fold

_MOST_PAIRS = 5_000
_COMPARED = 30  # characters of each name
_NEAR = 0.72

NameAndPlayer = tuple[str, str]


def suggest(absent: Mapping[str, NameAndPlayer], new: Mapping[str, str]) -> dict[str, str]:
    """Return the nearest `new` name for the id of each `absent` character that has a near one.

    `new` maps names to their players. No name is offered twice.
    """
    pairs = islice(product(absent, new), _MOST_PAIRS)
    scored = [(_likeness(absent[each], (name, new[name])), each, name) for each, name in pairs]
    offered: dict[str, str] = {}
    for score, each, name in sorted(scored, key=lambda pair: -pair[0]):
        if score >= _NEAR and each not in offered and name not in offered.values():
            offered[each] = name
    return offered


def _likeness(old: NameAndPlayer, new: NameAndPlayer) -> float:
    """Score how alike two names are. A typo, a word more or less, or the same player each reach `_NEAR`."""
    before, after = (each[0][:_COMPARED] for each in (old, new))
    matcher = SequenceMatcher(None, fold(before), fold(after))
    score = matcher.ratio() if matcher.quick_ratio() >= _NEAR else 0
    fewer, more = sorted(({fold(word) for word in name.split()} for name in (before, after)), key=len)
    if fewer <= more:
        score = max(score, _NEAR)
    return max(score, _NEAR) + 0.2 if old[1] and fold(old[1][:_COMPARED]) == fold(new[1][:_COMPARED]) else score
