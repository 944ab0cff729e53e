"""The odds of a pending check, for those who may know them."""

from dataclasses import dataclass
from fractions import Fraction

from potra.fanhunter import Adjustments, odds
from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.fanhunter.attempts import RollTerms, roll_terms
from potra.table.fanhunter.checks import CHECK
from potra.table.models import Character


@dataclass(frozen=True)
class CheckOdds:
    """A check's terms, and in `by_luck` its chance for each amount of potra from 0, unless the difficulty is hidden."""

    thrower: Character
    terms: RollTerms
    by_luck: tuple[Fraction, ...] | None


def odds_for(viewer: Viewer, check: EntryView) -> CheckOdds:
    """Return a check's odds. It takes the viewer's view of it, so that a hidden difficulty cannot get into them."""
    assert check["character"] is not None
    viewer.must_see_sheet(check["character"]["id"])
    thrower, asked = viewer.get(Character, check["character"]["id"]), CHECK.details(check)
    assert asked["adjustments"] is not None
    terms = roll_terms(viewer, thrower, asked["trait"], Adjustments(**asked["adjustments"]))
    if asked["difficulty"] is None:
        return CheckOdds(thrower, terms, None)
    pool = min(terms.spendable, odds.MAX_LUCK)
    return CheckOdds(
        thrower, terms, odds.by_luck(terms.level, asked["difficulty"], pool, adjustments=terms.adjustments)
    )
