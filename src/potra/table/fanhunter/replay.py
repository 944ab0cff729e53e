"""Fanhunter's rolls, from their faces and inputs."""

from collections.abc import Mapping, Sequence
from typing import Any

from potra import fanhunter
from potra.fanhunter import Adjustments
from potra.fanhunter.attempts import roll
from potra.limits import whole
from potra.table.core.replay import Replay, require
from potra.table.models import Turn
from potra.table.models.record import POTRA


def _thrown(replay: Replay[Any], facts: Mapping[str, Any], character: str) -> None:
    again = roll(facts["level"], facts["luck_spent"], None, Adjustments(**facts["adjustments"]), facts["dice"])
    replay.agree(facts, total=again.total, luck_spent=again.luck_spent)
    replay.spends(character, POTRA, again.luck_spent, facts["luck_left"])


def _judged(replay: Replay[Any]) -> None:
    facts = replay.facts
    terms = {"luck": facts["luck_spent"], "adjustments": Adjustments(**facts["adjustments"]), "faces": facts["dice"]}
    replay.agree(facts, outcome=fanhunter.check(facts["level"], facts["difficulty"], **terms).outcome)


def _roll(replay: Replay[Any]) -> None:
    _as_asked(replay, replay.facts, _request(replay), "trait", "difficulty", "adjustments")
    _thrown(replay, replay.facts, replay.character)
    _judged(replay)


def _judgement(replay: Replay[Any]) -> None:
    _as_asked(replay, replay.facts, _request(replay), "level", "dice", "total", "luck_spent")
    _judged(replay)


def _contest(replay: Replay[Any]) -> None:
    stored = replay.facts["sides"]
    asked = {side["character"]: side for side in _request(replay)["sides"]}
    for facts in (_request(replay), replay.facts):
        replay.agree(facts, cast=list(asked))
    for side in stored:
        _as_asked(replay, side, asked[side["character"]], "trait", "adjustments")
        _thrown(replay, side, side["character"])
    sides = [fanhunter.Side(s["level"], s["luck_spent"], None, Adjustments(**s["adjustments"])) for s in stored]
    again = fanhunter.contest(sides, faces=[side["dice"] for side in stored if side["dice"]])
    replay.agree(replay.facts, outcome=again.outcome, winner=again.winner, leaders=again.leaders, totals=again.totals)


HEARINGS: dict[str, Any] = {
    "roll": _roll,
    "volunteered_roll": lambda replay: _thrown(replay, replay.facts, replay.character),
    "judgement": _judgement,
    "contest_roll": _contest,
}


def _request(replay: Replay[Any]) -> Any:
    return replay.entry.answers.facts if replay.entry.answers else {}


def _as_asked(replay: Replay[Any], stored: Mapping[str, Any], asked: Mapping[str, Any], *names: str) -> None:
    replay.agree(stored, **{name: asked[name] for name in names})


def _adjustments(terms: Mapping[str, Any]) -> Adjustments:
    require(isinstance(terms["trait"], str), "trait")
    return Adjustments(**terms["adjustments"])


def _pending_check(replay: Replay[Any], turns: Sequence[Turn]) -> None:
    _adjustments(replay.facts)
    whole(replay.facts["difficulty"], "difficulty", least=1)
    require({"hide_difficulty", "cast", "one_of_several"} <= replay.facts.keys(), "facts")
    require([(turn.character_id, turn.sealed) for turn in turns] == [(replay.character, None)], "turns")


def _pending_contest(replay: Replay[Any], turns: Sequence[Turn]) -> None:
    asked = {side["character"]: _adjustments(side) for side in replay.facts["sides"]}
    require(list(asked) == replay.facts["cast"], "cast")
    whole(replay.facts["round"], "round", least=1)
    for turn in turns:
        adjustments, choice = asked[turn.character_id], turn.sealed
        if choice is not None and not choice.get("withdrew"):
            fanhunter.Side(choice["level"], choice["luck"], None, adjustments).cost()
            require(choice["hand"].keys() <= {"by_master", "by_deadline"}, "hand")


PENDING: dict[str, Any] = {"check": _pending_check, "contest": _pending_contest}
