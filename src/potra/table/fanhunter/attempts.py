"""What a character may throw and spend in a check or a contest, and who chooses for an absent player."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict, cast

from potra import fanhunter
from potra.fanhunter import Adjustments
from potra.table.core import ledger
from potra.table.core.recorder import Recorder
from potra.table.core.replay import Replay, require
from potra.table.core.text import clean_name
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import throws
from potra.table.fanhunter.standing_orders import order_of
from potra.table.models import Character, Turn
from potra.table.models.record import POTRA
from potra.table.systems.registry import FANHUNTER


class RolledBy(TypedDict, total=False):
    """Who made a choice, when it was not the character's player."""

    by_master: bool
    by_deadline: bool


class SealedChoice(TypedDict, total=False):
    """A side's choice in a contest, or the potra fixed for a check: either `withdrew`, or the rest.

    The level is sealed with the potra, so that a later change of the sheet cannot make the choice illegal.
    """

    withdrew: bool
    luck: int
    level: int
    hand: RolledBy
    real_dice: bool


def sealed_choice(turn: Turn) -> SealedChoice | None:
    """Return what is sealed in the turn of a check or a contest, if anything."""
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
    # The viewer is a master who enters the potra that the player says aloud, in a game with real dice.
    aloud: bool = False
    # What a master standing in spends unless they name an amount.
    by_order: int = 0

    @property
    def dice(self) -> int:
        """The number of dice before potra, which is 0 for an automatic failure."""
        return self.adjustments.dice(self.level)

    @property
    def spendable(self) -> int:
        """The most potra that can go into this roll."""
        return fanhunter.spendable(self.level, self.pool, self.adjustments)


def roll_terms(viewer: Viewer, character: Character, trait: str, adjustments: Adjustments) -> RollTerms:
    """Return what the character would throw now.

    A master may spend only what its standing order allows (F13), or at a real table what its player says.
    """
    viewer.must_see_sheet(character.id)
    sheet, trait = FANHUNTER.sheet_of(character), clean_name(trait)
    found = sheet.trait(trait)
    potra = ledger.balance_and_holds(character, POTRA)
    pool, suspended, aloud, by_order = potra.available, False, False, 0
    if not viewer.controls(character):
        order, aloud = order_of(viewer, character), viewer.game.real_dice
        # Any of the potra may be staked, and how much is left to spend would tell the stake (F22).
        suspended = bool(potra.balance if aloud else order.allows(potra.balance)) and _has_sealed(character)
        by_order = 0 if suspended else order.allows(potra.available)
        pool = potra.available if aloud and not suspended else by_order
    name, level = found.name if found else trait, sheet.level(trait)
    hint = sheet.hint(trait)
    return RollTerms(name, bool(found), hint, level, adjustments, pool, potra.balance, suspended, aloud, by_order)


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
    if luck is not None and terms.aloud and not terms.order_suspended:
        return luck
    if luck is not None and not 0 <= luck <= terms.pool:
        return own_luck_or_refuse(recorder.viewer, character, luck)
    # A deadline writes as a master, whose `terms` for their own character are not bound by any order.
    unbound = recorder.viewer.controls(character) or terms.aloud
    allowed = order_of(recorder.viewer, character).allows(terms.pool) if unbound else terms.pool
    return min(terms.spendable if luck is None else luck, allowed)


def choose(recorder: Recorder, character: Character, asked: throws.TraitFacts, luck: int | None) -> SealedChoice:
    """Return a character's choice for what it is asked to roll, with the potra that it will cost, or refuse it."""
    terms = roll_terms(recorder.viewer, character, asked["trait"], throws.adjustments_of(asked))
    side = fanhunter.Side(terms.level, luck_to_spend(recorder, character, terms, luck), terms.pool, terms.adjustments)
    return SealedChoice(luck=side.cost(), level=terms.level, hand=rolled_by_flags(recorder, character))


def require_legal(choice: SealedChoice, adjustments: Adjustments) -> None:
    """Raise if a stored choice is malformed, or could not be thrown."""
    fanhunter.Side(choice["level"], choice["luck"], None, adjustments).cost()
    require(choice["hand"].keys() <= {"by_master", "by_deadline"}, "hand")


def require_own_turn(replay: Replay[throws.TraitFacts], turns: Sequence[Turn]) -> None:
    """Raise unless a request to roll waits for its own character alone, with a legal choice if it has one."""
    adjustments = throws.require_rollable(replay.facts)
    require([turn.character_id for turn in turns] == [replay.character], "turns")
    if (choice := sealed_choice(turns[0])) is not None:
        require_legal(choice, adjustments)


def rolled_by_flags(recorder: Recorder, character: Character) -> RolledBy:
    """Return the `by_master` and `by_deadline` flags stored with a roll."""
    return {
        "by_master": not recorder.automatic and not recorder.viewer.controls(character),
        "by_deadline": recorder.automatic,
    }
