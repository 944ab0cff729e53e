"""Recomputing a stored entry with the rules library, and collecting any differences."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from potra.table.models import Entry, Movement

Facts = TypeVar("Facts", bound=Mapping[str, object], covariant=True)

BalanceKey = tuple[str, str]
"""A character's id and a kind of balance."""


@dataclass(frozen=True)
class Replay(Generic[Facts]):
    """What the rules make of one entry now. A kind's `replay` fills it in, and `verify` compares it with the ledger."""

    entry: Entry
    facts: Facts
    disagreements: list[tuple[str, object, object]] = field(default_factory=list)
    moves: Counter[BalanceKey] = field(default_factory=Counter)
    left: dict[BalanceKey, int] = field(default_factory=dict)
    undone: list[Movement] = field(default_factory=list)

    @property
    def character(self) -> str:
        """The id of the entry's own character, or an empty string."""
        return self.entry.character_id or ""

    def agree(self, stored: Mapping[str, object], **recomputed: object) -> None:
        """Note each of those keys whose stored value is not the recomputed one."""
        for name, value in recomputed.items():
            # As JSON, in which a tuple is a list.
            if stored[name] != json.loads(json.dumps(value)):
                self.disagreements.append((name, stored[name], value))

    def spends(self, character: str, kind: str, amount: int, left: int | None = None) -> None:
        """Expect the entry to take that amount from a balance, and to leave `left` if that is given."""
        self.moves[character, kind] -= amount
        if left is not None:
            self.left[character, kind] = left

    def reverses(self, movement: Movement) -> None:
        """Expect the entry to undo an earlier movement. A recount that is undone no longer stops refunds."""
        self.spends(movement.character_id, movement.kind, movement.change)
        self.undone.append(movement)


def require(holds: object, what: str) -> None:
    """Fail a replay, naming the part of the entry that is malformed."""
    if not holds:
        raise ValueError(what)
