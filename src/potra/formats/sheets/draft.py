"""A sheet part-way through being read, before it becomes one game's `Sheet`."""

import re
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from potra.errors import BadInput, Notice, TooLarge, adding_facts
from potra.fanhunter import Weapon
from potra.fanhunter.sheet import pupas_among
from potra.formats.numbers import read_whole
from potra.formats.sheets import combat_lines
from potra.formats.sheets.labels import Game, Label, Section, label_of, without_aside
from potra.formats.sheets.trait_lists import ListItem
from potra.gominolas import characteristic_named
from potra.limits import MAX_COUNTERS, MAX_TRAITS, check_name_length
from potra.names import fold

MOST_REPORTED = 100

_AMOUNT = re.compile(r"\(?([-+]?(?:[0-9]{1,3}(?:[., ][0-9]{3})++|[0-9]++))\)?\.?")
Sheet = TypeVar("Sheet", covariant=True)


@dataclass(frozen=True)
class Reading(Generic[Sheet]):
    """A sheet, and the warnings about how it was read."""

    sheet: Sheet
    warnings: tuple[Notice, ...] = ()


@dataclass(frozen=True, slots=True)
class PlacedItem:
    """A list item, the line that it is on, and the section that it belongs to."""

    item: ListItem
    line: int
    section: Section


@dataclass
class Draft:
    """Everything read from a sheet so far. `balances` are its potra or sweets.

    `gear` is a Gominolas sheet's modifiers and weapons. Fanhunter has `weapons`, the `armour` named among the
    equipment, and in `stated_pupas` the total that each counter gave.
    """

    game: Game
    name: str = ""
    traits: dict[str, PlacedItem] = field(default_factory=dict)
    balances: dict[Label, PlacedItem] = field(default_factory=dict)
    gear: list[PlacedItem] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    armour: tuple[str, int] | None = None
    stated_pupas: dict[str, int | None] = field(default_factory=dict)
    counters: list[tuple[str, int]] = field(default_factory=list)
    facts: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    not_understood: int = 0
    warning_count: int = 0
    _stated: set[str] = field(default_factory=set)

    def key(self, name: str) -> str:
        """Return the key in `traits` that every spelling of `name` shares."""
        return fold((self.game is Game.GOMINOLAS and characteristic_named(name)) or name)

    def has(self, name: str, label: Label) -> bool:
        """Return whether the sheet has already given what `name` and its `label` stand for."""
        if label is Label.INNATE:
            return self.key(without_aside(name, self.game)) in self.traits
        return bool(self.name) if label is Label.NAME else label in self.balances or fold(name) in self._stated

    def add_trait(self, placed: PlacedItem) -> None:
        """Add a trait. It may come twice, but only with the same level."""
        key = self.key(check_name_length(placed.item.name))
        first = self.traits.setdefault(key, placed)
        self._check_size()
        _check_same_number(first, placed)
        if placed.item.marked:
            self.traits[key] = replace(first, item=replace(first.item, marked=True))

    def add_gear(self, placed: PlacedItem) -> None:
        """Add a modifier or a weapon."""
        self.gear.append(placed)
        self._check_size()

    def add_weapon(self, weapon: Weapon, line: int) -> None:
        """Add a Fanhunter weapon, with a warning if its kind is still to be asked."""
        self.weapons.append(combat_lines.named_apart(weapon, self.weapons))
        self._check_size()
        if not weapon.kind:
            self.notices.append(
                Notice("weapon_without_kind", {"line": line, "name": weapon.name, "damage": weapon.damage})
            )

    def _check_size(self) -> None:
        if len(self.traits) + len(self.gear) + len(self.weapons) > MAX_TRAITS:
            raise TooLarge("too_many_traits", limit=MAX_TRAITS)

    def add_balance(self, label: Label, placed: PlacedItem) -> None:
        """Add the potra or sweets. They may come twice, but only with the same number."""
        first = self.balances.setdefault(label, placed)
        _check_same_number(first, placed)
        if placed.item.out_of:
            self.balances[label] = placed

    def add_statement(self, label: Label, name: str, value: str, line: int) -> None:
        """Add the name, a counter or a fact. One that is there already stays as it was."""
        if not value or (label is Label.NAME and fold(value[:400]) == fold(self.name)):
            return
        amount = _AMOUNT.fullmatch(value) if label is Label.COUNTER else None
        pupas = combat_lines.parse_pupas(value) if self.game is Game.FANHUNTER and pupas_among([name]) else None
        if self.has(name, label):
            self.add_unread(f"{name}: {value}", line)
        elif label is Label.NAME:
            self.name = check_name_length(value)
        elif pupas:
            left, self.stated_pupas[name], remark = pupas
            self.add_counter(name, str(left))
            if remark:
                self.add_note(f"{name}: {remark}")
        elif amount:
            self.add_counter(name, re.sub("[., ]", "", amount[1]))
        else:
            self.facts.append((name, value))
        self._stated.add(fold(name))

    def add_counter(self, name: str, number: str) -> None:
        """Add a counter, such as money."""
        self.counters.append((name, read_whole(number, "counter")))
        if len(self.counters) > MAX_COUNTERS:
            raise TooLarge("too_many_counters", limit=MAX_COUNTERS)

    def add_note(self, text: str) -> None:
        """Add a note, with its spacing tidied."""
        self.notes.append(" ".join(text.split()))

    def add_unread(self, text: str, line: int, reason: str = "line_not_understood") -> None:
        """Keep text that was not understood as a note, with a warning."""
        self.add_note(text)
        self.not_understood += 1
        if self.not_understood <= MOST_REPORTED:
            self.notices.append(Notice(reason, {"line": line, "text": self.notes[-1]}))

    def add_warning(self, reason: str, item: ListItem, text: str, line: int) -> None:
        """Add a warning that says how `text` was read, since it could mean something else."""
        self.warning_count += 1
        if self.warning_count <= MOST_REPORTED:
            facts = {"line": line, "text": " ".join(text.split()), "name": item.name, "level": item.number}
            self.notices.append(Notice(reason, facts))

    def looks_like(self, other: Game) -> bool:
        """Return whether it has more of the other game's attributes and balance than of its own."""
        names = [*(placed.item.name for placed in self.traits.values()), *(name for name, _count in self.counters)]
        theirs, ours = (
            sum(label_of(name, game) in (Label.INNATE, Label.BALANCE) for name in names) for game in (other, self.game)
        )
        return theirs > max(ours + len(self.balances), 1)

    def warnings(self, missing_balance: str) -> list[Notice]:
        """Return the warnings about the reading. `missing_balance` is the reason for having no potra or sweets."""
        found = [] if self.name else [Notice("missing_name")]
        if not self.balances:
            found.append(Notice(missing_balance))
        found += self.notices
        if self.not_understood > MOST_REPORTED:
            found.append(Notice("more_not_understood", {"count": self.not_understood - MOST_REPORTED}))
        return found

    def balance(self, what: str) -> tuple[int, int | None]:
        """Return the potra or sweets left, and the full amount if given. With only a starting amount, all is left."""
        left, full = 0, None
        if placed := self.balances.get(Label.FULL_BALANCE):
            with adding_facts(line=placed.line):
                left = full = read_whole(placed.item.number, what, least=0)
        if placed := self.balances.get(Label.BALANCE):
            with adding_facts(line=placed.line):
                left = read_whole(placed.item.number, what, least=0)
                full = read_whole(placed.item.out_of, what) if placed.item.out_of else full
        return left, full


def _check_same_number(first: PlacedItem, second: PlacedItem) -> None:
    """Raise `BadInput` if two mentions of one name have different numbers."""
    if first is not second:
        was, now = (read_whole(each.item.number, "level") for each in (first, second))
        if was != now:
            raise BadInput("two_levels", name=first.item.name, level=now, first_level=was, first_line=first.line)
