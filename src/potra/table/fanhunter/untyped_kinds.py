"""Declares the kinds whose parts are still spread over several modules."""

from typing import Any

from potra.table.core.entry_kind import EntryKind
from potra.table.fanhunter import checks, contests, kinds, replay, volunteering

_DECLINING: Any = contests.GOING_ON | volunteering.GOING_ON
_WHEN_DUE: Any = {**checks.WHEN_DUE, **contests.WHEN_DUE}

for name, parts in kinds.KINDS.items():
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
