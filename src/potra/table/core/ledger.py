"""The ledger: charging, refunding and holding potra, sweets, hit points and counters.

Every change to a balance is a movement that belongs to an entry.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from potra.limits import check_whole
from potra.table.core.recorder import Recorder
from potra.table.models import Balance, Character, Entry, Movement, Turn
from potra.table.models.record import COUNTER, NEVER_NEGATIVE


class BalanceAndHolds(NamedTuple):
    """A balance, and how much of it sealed choices hold."""

    balance: int
    held: int

    @property
    def available(self) -> int:
        """The balance less its holds, which is what the rules may be offered."""
        return self.balance - self.held


def balance(character: Character, kind: str) -> int:
    """Return a character's balance of one kind."""
    return character.balances.filter(kind=kind).values_list("amount", flat=True).first() or 0


def balance_at(character: Character, kind: str, upto: int) -> int:
    """Return the balance as it was when the record was `upto` entries long."""
    last = Movement.objects.filter(character=character, kind=kind, entry__number__lte=upto).order_by("id").last()
    return last.after if last else 0


def holds(character_ids: Iterable[str], kind: str) -> Counter[str]:
    """Return what each of those characters has in sealed choices."""
    found: Counter[str] = Counter()
    sealed = Turn.objects.filter(character__in=character_ids, held_kind=kind)
    for character_id, held in sealed.values_list("character_id", "held"):
        found[character_id] += held
    return found


def available(character: Character, kind: str) -> int:
    """Return a balance less what sealed choices hold of it."""
    return balance_and_holds(character, kind).available


def move(recorder: Recorder, entry: Entry, character: Character, kind: str, change: int) -> None:
    """Add `change` to a balance, as part of `entry`. A charge is a negative change."""
    if change:
        before, held = balance_and_holds(character, kind)
        _write(recorder, character, kind, before + change, held, entry=entry, change=change)


def recount(recorder: Recorder, entry: Entry, character: Character, kind: str, amount: int) -> None:
    """Set a balance outright, as part of `entry`. Nothing spent before it can then be refunded."""
    before, held = balance_and_holds(character, kind)
    _write(recorder, character, kind, amount, held, entry=entry, change=amount - before, recount=True)


def refund(recorder: Recorder, entry: Entry, undone: Iterable[Entry]) -> None:
    """Reverse what the `undone` entries moved, except where a recount has since stated the balance outright."""
    for spent, refundable in spending(undone):
        if refundable:
            move(recorder, entry, spent.character, spent.kind, -spent.change)


def spending(entries: Iterable[Entry]) -> list[tuple[Movement, bool]]:
    """Return what those entries moved, each with whether it can be refunded, which a later recount rules out."""
    same = Movement.objects.filter(character=OuterRef("character"), kind=OuterRef("kind"))
    # A day's closing that has been reopened states nothing.
    recounted = Exists(same.filter(id__gt=OuterRef("id"), recount=True, entry__annulment=None))
    moved = Movement.objects.filter(entry__in=entries, recount=False).annotate(recounted=recounted)
    return [(each, not each.recounted) for each in moved.select_related("character").order_by("id")]


def seal(recorder: Recorder, turn: Turn, choice: Mapping[str, object], kind: str = "", amount: int = 0) -> None:
    """Fix a choice unseen, and hold what it will cost."""
    turn.sealed, turn.held_kind, turn.held = choice, kind, amount
    turn.save()
    recorder.notify_entry(turn.request)


def _write(recorder: Recorder, character: Character, kind: str, after: int, held: int, **movement: object) -> None:
    check_whole(after, "balance", least=0 if kind in NEVER_NEGATIVE else None)
    Movement.objects.create(character=character, kind=kind, after=after, **movement)
    if not character.balances.filter(kind=kind).update(amount=after):
        Balance.objects.create(character=character, kind=kind, amount=after)
    recorder.notify(audience=frozenset([character.id]))
    if held > max(after, 0):
        _unseal_beyond(recorder, character, kind, after)


def balance_and_holds(character: Character, kind: str) -> BalanceAndHolds:
    """Return a balance together with what sealed choices hold of it. None holds a counter."""
    held = 0 if kind.startswith(COUNTER) else holds([character.id], kind)[character.id]
    return BalanceAndHolds(balance(character, kind), held)


def _holding(character_id: str, kind: str) -> QuerySet[Turn]:
    return Turn.objects.filter(character=character_id, held_kind=kind, held__gt=0)


def _unseal_beyond(recorder: Recorder, character: Character, kind: str, amount: int) -> None:
    """Give back the choices that the balance no longer covers, keeping the oldest."""
    for turn in _holding(character.id, kind):
        if turn.held <= amount:
            amount -= turn.held
        else:
            Turn.objects.filter(pk=turn.pk).update(sealed=None, held_kind="", held=0)
            recorder.notify_entry(turn.request)
