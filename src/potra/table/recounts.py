"""The ledger for a whole cast at once, in a few queries however many there are."""

from collections.abc import Mapping

from potra.limits import whole
from potra.table import ledger
from potra.table.models import Balance, Entry, Game, Movement, Turn
from potra.table.models.record import NEVER_NEGATIVE
from potra.table.pen import Pen


def balances(game: Game, kind: str) -> dict[str, int]:
    """By character id, for those that have one."""
    return dict(Balance.objects.filter(character__game=game, kind=kind).values_list("character_id", "amount"))


def recount_all(pen: Pen, entry: Entry, kind: str, amounts: Mapping[str, int]) -> None:
    """As `ledger.recount`, for each character id."""
    amounts = dict(amounts)
    # The ledger knows what a lower balance does to a sealed choice.
    for turn in Turn.objects.filter(game=pen.game, held_kind=kind, held__gt=0).select_related("character"):
        if turn.character and turn.character.id in amounts:
            ledger.recount(pen, entry, turn.character, kind, amounts.pop(turn.character.id))
    _write(pen, entry, kind, balances(pen.game, kind), amounts, recount=True)


def add_all(pen: Pen, entry: Entry, kind: str, changes: Mapping[str, int]) -> None:
    """As `ledger.move`, for a counter: nothing is ever held of one."""
    before = balances(pen.game, kind)
    amounts = {each: before.get(each, 0) + change for each, change in changes.items() if change}
    _write(pen, entry, kind, before, amounts, recount=False)


def _write(
    pen: Pen, entry: Entry, kind: str, before: Mapping[str, int], amounts: Mapping[str, int], *, recount: bool
) -> None:
    for amount in amounts.values():
        whole(amount, "balance", least=0 if kind in NEVER_NEGATIVE else None)
    Movement.objects.bulk_create(
        Movement(
            entry=entry, character_id=each, kind=kind, change=after - before.get(each, 0), after=after, recount=recount
        )
        for each, after in amounts.items()
    )
    Balance.objects.bulk_create(
        (Balance(character_id=each, kind=kind, amount=after) for each, after in amounts.items()),
        update_conflicts=True,
        unique_fields=["character", "kind"],
        update_fields=["amount"],
    )
    pen.touch()
