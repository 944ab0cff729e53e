"""Fanhunter's rolls, from their faces and inputs."""

from potra import fanhunter
from potra.fanhunter import Adjustments
from potra.fanhunter.attempts import roll
from potra.table.core.replay import Facts, Hearing
from potra.table.models.record import POTRA


def _thrown(hearing: Hearing, facts: Facts, character: str) -> None:
    again = roll(facts["level"], facts["luck_spent"], None, Adjustments(**facts["adjustments"]), facts["dice"])
    hearing.agree(facts, total=again.total, luck_spent=again.luck_spent)
    hearing.spends(character, POTRA, again.luck_spent, facts["luck_left"])


def _judged(hearing: Hearing) -> None:
    facts = hearing.facts
    terms = {"luck": facts["luck_spent"], "adjustments": Adjustments(**facts["adjustments"]), "faces": facts["dice"]}
    hearing.agree(facts, outcome=fanhunter.check(facts["level"], facts["difficulty"], **terms).outcome)


def _roll(hearing: Hearing) -> None:
    hearing.as_asked(hearing.facts, hearing.request, "trait", "difficulty", "adjustments")
    _thrown(hearing, hearing.facts, hearing.character)
    _judged(hearing)


def _judgement(hearing: Hearing) -> None:
    hearing.as_asked(hearing.facts, hearing.request, "level", "dice", "total", "luck_spent")
    _judged(hearing)


def _contest(hearing: Hearing) -> None:
    stored = hearing.facts["sides"]
    asked = {side["character"]: side for side in hearing.request["sides"]}
    for facts in (hearing.request, hearing.facts):
        hearing.agree(facts, cast=list(asked))
    for side in stored:
        hearing.as_asked(side, asked[side["character"]], "trait", "adjustments")
        _thrown(hearing, side, side["character"])
    sides = [fanhunter.Side(s["level"], s["luck_spent"], None, Adjustments(**s["adjustments"])) for s in stored]
    again = fanhunter.contest(sides, faces=[side["dice"] for side in stored if side["dice"]])
    hearing.agree(hearing.facts, outcome=again.outcome, winner=again.winner, leaders=again.leaders, totals=again.totals)


HEARINGS = {
    "roll": _roll,
    "volunteered_roll": lambda hearing: _thrown(hearing, hearing.facts, hearing.character),
    "judgement": _judgement,
    "contest_roll": _contest,
}
