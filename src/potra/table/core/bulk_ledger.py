"""Changing a whole cast's balances in a few queries, and checking a recount against what its author saw."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from potra.limits import check_whole
from potra.table.core import ledger
from potra.table.core.conflicts import Clash, EditConflict
from potra.table.core.recorder import Recorder
from potra.table.models import Balance, Entry, Game, Movement, Turn
from potra.table.models.record import NEVER_NEGATIVE


def must_be_as_shown(kind: str, shown: int | None, stored: int, amount: int) -> None:
    """Raise EditConflict if stating `amount` would wipe out a change made since the balance was `shown`."""
    if shown is not None and stored not in (shown, amount):
        message = _(
            "It went from %(shown)d to %(stored)d while this form was open, so nothing has been saved. "
            "With that change, your %(amount)d would be %(adjusted)d. Check the number, and send it again."
        )
        adjusted = amount + stored - shown
        adjusted = max(0, adjusted) if kind in NEVER_NEGATIVE else adjusted
        facts = {"shown": shown, "stored": stored, "amount": amount, "adjusted": adjusted}
        raise EditConflict([Clash(kind, amount, stored)], message % facts)


def balances(game: Game, kind: str) -> dict[str, int]:
    """Return a game's balances of one kind, by character id."""
    return dict(Balance.objects.filter(character__game=game, kind=kind).values_list("character_id", "amount"))


def recount_all(recorder: Recorder, entry: Entry, kind: str, amounts: Mapping[str, int]) -> None:
    """Set the balance of each character id, as `ledger.recount` does for one."""
    amounts = dict(amounts)
    # The ledger knows what a lower balance does to a sealed choice.
    for turn in Turn.objects.filter(game=recorder.game, held_kind=kind, held__gt=0).select_related("character"):
        if turn.character and turn.character.id in amounts:
            ledger.recount(recorder, entry, turn.character, kind, amounts.pop(turn.character.id))
    _write(recorder, entry, kind, balances(recorder.game, kind), amounts, recount=True)


def add_all(recorder: Recorder, entry: Entry, kind: str, changes: Mapping[str, int]) -> None:
    """Add to the balance of each character id, as `ledger.move` does for one. Nothing may be held of them."""
    before = balances(recorder.game, kind)
    amounts = {each: before.get(each, 0) + change for each, change in changes.items() if change}
    _write(recorder, entry, kind, before, amounts, recount=False)


def _write(
    recorder: Recorder, entry: Entry, kind: str, before: Mapping[str, int], amounts: Mapping[str, int], *, recount: bool
) -> None:
    for amount in amounts.values():
        check_whole(amount, "balance", least=0 if kind in NEVER_NEGATIVE else None)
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
    recorder.notify()
