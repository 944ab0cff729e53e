"""Gominolas totals and what came of them, from their terms."""

from potra import gominolas
from potra.gominolas import Attempt, Kind, Lucky, Verdict
from potra.limits import whole
from potra.table.core.replay import Facts, Hearing
from potra.table.gominolas.sealed_choices import is_charged
from potra.table.models.record import HIT_POINTS, LUCK_SWEETS, SWEETS


def total_of(hearing: Hearing, terms: Facts, character: str | None) -> int:
    """With no `character`, nobody's bag is charged."""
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
    hearing.agree(terms, total=again.total, obligatory=again.obligatory, bonus=again.bonus)
    whole(terms["bag_left"], "bag_left")
    if character:
        hearing.spends(character, SWEETS, again.eaten, terms["bag_left"] if again.eaten else None)
    return again.total


def _judged(hearing: Hearing, verdict: Verdict | Lucky) -> None:
    hearing.agree(hearing.facts, outcome=verdict.outcome, category=verdict.category)


def _hit(hearing: Hearing, attack: Facts, defence: int, target: str | None) -> None:
    blow = gominolas.damage(attack["total"], defence, multiplier=attack["multiplier"])
    hearing.agree(hearing.facts, category=blow.category, damage=blow.damage)
    if target:
        hearing.spends(target, HIT_POINTS, blow.damage)


def _verdict(hearing: Hearing) -> None:
    facts, action = hearing.facts, hearing.request
    hearing.agree(facts, action=action)
    if facts["defence"]:
        hearing.agree(facts, difficulty=total_of(hearing, facts["defence"], action["target"]))
    _judged(hearing, Verdict(action["total"], facts["difficulty"]))
    if action["move"] == Kind.ATTACK:
        _hit(hearing, action, facts["difficulty"], action["target"])


def _lucky(hearing: Hearing, character: str | None) -> Lucky:
    if character:
        hearing.spends(character, LUCK_SWEETS, 1)
    return Lucky(0)


def _obstacle(hearing: Hearing) -> None:
    facts = hearing.facts
    if facts["lucky"]:
        _judged(hearing, _lucky(hearing, hearing.character))
        return
    before, total = gominolas.Obstacle(facts["difficulty"]), total_of(hearing, facts, hearing.character)
    _judged(hearing, before.verdict(total))
    after = before.after(total)
    hearing.agree(facts, rise=after.difficulty - before.difficulty, reveals=after.revealed)


def _opposed(hearing: Hearing) -> None:
    cast, totals = hearing.request["cast"], []
    for character in cast:
        terms = hearing.facts["choices"][character]
        payer = character if is_charged(terms) else None
        totals.append(_lucky(hearing, payer) if terms.get("luck") else total_of(hearing, terms, payer))
    again = gominolas.oppose(*totals)
    hearing.agree(hearing.facts, winner=None if again.winner is None else cast[again.winner], category=again.category)


def _blow(hearing: Hearing) -> None:
    facts, target = hearing.facts, hearing.request["target"]
    total_of(hearing, facts["attack"], hearing.character)
    _hit(hearing, facts["attack"], total_of(hearing, facts["defence"], target), target)


def _bids(hearing: Hearing) -> None:
    for character, terms in hearing.facts["choices"].items():
        if terms["eat"]:
            total_of(hearing, terms, character)


HEARINGS = {
    "action": lambda hearing: total_of(hearing, hearing.facts, hearing.character),
    "verdict": _verdict,
    "luck": lambda hearing: _lucky(hearing, hearing.character),
    "obstacle_try": _obstacle,
    "opposed": _opposed,
    "blow": _blow,
    "bids": _bids,
}
