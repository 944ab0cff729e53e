"""One stored entry before the rules once more."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

Facts = Mapping[str, Any]
Purse = tuple[str, str]
"""A character's id and a kind of balance."""


@dataclass
class Replay:
    """`request` is the facts of the entry that this one answers. The rest is what the rules make of it now."""

    facts: Facts
    character: str
    request: Facts
    disagreements: list[tuple[str, object, object]] = field(default_factory=list)
    moves: Counter[Purse] = field(default_factory=Counter)
    left: dict[Purse, int] = field(default_factory=dict)

    def agree(self, stored: Facts, **refereed: object) -> None:
        for name, value in refereed.items():
            # As JSON, in which a tuple is a list.
            if stored[name] != json.loads(json.dumps(value)):
                self.disagreements.append((name, stored[name], value))

    def as_asked(self, stored: Facts, asked: Facts, *names: str) -> None:
        self.agree(stored, **{name: asked[name] for name in names})

    def spends(self, character: str, kind: str, amount: int, left: int | None = None) -> None:
        self.moves[character, kind] -= amount
        if left is not None:
            self.left[character, kind] = left
