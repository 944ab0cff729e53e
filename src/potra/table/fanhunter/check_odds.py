"""The odds of a pending check, for those who may know them."""

from dataclasses import dataclass
from fractions import Fraction

from potra.fanhunter import Adjustments, odds
from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.fanhunter.attempts import Prospect, prospect
from potra.table.models import Character


@dataclass(frozen=True)
class Outlook:
    """`by_luck` is the chance for each amount of potra from 0, or None when the difficulty is hidden."""

    thrower: Character
    prospect: Prospect
    by_luck: tuple[Fraction, ...] | None


def outlook(viewer: Viewer, check: EntryView, most: int = odds.MAX_LUCK) -> Outlook:
    """It starts from the check as that viewer sees it, so a hidden difficulty cannot get into the odds."""
    viewer.must_see_sheet(check["character"]["id"])
    thrower = viewer.get(Character, check["character"]["id"])
    terms = prospect(viewer, thrower, check["trait"], Adjustments(**check["adjustments"]))
    if check["difficulty"] is None:
        return Outlook(thrower, terms, None)
    pool = min(terms.spendable, most)
    return Outlook(thrower, terms, odds.by_luck(terms.level, check["difficulty"], pool, adjustments=terms.adjustments))
