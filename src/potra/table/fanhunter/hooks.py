"""Fanhunter's part in what all games do."""

from potra.table.fanhunter import budgets, pupas, rounds
from potra.table.models import Character
from potra.table.models.rounds import Tracker
from potra.table.systems.hooks import HOOKS, Hooks
from potra.table.systems.registry import FANHUNTER


def _is_in_turn_order(character: Character) -> bool:
    return any(character.id in each.order for each in Tracker.objects.filter(game=character.game_id))


HOOKS[FANHUNTER.key] = Hooks(
    budget_warnings=budgets.budget_warnings,
    after_sheet_change=pupas.follow_total,
    leave_fights=rounds.withdraw,
    is_in_turn_order=_is_in_turn_order,
)
