"""Fanhunter's part in what all games do."""

from collections.abc import Mapping

from potra.table.core.recorder import Recorder
from potra.table.fanhunter import budgets, declared_rounds, pupas, rounds
from potra.table.fanhunter.fight_state import Fight
from potra.table.models import Character, Game
from potra.table.models.budgets import StoredBudget
from potra.table.models.rounds import Tracker
from potra.table.systems.hooks import HOOKS, Hooks
from potra.table.systems.registry import FANHUNTER


def _is_in_turn_order(character: Character) -> bool:
    return any(character.id in each.order for each in Tracker.objects.filter(game=character.game_id))


def _follow_sheet(recorder: Recorder, character: Character, before: Mapping[str, object]) -> None:
    pupas.follow_total(recorder, character, before)
    rounds.follow_pupas(recorder)


def _unhurt(character: Character) -> dict[str, int]:
    full = FANHUNTER.sheet_of(character).full_pupas
    return {} if full is None else {pupas.pupas_kind(character): full}


def _check_fights(game: Game) -> None:
    cast = set(game.characters.values_list("id", flat=True))
    for tracker in Tracker.objects.filter(game=game):
        if not isinstance(tracker.order, list) or not {tracker.acting_id} <= set(tracker.order) <= cast:
            raise ValueError("tracker")
        if (request := Fight(tracker).request) and request.kind != declared_rounds.DECLARED_ROUND.name:
            raise ValueError("tracker")


def _full_pupas(character: Character) -> dict[str, int]:
    full = FANHUNTER.sheet_of(character).full_pupas
    return {} if full is None else {pupas.pupas_kind(character): full}


HOOKS[FANHUNTER.key] = Hooks(
    copy_preparation=lambda game, copier: map(copier.copy, StoredBudget.objects.filter(game=game)),
    full_balances=_full_pupas,
    budget_warnings=budgets.budget_warnings,
    leave_fights=rounds.withdraw,
    fresh_balances=_unhurt,
    fight_requests=(declared_rounds.DECLARED_ROUND,),
    after_balance_change=rounds.follow_pupas,
    after_sheet_change=_follow_sheet,
    check_fights=_check_fights,
    is_in_turn_order=_is_in_turn_order,
    erase_sealed_words=declared_rounds.erase_words,
)
