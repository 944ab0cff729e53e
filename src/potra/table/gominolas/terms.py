"""The stored terms of a total: what was added up and eaten. Every kind of entry with a total shares them."""

from typing import Any, NotRequired, TypedDict

from potra.gominolas import Attempt, Kind, damage
from potra.limits import check_whole
from potra.table.core.replay import Replay
from potra.table.models.record import HIT_POINTS, SWEETS


class StoredModifier(TypedDict):
    """A modifier. One that nobody picks has no name, and a `cause` such as wounds."""

    name: str
    value: int
    cause: str | None


class OwnTerms(TypedDict):
    """The terms that only the character's own player and the masters see."""

    characteristic: str | None
    characteristic_level: int
    characteristic_counts: bool
    skill: str | None
    skill_level: int
    modifiers: list[StoredModifier]
    weapon: str | None
    multiplier: int
    cost_set: int | None
    eat: int
    obligatory: int
    bonus: int
    bag_left: int
    by_master: bool
    by_deadline: NotRequired[bool]
    hint: str | None
    unconscious: bool


class Terms(OwnTerms):
    """All that is needed to work a total out again."""

    move: str
    marks: int
    bag: int
    total: int
    # Copied from a paper card onto the rival's phone.
    on_paper: NotRequired[bool]


def replay_total(replay: Replay[Any], terms: Terms, payer: str | None) -> int:
    """Recompute a total from its terms, and expect its sweets to leave the bag of the character `payer`, if any."""
    attempt = Attempt(
        Kind(terms["move"]),
        terms["characteristic_level"],
        terms["skill_level"],
        tuple(each["value"] for each in terms["modifiers"]),
        terms["marks"],
        terms["cost_set"],
        terms["unconscious"],
    )
    again = attempt.eat(terms["eat"], bag=terms["bag"])
    replay.agree(terms, total=again.total, obligatory=again.obligatory, bonus=again.bonus)
    check_whole(terms["bag_left"], "bag_left")
    if payer:
        replay.spends(payer, SWEETS, again.eaten, terms["bag_left"] if again.eaten else None)
    return again.total


def replay_damage(replay: Replay[Any], attack: Terms, defence: int, target: str | None) -> None:
    """Recompute an attack's category and damage, and expect the `target`, if any, to lose those hit points."""
    blow = damage(attack["total"], defence, multiplier=attack["multiplier"])
    replay.agree(replay.facts, category=blow.category, damage=blow.damage)
    if target:
        replay.spends(target, HIT_POINTS, blow.damage)
