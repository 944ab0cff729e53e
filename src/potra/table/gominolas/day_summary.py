"""The figures of a closed day, and what they suggest for the ratio that the rules leave open (G14)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypedDict, cast

from potra.table.core.entry_kind import Named

# What the suggested ratio gives beyond what was eaten, since an action may take only half a bag (G6).
SPARE = Fraction(1, 4)


class _BagFigures(TypedDict):
    had: int
    left: int
    counted: bool
    pequis: int
    bag: int
    bag_given: bool
    luck_sweets: int


class BagFacts(_BagFigures):
    """A `BagResult` as it is stored."""

    character: str


class BagView(_BagFigures):
    """A `BagResult` as it is shown."""

    character: Named
    ate: int


@dataclass(frozen=True)
class BagResult:
    """What closing a day does to one character. `bag` and `luck_sweets` are the next day's."""

    character: str
    had: int
    left: int
    counted: bool
    pequis: int
    bag: int
    bag_given: bool
    luck_sweets: int

    @property
    def ate(self) -> int:
        """The sweets eaten during the day."""
        return self.had - self.left

    @property
    def facts(self) -> BagFacts:
        """The result as it is stored."""
        return cast(BagFacts, dict(vars(self)))


@dataclass(frozen=True)
class Summary:
    """A day's figures, and a ratio that would cover the same appetite. With no pequis to go by, a base instead."""

    had: int
    ate: int
    left: int
    ran_out: int
    kept_half: int
    uncounted: int
    shopping_total: int
    luck_sweets: int
    suggested_ratio: float | None
    suggested_base: int | None


def summary(lines: Sequence[BagResult], base: int) -> Summary:
    """Total a day's bags, and suggest a ratio or a base for the next."""
    by_ratio = [each for each in lines if not each.bag_given and (each.had or each.pequis)]
    # An uncounted bag's stored number runs high, so only counted bags are used, if there are any.
    sample = [each for each in by_ratio if each.counted] or by_ratio
    wanted = sum(each.ate for each in sample) * (1 + SPARE)
    pequis, from_pequis = sum(each.pequis for each in sample), wanted - base * len(sample)
    ratio = float(round(from_pequis / pequis, 1)) if pequis and from_pequis > 0 else None
    return Summary(
        had=sum(each.had for each in lines),
        ate=sum(each.ate for each in lines),
        left=sum(each.left for each in lines),
        ran_out=sum(each.had > 0 and not each.left for each in lines),
        kept_half=sum(2 * each.left > each.had for each in lines),
        uncounted=sum(not each.counted for each in lines),
        shopping_total=sum(each.bag for each in lines),
        luck_sweets=sum(each.luck_sweets for each in lines),
        suggested_ratio=ratio or None,
        suggested_base=max(1, round(wanted / len(sample))) if wanted and not ratio else None,
    )


def view_bags(lines: Sequence[BagResult], names: Mapping[str, str]) -> list[BagView]:
    """Return the bags with their characters' names, leaving out characters that have since been deleted."""
    return [
        {**each.facts, "ate": each.ate, "character": {"id": each.character, "name": names[each.character]}}
        for each in lines
        if each.character in names
    ]
