"""Actions, attacks and defences (G1 to G13). The steps are values: an Attempt, then an Action, then a Verdict."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from potra.errors import Notice, Refusal
from potra.gominolas.bags import half_bag
from potra.limits import check_whole

LEVELS = range(5)
USUAL_MODIFIER = 2
FULL_ATTACK_COST = 2


class Kind(StrEnum):
    """What an attempt is for, which decides how many sweets it takes."""

    ACT = "act"
    ATTACK = "attack"
    DEFEND = "defend"


class Outcome(StrEnum):
    """The result of an action against a difficulty."""

    SUCCESS = "success"
    FAILURE = "failure"


@dataclass(frozen=True, slots=True)
class Allowance:
    """The sweets that may be eaten: from `least` to `most`. The first `obligatory` add nothing."""

    least: int
    most: int
    obligatory: int

    @property
    def possible(self) -> bool:
        """Return whether any number of sweets is legal."""
        return self.least <= self.most


@dataclass(frozen=True, slots=True)
class Attempt:
    """An action before the sweets are chosen.

    `marks` counts the marked traits in use (G5). `obligatory` is a cost set by the master, which replaces the marks
    and an attack's usual cost (G12). `unconscious` is set by `Health.apply`, and allows no sweets (G13).
    """

    kind: Kind = Kind.ACT
    characteristic: int = 0
    skill: int = 0
    modifiers: tuple[int, ...] = ()
    marks: int = 0
    obligatory: int | None = None
    unconscious: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", Kind(self.kind))
        object.__setattr__(self, "modifiers", tuple(check_whole(each, "modifier") for each in self.modifiers))
        check_whole(self.characteristic, "characteristic")
        check_whole(self.skill, "skill")
        check_whole(self.marks, "obligatory", least=0)
        if self.obligatory is not None:
            check_whole(self.obligatory, "obligatory", least=0)

    @property
    def usual_attack(self) -> bool:
        """Return whether the cost is that of G10: one sweet for the skill, and a second for the characteristic."""
        return self.kind is Kind.ATTACK and self.obligatory is None

    def plus(self, *modifiers: int) -> "Attempt":
        """Return the same attempt with more modifiers. Those of 0 are left out."""
        return replace(self, modifiers=(*self.modifiers, *filter(None, modifiers)))

    def allowance(self, bag: int) -> Allowance:
        """Return how many sweets may be eaten from `bag`. Forms, cards and refusals all use this."""
        most = check_whole(bag, "bag", least=0) if self.kind is Kind.DEFEND else half_bag(bag)
        if self.unconscious:
            return Allowance(0, 0, 0)
        if self.usual_attack:
            return Allowance(1, most, FULL_ATTACK_COST)
        cost = self.marks if self.obligatory is None else self.obligatory
        return Allowance(cost, most, cost)

    def eat(self, sweets: int, *, bag: int) -> "Action":
        """Eat `sweets` from `bag`, and return the action with its total fixed. Refusals come in the order of G8."""
        check_whole(sweets, "eat", least=0)
        allowed = self.allowance(bag)
        if self.unconscious and sweets:
            raise Refusal("cannot_act", condition="unconscious")
        for what, level in (("characteristic", self.characteristic), ("skill", self.skill)):
            if level not in LEVELS:
                raise Refusal("out_of_range", what=what, level=level)
        if sweets > bag:
            raise Refusal("not_enough_sweets", eat=sweets, bag=bag, most=allowed.most)
        if sweets > allowed.most:
            raise Refusal("over_half_bag", eat=sweets, bag=bag, most=allowed.most)
        if sweets < allowed.least:
            raise Refusal("obligatory_unpaid", eat=sweets, least=allowed.least, most=allowed.most, kind=self.kind)
        return Action(self, sweets, min(sweets, allowed.obligatory), bag - sweets)


@dataclass(frozen=True, slots=True)
class Action:
    """An attempt with its sweets eaten. Nothing can be added to its total afterwards (G9)."""

    attempt: Attempt
    eaten: int
    obligatory: int
    bag_left: int

    @property
    def bonus(self) -> int:
        """Return how many of the sweets eaten add to the total (G4)."""
        return self.eaten - self.obligatory

    @property
    def characteristic_counts(self) -> bool:
        """Return whether the characteristic adds: always, but for an attack with one sweet (G10)."""
        return not self.attempt.usual_attack or self.eaten >= FULL_ATTACK_COST

    @property
    def total(self) -> int:
        """Return the sum of the characteristic, skill, modifiers and sweets that count."""
        attempt = self.attempt
        characteristic = attempt.characteristic if self.characteristic_counts else 0
        return sum(attempt.modifiers) + attempt.skill + characteristic + self.bonus

    def against(self, difficulty: int) -> "Verdict":
        """Return the verdict of this total against `difficulty`."""
        return Verdict(self.total, check_whole(difficulty, "difficulty"))

    def warnings(self) -> tuple[Notice, ...]:
        """Return notices of rare modifiers (G2), and of a second sweet that bought a characteristic of 0 (G11)."""
        attempt = self.attempt
        found = [Notice("rare_modifier", {"value": each}) for each in attempt.modifiers if each > USUAL_MODIFIER]
        if attempt.usual_attack and self.characteristic_counts and attempt.characteristic == 0:
            found.append(Notice("second_sweet_adds_nothing"))
        return tuple(found)


@dataclass(frozen=True, slots=True)
class Verdict:
    """A total against a difficulty. Equalling it succeeds (G3)."""

    total: int
    difficulty: int

    @property
    def outcome(self) -> Outcome:
        """Return success if the total reaches the difficulty, and otherwise failure."""
        return Outcome.SUCCESS if self.total >= self.difficulty else Outcome.FAILURE

    @property
    def category(self) -> int | None:
        """Return the margin of success, or None on a failure (G20)."""
        return self.total - self.difficulty if self.outcome is Outcome.SUCCESS else None


def act(
    characteristic: int = 0,
    skill: int = 0,
    *,
    bag: int,
    eat: int = 0,
    modifiers: Iterable[int] = (),
    obligatory: int | None = None,
) -> Action:
    """Return an ordinary action, from bare numbers. `Sheet.attempt` starts from names and marks."""
    return Attempt(Kind.ACT, characteristic, skill, tuple(modifiers), obligatory=obligatory).eat(eat, bag=bag)


def attack(
    characteristic: int = 0,
    skill: int = 0,
    *,
    bag: int,
    eat: int = 0,
    modifiers: Iterable[int] = (),
    obligatory: int | None = None,
) -> Action:
    """Return an attack: one sweet brings the skill, the second the characteristic, and only the rest add (G10)."""
    return Attempt(Kind.ATTACK, characteristic, skill, tuple(modifiers), obligatory=obligatory).eat(eat, bag=bag)


def defend(
    characteristic: int = 0,
    skill: int = 0,
    *,
    bag: int,
    eat: int = 0,
    modifiers: Iterable[int] = (),
    obligatory: int | None = None,
) -> Action:
    """Return a defence, which may empty the bag (G7).

    With modifiers alone it is always legal, even unconscious (G13).
    """
    return Attempt(Kind.DEFEND, characteristic, skill, tuple(modifiers), obligatory=obligatory).eat(eat, bag=bag)
