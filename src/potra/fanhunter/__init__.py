"""The rules of Fanhunter: pure functions and immutable values. Rule numbers are those of docs/rules.md."""

from potra.fanhunter import odds
from potra.fanhunter.attempts import Adjustments, Roll, spendable
from potra.fanhunter.checks import DIFFICULTIES, Check, Outcome, check, difficulty_named
from potra.fanhunter.contests import Contest, ContestOutcome, Side, contest
from potra.fanhunter.sheet import ATTRIBUTES, Sheet, Trait, TraitKind
from potra.fanhunter.teams import Team
from potra.fanhunter.throws import Throw, parse_faces, throw

__all__ = [
    "ATTRIBUTES",
    "DIFFICULTIES",
    "Adjustments",
    "Check",
    "Contest",
    "ContestOutcome",
    "Outcome",
    "Roll",
    "Sheet",
    "Side",
    "Team",
    "Throw",
    "Trait",
    "TraitKind",
    "check",
    "contest",
    "difficulty_named",
    "odds",
    "parse_faces",
    "spendable",
    "throw",
]
