"""How large a roster may be. A server allows less than the terminal does, since other games wait while it reads."""

from dataclasses import dataclass

from potra.errors import TooLarge


@dataclass(frozen=True, slots=True)
class Budget:
    """The limits on a roster's size."""

    text_bytes: int  # of a CSV, or of the cells of a tab
    elements: int  # of XML, in a workbook's tabs
    rows: int
    area: int  # rows × columns, empty cells too
    listed: int  # characters in all the lists of skills, modifiers and weapons, which are slow to read
    story_cells: int  # with something in them; each is a row to store

    def check_text(self, size: int) -> None:
        """Raise `TooLarge` if `size` bytes of text are too many."""
        if size > self.text_bytes:
            raise TooLarge("roster_text_too_large", limit=self.text_bytes)

    def check_table(self, rows: int, columns: int) -> None:
        """Raise `TooLarge` if the table has too many rows or cells."""
        if rows > self.rows:
            raise TooLarge("too_many_rows", limit=self.rows)
        if rows * columns > self.area:
            raise TooLarge("table_too_large", limit=self.area)


FULL = Budget(
    text_bytes=20 * 2**20, elements=1_200_000, rows=5_000, area=2_500_000, listed=2_000_000, story_cells=500_000
)
ON_A_SERVER = Budget(text_bytes=2**21, elements=100_000, rows=2_000, area=30_000, listed=60_000, story_cells=3_000)
