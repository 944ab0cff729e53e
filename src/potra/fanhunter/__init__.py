"""The rules of Fanhunter: pure functions and immutable values. Rule numbers are those of docs/rules.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from potra.fanhunter import house
from potra.fanhunter.attacks import Attack, AttackPlan, attack, extra_attack_level, plan_attack
from potra.fanhunter.attempts import Adjustments, Roll, spendable
from potra.fanhunter.checks import DIFFICULTIES, Check, Outcome, check, difficulty_named
from potra.fanhunter.contests import Contest, ContestOutcome, Side, contest
from potra.fanhunter.sheet import ATTRIBUTES, Sheet, Trait, TraitKind
from potra.fanhunter.teams import Team
from potra.fanhunter.throws import Throw, parse_faces, throw
from potra.fanhunter.weapons import Weapon, WeaponKind

__all__ = [
    "ATTRIBUTES",
    "DIFFICULTIES",
    "Adjustments",
    "Attack",
    "AttackPlan",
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
    "Weapon",
    "WeaponKind",
    "attack",
    "check",
    "contest",
    "difficulty_named",
    "extra_attack_level",
    "house",
    "odds",
    "parse_faces",
    "plan_attack",
    "spendable",
    "throw",
]

if TYPE_CHECKING:
    from potra.fanhunter import odds
else:

    def __getattr__(name):
        """Import the odds on first use, so that a check in the terminal does not wait for them."""
        if name != "odds":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module("potra.fanhunter.odds")
