"""The result of reading a roster: its characters, and where their bags came from."""

from dataclasses import dataclass
from enum import StrEnum

from potra.errors import Notice
from potra.formats.story import Story, StoryColumn
from potra.gominolas import Sheet


class BagSource(StrEnum):
    """Where a bag's count came from (G15). A missing bag holds the base alone."""

    GIVEN = "given"
    PEQUIS = "pequis"
    MISSING = "missing"


@dataclass(frozen=True, slots=True)
class Character:
    """One character of a roster. `row` is numbered as in the spreadsheet, or is 0 if it came from none."""

    sheet: Sheet
    player: str = ""
    row: int = 0
    pequis: int | None = None
    bag_source: BagSource = BagSource.GIVEN
    story: Story = ()


@dataclass(frozen=True, slots=True)
class Roster:
    """The characters read from a spreadsheet. Of a skipped column only the header is kept, or else its letter."""

    characters: tuple[Character, ...] = ()
    skipped_columns: tuple[str, ...] = ()
    warnings: tuple[Notice, ...] = ()
    story_columns: tuple[StoryColumn, ...] = ()

    @property
    def shopping_total(self) -> int:
        """Return the sweets that fill every bag."""
        return sum(each.sheet.bag for each in self.characters)

    @property
    def luck_sweets(self) -> int:
        """Return the luck sweets to buy besides: one for each point of SUE (G26)."""
        return sum(each.sheet.level("SUE") for each in self.characters)

    @property
    def empty_bags(self) -> tuple[Character, ...]:
        """Return the characters who have no sweets."""
        return tuple(each for each in self.characters if not each.sheet.bag)
