"""Which new name in a roster may be a character that the game has under another."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from itertools import islice, product

from potra.names import fold

_MOST_PAIRS = 5_000
_COMPARED = 30  # characters of each name
_NEAR = 0.72

Named = tuple[str, str]
"""A character's name and its player's."""


def suggest(absent: Mapping[str, Named], new: Mapping[str, str]) -> dict[str, str]:
    """For the id of each `absent` character that has one, the nearest of the `new` names, which map to players.

    No name is offered twice.
    """
    pairs = islice(product(absent, new), _MOST_PAIRS)
    scored = [(_likeness(absent[each], (name, new[name])), each, name) for each, name in pairs]
    offered: dict[str, str] = {}
    for score, each, name in sorted(scored, key=lambda pair: -pair[0]):
        if score >= _NEAR and each not in offered and name not in offered.values():
            offered[each] = name
    return offered


def _likeness(old: Named, new: Named) -> float:
    """Near enough are a slip of the finger, a surname or nickname more or less, and the same player."""
    before, after = (each[0][:_COMPARED] for each in (old, new))
    matcher = SequenceMatcher(None, fold(before), fold(after))
    score = matcher.ratio() if matcher.quick_ratio() >= _NEAR else 0
    fewer, more = sorted(({fold(word) for word in name.split()} for name in (before, after)), key=len)
    if fewer <= more:
        score = max(score, _NEAR)
    return max(score, _NEAR) + 0.2 if old[1] and fold(old[1][:_COMPARED]) == fold(new[1][:_COMPARED]) else score
