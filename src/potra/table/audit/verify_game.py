"""Checking a game: replaying its record with the rules, and adding its ledger up again."""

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
    """One thing that does not add up. `entry` and `character` are ids, where it has one."""

    game: str
    entry: str | None
    character: str | None
    message: str


@dataclass
class Report:
    """How much was checked, and what differed."""

    rolls: int = 0
    balances: int = 0
    differences: list[Difference] = field(default_factory=list)


def verify(game: Game, report: Report | None = None) -> Report:
    """Check a game and return the report. Call it in a snapshot or a lock, or play will look like a difference."""
    audit = _Audit(game, report or Report())
    for entry, movements in _record(game):
        audit.check_entry(entry, movements)
    audit.check_balances()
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

    def check_entry(self, entry: Entry, movements: list[Movement]) -> None:
        replay = Replay(entry, entry.facts)
        replayed = self._replay(entry, replay)
        for name, stored, right in replay.disagreements:
            self._differs(entry, entry.character_id, name, stored, right)
        moved: Counter[BalanceKey] = Counter()
        for movement in movements:
            key = movement.character_id, movement.kind
            self.amounts[key] = movement.after
            if movement.after == -MAX_NUMBER:  # as low as a balance goes, whatever the damage
                replay.moves[key] = max(replay.moves[key], movement.change)
            if movement.recount:
                self.recounts[key].append(movement.pk)
                if entry.kind == "correction":
                    self._compare(entry, key, movement.after, entry.facts.get("amount"))
            else:
                moved[key] += movement.change
        for key in sorted({*moved, *replay.moves}) if replayed else ():
            if moved[key] != replay.moves[key]:
                what = _("the change in %(kind)s") % {"kind": key[1]}
                self._differs(entry, key[0], what, moved[key], replay.moves[key])
        for key, left in replay.left.items():
            self._compare(entry, key, left, self.amounts[key])

    def _replay(self, entry: Entry, replay: Replay[Any]) -> bool:
        """Replay an entry, and return whether the rules have said what it should have moved."""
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

    def check_balances(self) -> None:
        # In the ledger's own order: a balance may be opened just after the entry that first moves it.
        sums: Counter[BalanceKey] = Counter()
        lines = Movement.objects.filter(character__game=self.game).order_by("id")
        for line in lines.iterator(AT_ONCE):
            key = line.character_id, line.kind
            if line.after != sums[key] + line.change:
                self._compare(line.entry, key, line.after, sums[key] + line.change)
            sums[key] = line.after  # so that one fault is named once
        rows = Balance.objects.filter(character__game=self.game).values_list("character_id", "kind", "amount")
        stored = {(character, kind): amount for character, kind, amount in rows}
        for key in sorted({*stored, *sums}):
            self.report.balances += 1
            self._compare(None, key, stored.get(key, 0), sums[key])
        held: Counter[BalanceKey] = Counter()
        for turn in chain.from_iterable(self.turns.values()):
            held[turn.character_id or "", turn.held_kind] += turn.held
        for (character, kind), amount in held.items():
            if amount > max(stored.get((character, kind), 0), 0):
                self._found(None, character, _("more %(kind)s is sealed than there is") % {"kind": kind})

    def _compare(self, entry: Entry | None, key: BalanceKey, stored: object, right: object) -> None:
        if stored != right:
            self._differs(entry, key[0], _("the balance of %(kind)s") % {"kind": key[1]}, stored, right)

    def _differs(self, entry: Entry | None, character: str | None, what: str, stored: object, right: object) -> None:
        message = _("%(what)s is stored as %(stored)s, but works out as %(right)s")
        self._found(entry, character, message % {"what": what, "stored": stored, "right": right})

    def _found(self, entry: Entry | None, character: str | None, message: str) -> None:
        where = [self.game.name, self.names.get(character or ""), f"{entry.kind} {entry.id}" if entry else None]
        said = f"{', '.join(filter(None, where))}: {message}"
        self.report.differences.append(Difference(self.game.id, entry.id if entry else None, character, said))
