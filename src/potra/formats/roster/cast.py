"""The characters of a live game."""

from dataclasses import dataclass
from enum import StrEnum

from potra.errors import Notice
from potra.gominolas import Sheet


class BagSource(StrEnum):
    """Where a bag's count came from (G15). A missing bag holds the base alone."""

    GIVEN = "given"
    PEQUIS = "pequis"
    MISSING = "missing"


@dataclass(frozen=True, slots=True)
class Character:
    """`row` is numbered as the spreadsheet numbers it, and is 0 for a character that came from none."""

    sheet: Sheet
    player: str = ""
    row: int = 0
    pequis: int | None = None
    bag_source: BagSource = BagSource.GIVEN


@dataclass(frozen=True, slots=True)
class Roster:
    """Of a skipped column only the header is kept, or its letter if it has none."""

    characters: tuple[Character, ...] = ()
    skipped_columns: tuple[str, ...] = ()
    warnings: tuple[Notice, ...] = ()

    @property
    def shopping_total(self) -> int:
        """The sweets that fill every bag."""
        return sum(each.sheet.bag for each in self.characters)

    @property
    def luck_sweets(self) -> int:
        """The luck sweets to buy besides: one for each point of SUE (G26)."""
        return sum(each.sheet.level("SUE") for each in self.characters)

    @property
    def empty_bags(self) -> tuple[Character, ...]:
        return tuple(each for each in self.characters if not each.sheet.bag)
