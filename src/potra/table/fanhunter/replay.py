"""Fanhunter's rolls, from their faces and inputs."""

from potra import fanhunter
from potra.fanhunter import Adjustments
from potra.fanhunter.attempts import roll
from potra.table.core.replay import Facts, Replay
from potra.table.models.record import POTRA


def _thrown(replay: Replay, facts: Facts, character: str) -> None:
    again = roll(facts["level"], facts["luck_spent"], None, Adjustments(**facts["adjustments"]), facts["dice"])
    replay.agree(facts, total=again.total, luck_spent=again.luck_spent)
    replay.spends(character, POTRA, again.luck_spent, facts["luck_left"])


def _judged(replay: Replay) -> None:
    facts = replay.facts
    terms = {"luck": facts["luck_spent"], "adjustments": Adjustments(**facts["adjustments"]), "faces": facts["dice"]}
    replay.agree(facts, outcome=fanhunter.check(facts["level"], facts["difficulty"], **terms).outcome)


def _roll(replay: Replay) -> None:
    replay.as_asked(replay.facts, replay.request, "trait", "difficulty", "adjustments")
    _thrown(replay, replay.facts, replay.character)
    _judged(replay)


def _judgement(replay: Replay) -> None:
    replay.as_asked(replay.facts, replay.request, "level", "dice", "total", "luck_spent")
    _judged(replay)


def _contest(replay: Replay) -> None:
    stored = replay.facts["sides"]
    asked = {side["character"]: side for side in replay.request["sides"]}
    for facts in (replay.request, replay.facts):
        replay.agree(facts, cast=list(asked))
    for side in stored:
        replay.as_asked(side, asked[side["character"]], "trait", "adjustments")
        _thrown(replay, side, side["character"])
    sides = [fanhunter.Side(s["level"], s["luck_spent"], None, Adjustments(**s["adjustments"])) for s in stored]
    again = fanhunter.contest(sides, faces=[side["dice"] for side in stored if side["dice"]])
    replay.agree(replay.facts, outcome=again.outcome, winner=again.winner, leaders=again.leaders, totals=again.totals)


HEARINGS = {
    "roll": _roll,
    "volunteered_roll": lambda replay: _thrown(replay, replay.facts, replay.character),
    "judgement": _judgement,
    "contest_roll": _contest,
}
