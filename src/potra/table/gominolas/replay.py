"""Gominolas totals and what came of them, from their terms."""

from collections.abc import Mapping, Sequence
from typing import Any

from potra import gominolas
from potra.gominolas import Attempt, Kind, Lucky, Verdict
from potra.limits import whole
from potra.table.core.replay import Replay, require
from potra.table.gominolas.sealed_choices import is_charged
from potra.table.models import Turn
from potra.table.models.record import HIT_POINTS, LUCK_SWEETS, SWEETS


def total_of(replay: Replay[Any], terms: Mapping[str, Any], character: str | None) -> int:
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
    replay.agree(terms, total=again.total, obligatory=again.obligatory, bonus=again.bonus)
    whole(terms["bag_left"], "bag_left")
    if character:
        replay.spends(character, SWEETS, again.eaten, terms["bag_left"] if again.eaten else None)
    return again.total


def _judged(replay: Replay[Any], verdict: Verdict | Lucky) -> None:
    replay.agree(replay.facts, outcome=verdict.outcome, category=verdict.category)


def _hit(replay: Replay[Any], attack: Mapping[str, Any], defence: int, target: str | None) -> None:
    blow = gominolas.damage(attack["total"], defence, multiplier=attack["multiplier"])
    replay.agree(replay.facts, category=blow.category, damage=blow.damage)
    if target:
        replay.spends(target, HIT_POINTS, blow.damage)


def _verdict(replay: Replay[Any]) -> None:
    facts, action = replay.facts, _request(replay)
    replay.agree(facts, action=action)
    if facts["defence"]:
        replay.agree(facts, difficulty=total_of(replay, facts["defence"], action["target"]))
    _judged(replay, Verdict(action["total"], facts["difficulty"]))
    if action["move"] == Kind.ATTACK:
        _hit(replay, action, facts["difficulty"], action["target"])


def _lucky(replay: Replay[Any], character: str | None) -> Lucky:
    if character:
        replay.spends(character, LUCK_SWEETS, 1)
    return Lucky(0)


def _obstacle(replay: Replay[Any]) -> None:
    facts = replay.facts
    if facts["lucky"]:
        _judged(replay, _lucky(replay, replay.character))
        return
    before, total = gominolas.Obstacle(facts["difficulty"]), total_of(replay, facts, replay.character)
    _judged(replay, before.verdict(total))
    after = before.after(total)
    replay.agree(facts, rise=after.difficulty - before.difficulty, reveals=after.revealed)


def _opposed(replay: Replay[Any]) -> None:
    cast, totals = _request(replay)["cast"], []
    for character in cast:
        terms = replay.facts["choices"][character]
        payer = character if is_charged(terms) else None
        totals.append(_lucky(replay, payer) if terms.get("luck") else total_of(replay, terms, payer))
    again = gominolas.oppose(*totals)
    replay.agree(replay.facts, winner=None if again.winner is None else cast[again.winner], category=again.category)


def _blow(replay: Replay[Any]) -> None:
    facts, target = replay.facts, _request(replay)["target"]
    total_of(replay, facts["attack"], replay.character)
    _hit(replay, facts["attack"], total_of(replay, facts["defence"], target), target)


def _bids(replay: Replay[Any]) -> None:
    for character, terms in replay.facts["choices"].items():
        if terms["eat"]:
            total_of(replay, terms, character)


HEARINGS: dict[str, Any] = {
    "action": lambda replay: total_of(replay, replay.facts, replay.character),
    "verdict": _verdict,
    "luck": lambda replay: _lucky(replay, replay.character),
    "obstacle_try": _obstacle,
    "opposed": _opposed,
    "blow": _blow,
    "bids": _bids,
}


def _request(replay: Replay[Any]) -> Any:
    return replay.entry.answers.facts if replay.entry.answers else {}


def _efforts(replay: Replay[Any], turns: Sequence[Turn]) -> None:
    for turn in turns:
        require(turn.character_id and turn.character_id in (replay.character, *replay.facts["cast"]), "turns")
        if turn.sealed not in (None, {"eat": 0}) and not turn.sealed.get("luck"):
            total_of(replay, turn.sealed, None)


def _action(replay: Replay[Any], turns: Sequence[Turn]) -> None:
    require(all(turn.character_id in (None, replay.facts["target"]) for turn in turns), "target")
    require(all(turn.sealed is None for turn in turns), "turns")


def _reopening(replay: Replay[Any]) -> None:
    closing = replay.entry.annuls
    if closing is None or closing.kind not in ("day_closed", "day_recount"):
        raise ValueError("annuls")
    replay.agree(replay.facts, day=closing.facts["day"])
    for movement in closing.movements.all():
        replay.reverses(movement)


HEARINGS["day_reopened"] = _reopening

PENDING: dict[str, Any] = {"action": _action, **dict.fromkeys(("opposition", "strike", "bidding"), _efforts)}
