"""What a character may throw and spend in a check or a contest, and who chooses for an absent player."""

from dataclasses import dataclass
from typing import TypedDict, cast

from potra import fanhunter
from potra.fanhunter import Adjustments
from potra.table.core import ledger
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name
from potra.table.core.viewer import Viewer
from potra.table.fanhunter.standing_orders import order_of
from potra.table.models import Character, Turn
from potra.table.models.record import POTRA
from potra.table.systems.registry import FANHUNTER


class RolledBy(TypedDict, total=False):
    """Who made a choice, when it was not the character's player."""

    by_master: bool
    by_deadline: bool


class SealedChoice(TypedDict, total=False):
    """A side's choice in a contest: either `withdrew`, or the other three.

    The level is sealed with the potra, so that a later change of the sheet cannot make the choice illegal.
    """

    withdrew: bool
    luck: int
    level: int
    hand: RolledBy


def sealed_choice(turn: Turn) -> SealedChoice | None:
    """Return what is sealed in a contest's turn, if anything."""
    return cast(SealedChoice | None, turn.sealed)


@dataclass(frozen=True)
class RollTerms:
    """What a character would throw as things stand. `pool` is the potra that the viewer may spend."""

    trait: str
    on_sheet: bool
    hint: str | None
    level: int
    adjustments: Adjustments
    pool: int
    balance: int
    # The standing order spends nothing just now, because its player has sealed a choice.
    order_suspended: bool = False

    @property
    def dice(self) -> int:
        """The number of dice before potra, which is 0 for an automatic failure."""
        return self.adjustments.dice(self.level)

    @property
    def spendable(self) -> int:
        """The most potra that can go into this roll."""
        return fanhunter.spendable(self.level, self.pool, self.adjustments)


def roll_terms(viewer: Viewer, character: Character, trait: str, adjustments: Adjustments) -> RollTerms:
    """Return what the character would throw now. A master may spend only what its standing order allows (F13)."""
    viewer.must_see_sheet(character.id)
    sheet, trait = FANHUNTER.sheet_of(character), clean_name(trait)
    found = sheet.trait(trait)
    potra = ledger.balance_and_holds(character, POTRA)
    pool, suspended = potra.available, False
    if not viewer.controls(character):
        order = order_of(viewer, character)
        # Any of the potra may be staked, and how much is left to spend would tell the stake (F22).
        suspended = bool(order.allows(potra.balance)) and _has_sealed(character)
        pool = 0 if suspended else order.allows(potra.available)
    name, level = found.name if found else trait, sheet.level(trait)
    return RollTerms(name, bool(found), sheet.hint(trait), level, adjustments, pool, potra.balance, suspended)


def _has_sealed(character: Character) -> bool:
    """Return whether its player has sealed a stake of their own, even one of no potra."""
    choices = map(sealed_choice, character.turns.filter(held_kind=POTRA))
    return any(not any(each["hand"].values()) for each in choices if each)


def own_luck_or_refuse(viewer: Viewer, character: Character, luck: int) -> int:
    """Return the potra announced, refusing any from someone other than the character's own player (F13)."""
    return fanhunter.Team(character.id).spend(character.id if viewer.controls(character) else viewer.seat.id, luck)


def luck_to_spend(recorder: Recorder, character: Character, terms: RollTerms, luck: int | None) -> int:
    """Return the potra that goes into a roll. For an absent player it is their standing order's, or less if named."""
    if recorder.viewer.controls(character) and not recorder.automatic:
        return luck or 0
    if luck is not None and not 0 <= luck <= terms.pool:
        return own_luck_or_refuse(recorder.viewer, character, luck)
    # A deadline writes as a master, whose `terms` for their own character are not bound by any order.
    allowed = (
        order_of(recorder.viewer, character).allows(terms.pool) if recorder.viewer.controls(character) else terms.pool
    )
    return min(terms.spendable if luck is None else luck, allowed)


def rolled_by_flags(recorder: Recorder, character: Character) -> RolledBy:
    """Return the `by_master` and `by_deadline` flags stored with a roll."""
    return {
        "by_master": not recorder.automatic and not recorder.viewer.controls(character),
        "by_deadline": recorder.automatic,
    }
