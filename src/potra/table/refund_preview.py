"""Previewing what annulling or cancelling an entry would give back, and what it would not."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from potra.table import undo
from potra.table.core import ledger
from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry
from potra.table.reads.entries import view_entries


class Amount(NamedTuple):
    """An amount of one character's balance. `kind` is a kind of the ledger."""

    character: Character
    kind: str
    amount: int


@dataclass(frozen=True)
class Refund:
    """What an undo would give back.

    An amount is `not_returned` if its balance has been set outright since: by a recount, healing or a closed day.
    """

    returned: list[Amount]
    not_returned: list[Amount]
    # What follows from it, such as the next round after a tie.
    also_undone: list[EntryView]


NOTHING = Refund([], [], [])


def preview(viewer: Viewer, entry: Entry) -> Refund:
    """Return what undoing a request or its answer would give back.

    It reads only the ledger, so it reveals nothing of a sealed choice.
    """
    viewer.must_be_master()
    request = entry.answers or entry
    if not undo.stands(request):
        return NOTHING
    following = undo.following(request)
    undone = [request, *following, *undo.parts(request)]
    amounts: dict[bool, dict[tuple[Character, str], int]] = {True: {}, False: {}}
    with_answers = Entry.objects.filter(Q(pk__in=[each.id for each in undone]) | Q(answers__in=undone))
    for spent, refundable in ledger.spending(with_answers):
        own, key = amounts[refundable], (spent.character, spent.kind)
        own[key] = own.get(key, 0) - spent.change
    returned, not_returned = ([Amount(*key, amount) for key, amount in amounts[each].items()] for each in (True, False))
    return Refund(returned, not_returned, view_entries(following, viewer))
