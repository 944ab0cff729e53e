"""Declares the kinds whose parts are still spread over several modules."""

from typing import Any

from potra.table.core.entry_kind import EntryKind
from potra.table.gominolas import action_kinds, actions, bids, blows, fight_kinds, organising_kinds, replay, when_due

_DECLINING: Any = actions.GOING_ON | bids.GOING_ON | blows.GOING_ON
_WHEN_DUE: Any = when_due.WHEN_DUE

for name, parts in (action_kinds.KINDS | fight_kinds.KINDS | organising_kinds.KINDS).items():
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
