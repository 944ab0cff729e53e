"""Walking a game's record and its ledger side by side."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from django.utils.translation import gettext as _

from potra.errors import PotraError
from potra.limits import MAX_NUMBER
from potra.table.core.entry_kind import KINDS
from potra.table.core.replay import BalanceKey, Replay, require
from potra.table.models import Balance, Character, Entry, Game, Movement, Turn
from potra.wording import explain

AT_ONCE = 500
REFUNDS = ("annulment", "cancellation")


@dataclass(frozen=True)
class Difference:
    """`entry` and `character` are ids, where the difference has one."""

    game: str
    entry: str | None
    character: str | None
    message: str


@dataclass
class Report:
    rolls: int = 0
    balances: int = 0
    differences: list[Difference] = field(default_factory=list)


def verify(game: Game, report: Report | None = None) -> Report:
    """Call it inside a snapshot or a lock, or play going on will look like a difference."""
    audit = _Audit(game, report or Report())
    for entry, movements in _record(game):
        audit.hear(entry, movements)
    audit.close_the_books()
    return audit.report


def _record(game: Game) -> Iterator[tuple[Entry, list[Movement]]]:
    entries = Entry.objects.filter(game=game).select_related("answers").order_by("number").iterator(AT_ONCE)
    while batch := list(islice(entries, AT_ONCE)):
        moved = defaultdict(list)
        for movement in Movement.objects.filter(entry__in=batch).order_by("id"):
            moved[movement.entry_id].append(movement)
        yield from ((entry, moved[entry.id]) for entry in batch)


class _Audit:
    def __init__(self, game: Game, report: Report) -> None:
        self.game, self.report = game, report
        self.names = dict(Character.objects.filter(game=game).values_list("id", "name"))
        self.amounts: Counter[BalanceKey] = Counter()
        # Each balance's recounts, by movement id, less those of a closing that was reopened.
        self.recounts: dict[BalanceKey, list[int]] = defaultdict(list)
        self.turns: dict[str, list[Turn]] = defaultdict(list)
        for turn in Turn.objects.filter(game=game):
            self.turns[turn.request_id].append(turn)

    def hear(self, entry: Entry, movements: list[Movement]) -> None:
        replay = Replay(entry, entry.facts)
        refereed = self._referee(entry, replay)
        for name, stored, right in replay.disagreements:
            self._differs(entry, entry.character_id, name, stored, right)
        moved: Counter[BalanceKey] = Counter()
        for movement in movements:
            purse = movement.character_id, movement.kind
            self.amounts[purse] = movement.after
            if movement.after == -MAX_NUMBER:  # as low as a balance goes, whatever the damage
                replay.moves[purse] = max(replay.moves[purse], movement.change)
            if movement.recount:
                self.recounts[purse].append(movement.pk)
                if entry.kind == "correction":
                    self._compare(entry, purse, movement.after, entry.facts.get("amount"))
            else:
                moved[purse] += movement.change
        for purse in sorted({*moved, *replay.moves}) if refereed else ():
            if moved[purse] != replay.moves[purse]:
                what = _("the change in %(kind)s") % {"kind": purse[1]}
                self._differs(entry, purse[0], what, moved[purse], replay.moves[purse])
        for purse, left in replay.left.items():
            self._compare(entry, purse, left, self.amounts[purse])

    def _referee(self, entry: Entry, replay: Replay[Any]) -> bool:
        """Whether the rules have said what this entry should have moved."""
        try:
            kind = KINDS.get(entry.kind)
            if kind is None:
                raise LookupError(entry.kind)
            if turns := self.turns.get(entry.id):
                require(kind.request, "kind")
                if kind.check_pending:
                    kind.check_pending(replay, turns)
                else:
                    require(all(turn.sealed is None for turn in turns), "turns")
                require(entry.character_id or not kind.has_character, "character")
            if entry.kind in REFUNDS:
                self._refund(entry, replay)
            elif kind.replay:
                kind.replay(replay)
                self.report.rolls += kind.annullable
            else:
                return False
            for undone in replay.undone:
                if undone.recount:
                    self.recounts[undone.character_id, undone.kind].remove(undone.pk)
        except (PotraError, LookupError, TypeError, ValueError, AttributeError) as error:
            why = explain(error) if isinstance(error, PotraError) else repr(error)
            self._found(entry, entry.character_id, _("it cannot be refereed as it is stored: %(why)s") % {"why": why})
            return False
        return True

    def _refund(self, entry: Entry, replay: Replay[Any]) -> None:
        request = entry.annuls_id or entry.answers_id
        undone = [request, *Entry.objects.filter(answers=request).exclude(pk=entry.pk).values_list("id", flat=True)]
        for spent in Movement.objects.filter(entry__in=undone, recount=False):
            if spent.pk > max(self.recounts[spent.character_id, spent.kind], default=0):
                replay.spends(spent.character_id, spent.kind, spent.change)

    def close_the_books(self) -> None:
        # In the ledger's own order: a balance may be opened just after the entry that first moves it.
        sums: Counter[BalanceKey] = Counter()
        lines = Movement.objects.filter(character__game=self.game).order_by("id")
        for line in lines.iterator(AT_ONCE):
            purse = line.character_id, line.kind
            if line.after != sums[purse] + line.change:
                self._compare(line.entry, purse, line.after, sums[purse] + line.change)
            sums[purse] = line.after  # so that one fault is named once
        rows = Balance.objects.filter(character__game=self.game).values_list("character_id", "kind", "amount")
        stored = {(character, kind): amount for character, kind, amount in rows}
        for purse in sorted({*stored, *sums}):
            self.report.balances += 1
            self._compare(None, purse, stored.get(purse, 0), sums[purse])
        held: Counter[BalanceKey] = Counter()
        for turn in chain.from_iterable(self.turns.values()):
            held[turn.character_id or "", turn.held_kind] += turn.held
        for (character, kind), amount in held.items():
            if amount > max(stored.get((character, kind), 0), 0):
                self._found(None, character, _("more %(kind)s is sealed than there is") % {"kind": kind})

    def _compare(self, entry: Entry | None, purse: BalanceKey, stored: object, right: object) -> None:
        if stored != right:
            self._differs(entry, purse[0], _("the balance of %(kind)s") % {"kind": purse[1]}, stored, right)

    def _differs(self, entry: Entry | None, character: str | None, what: str, stored: object, right: object) -> None:
        message = _("%(what)s is stored as %(stored)s, but works out as %(right)s")
        self._found(entry, character, message % {"what": what, "stored": stored, "right": right})

    def _found(self, entry: Entry | None, character: str | None, message: str) -> None:
        where = [self.game.name, self.names.get(character or ""), f"{entry.kind} {entry.id}" if entry else None]
        said = f"{', '.join(filter(None, where))}: {message}"
        self.report.differences.append(Difference(self.game.id, entry.id if entry else None, character, said))
