"""Reading and writing text and files: sheets, rosters, posts, reports for a terminal or forum, and the paper kit."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from potra.formats.roster import BagSource, Character, Role, Roster, RosterErrors, read_roster
    from potra.formats.sheets.draft import Reading
    from potra.formats.sheets.fanhunter import read_fanhunter_sheet, write_fanhunter_sheet
    from potra.formats.sheets.gominolas import read_gominolas_sheet, write_gominolas_sheet

__all__ = [
    "BagSource",
    "Character",
    "Reading",
    "Role",
    "Roster",
    "RosterErrors",
    "read_fanhunter_sheet",
    "read_gominolas_sheet",
    "read_roster",
    "write_fanhunter_sheet",
    "write_gominolas_sheet",
]

_HOMES = {
    "Reading": "sheets.draft",
    "read_fanhunter_sheet": "sheets.fanhunter",
    "write_fanhunter_sheet": "sheets.fanhunter",
    "read_gominolas_sheet": "sheets.gominolas",
    "write_gominolas_sheet": "sheets.gominolas",
    **dict.fromkeys(["BagSource", "Character", "Role", "Roster", "RosterErrors", "read_roster"], "roster"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        # The readers take a while to load, and a roll with no sheet needs none of them.
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
