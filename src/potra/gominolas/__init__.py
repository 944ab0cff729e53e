"""The rules of Sistema Gominolas: pure functions and immutable values. Rule numbers are those of docs/rules.md."""

from potra.gominolas.actions import Action, Allowance, Attempt, Kind, Outcome, Verdict, act, attack, defend
from potra.gominolas.bags import bag_for, half_bag
from potra.gominolas.blows import Blow, damage
from potra.gominolas.fights import Bonuses, Fight, Fighter
from potra.gominolas.health import Condition, Health, WoundStep
from potra.gominolas.luck import Luck, Lucky
from potra.gominolas.obstacles import Obstacle, Opposed, oppose
from potra.gominolas.sheet import CHARACTERISTICS, Modifier, Sheet, Trait, Weapon, characteristic_named

__all__ = [
    "CHARACTERISTICS",
    "Action",
    "Allowance",
    "Attempt",
    "Blow",
    "Bonuses",
    "Condition",
    "Fight",
    "Fighter",
    "Health",
    "Kind",
    "Luck",
    "Lucky",
    "Modifier",
    "Obstacle",
    "Opposed",
    "Outcome",
    "Sheet",
    "Trait",
    "Verdict",
    "Weapon",
    "WoundStep",
    "act",
    "attack",
    "bag_for",
    "characteristic_named",
    "damage",
    "defend",
    "half_bag",
    "oppose",
]
