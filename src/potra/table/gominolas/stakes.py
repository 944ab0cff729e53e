"""What a bag has to spare while it has sealed choices, worked out so that it gives no stake away.

Someone who may not know a stake is answered as if it were the largest possible, so that no page, refusal or recount
differs by what was really sealed.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from django.db.models import Max, QuerySet

from potra.gominolas import half_bag
from potra.table.core import ledger
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Movement, Turn
from potra.table.models.record import LUCK_SWEETS, SWEETS

if TYPE_CHECKING:
    from potra.table.gominolas.blows import StrikeFacts
    from potra.table.gominolas.opposed import OppositionFacts


def _may_know(viewer: Viewer, character: Character, turn: Turn) -> bool:
    """Return whether the viewer controls the character, except in an opposed action on a shared or master's phone."""
    opposition: OppositionFacts = turn.request.facts
    passed_round = turn.request.kind == "opposition" and (viewer.is_master or opposition["one_phone"])
    return viewer.controls(character) and not passed_round


def unknown_to(viewer: Viewer, character_ids: Iterable[str]) -> set[str]:
    """Return the ids of those characters that have a sealed choice which the viewer may not know."""
    turns = _sealed().filter(character__in=character_ids).select_related("character")
    return {turn.character.id for turn in turns if turn.character and not _may_know(viewer, turn.character, turn)}


def spare(viewer: Viewer, character: Character, kind: str, amount: int) -> int:
    """Return how many of `amount` sweets, or luck sweets, the viewer may spend for the character."""
    lowered = amount < ledger.balance(character, kind)
    for _turn, stake in _stakes(viewer, character, kind, amount):
        # A lower count gives back the choices that it does not cover.
        if stake <= amount or not lowered:
            amount = max(0, amount - stake)
    return amount


def unseal_uncovered(recorder: Recorder, character: Character, kind: str, amount: int) -> None:
    """Unseal each choice that a recount down to `amount` might not cover, keeping the oldest."""
    if amount >= ledger.balance(character, kind):
        return
    for turn, stake in list(_stakes(recorder.viewer, character, kind, amount)):
        if stake <= amount:
            amount -= stake
        else:
            Turn.objects.filter(pk=turn.pk).update(sealed=None, held_kind="", held=0)
            recorder.notify_entry(turn.request)


def _sealed() -> QuerySet[Turn]:
    return Turn.objects.filter(
        sealed__isnull=False, request__kind__in=("opposition", "strike", "bidding")
    ).select_related("request")


def _stakes(viewer: Viewer, character: Character, kind: str, amount: int) -> Iterator[tuple[Turn, int]]:
    for turn in _sealed().filter(character=character):
        if _may_know(viewer, character, turn):
            yield turn, turn.held if turn.held_kind == kind else 0
        else:
            yield turn, _largest(character, turn, kind, amount)


def _largest(character: Character, turn: Turn, kind: str, amount: int) -> int:
    """Return the most that the choice could hold, from the fullest that the bag has been since it was asked for."""
    request = turn.request
    if kind == LUCK_SWEETS:
        return int(request.kind == "opposition")
    since = Movement.objects.filter(character=character, kind=SWEETS, entry__number__gt=request.number)
    then = ledger.balance_at(character, SWEETS, request.number)
    bag = max(amount, then, since.aggregate(most=Max("after"))["most"] or 0)
    strike: StrikeFacts = request.facts
    defending = strike.get("target") == character.id
    return bag if defending else half_bag(bag)
