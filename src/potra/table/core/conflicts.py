"""Saving an edit without overwriting what someone else has saved meanwhile."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from potra.errors import Refusal

K = TypeVar("K")


@dataclass(frozen=True)
class Clash:
    """One part that two people changed in different ways. None is a part that is not there."""

    part: Any
    mine: Any
    theirs: Any


class EditConflict(Refusal):
    """Refuses an edit that would overwrite a change which its author has not seen."""

    def __init__(self, clashes: Sequence[Clash] = (), message: str = "") -> None:
        message = message or _("Someone else has changed this since you opened it, so nothing has been saved.")
        super().__init__("edit_conflict", message=message)
        self.clashes = clashes


def merge(opened: Mapping[K, Any], mine: Mapping[K, Any], current: Mapping[K, Any]) -> dict[K, Any]:
    """Return `current` with the changes from `opened` to `mine`, or raise EditConflict if any part clashes.

    Call it inside the write, so that `current` cannot change before the result is saved.
    """
    merged, clashes = dict(current), []
    for part in {**opened, **mine}:
        before, wanted, now = opened.get(part), mine.get(part), current.get(part)
        if wanted in (before, now):
            continue
        if now != before:
            clashes.append(Clash(part, wanted, now))
        elif part in mine:
            merged[part] = wanted
        else:
            del merged[part]
    if clashes:
        raise EditConflict(clashes)
    return merged


def version_of(*values: Any) -> int:
    """Return a number that changes when those JSON values do, for what keeps no count of its edits."""
    return int.from_bytes(hashlib.blake2s(json.dumps(values, sort_keys=True).encode(), digest_size=6).digest())


def must_be_current(version: int | None, current: int) -> None:
    """Raise EditConflict if the caller named a version and it is no longer the current one."""
    if version not in (None, current):
        raise EditConflict
