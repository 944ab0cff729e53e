"""Declares the kinds whose parts are still spread over several modules."""

import pkgutil
from importlib import import_module
from typing import Any

from potra.table import gominolas
from potra.table.core.entry_kind import KINDS, EntryKind
from potra.table.gominolas import action_kinds, actions, bids, blows, fight_kinds, replay, when_due

# First let every module declare its own.
_MODULES = {
    each.name: import_module(f"{gominolas.__name__}.{each.name}") for each in pkgutil.iter_modules(gominolas.__path__)
}
_ORGANISING = getattr(_MODULES.get("organising_kinds"), "KINDS", {})
_DECLINING: Any = actions.GOING_ON | bids.GOING_ON | blows.GOING_ON
_WHEN_DUE: Any = when_due.WHEN_DUE

for name, parts in (action_kinds.KINDS | fight_kinds.KINDS | _ORGANISING).items():
    if name not in KINDS:
        EntryKind(
            name,
            dict,
            on_decline=_DECLINING.get(name),
            on_deadline=_WHEN_DUE.get(name),
            replay=replay.HEARINGS.get(name),
            check_pending=replay.PENDING.get(name),
            has_character=name not in ("contest", "bidding"),
            **parts,
        )
