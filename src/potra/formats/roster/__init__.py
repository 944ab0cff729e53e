"""An organiser's spreadsheet of Gominolas characters, in and out.

A file becomes a `Grid` of text, each of its columns gets a `Role`, and each of its rows becomes a `Character`.
"""

from potra.formats.roster.budget import ON_A_SERVER
from potra.formats.roster.characters import BagSource, Character, Roster
from potra.formats.roster.columns import Column, guess_columns
from potra.formats.roster.files import read_grid
from potra.formats.roster.grid import MAX_BYTES, MAX_COLUMNS, Grid, Row
from potra.formats.roster.headers import Role
from potra.formats.roster.reading import Preview, RosterErrors, preview_roster, read_ratio, read_roster
from potra.formats.roster.template import template_characters
from potra.formats.roster.writing import write_roster_csv, write_roster_xlsx

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "ON_A_SERVER",
    "BagSource",
    "Character",
    "Column",
    "Grid",
    "Preview",
    "Role",
    "Roster",
    "RosterErrors",
    "Row",
    "guess_columns",
    "preview_roster",
    "read_grid",
    "read_ratio",
    "read_roster",
    "template_characters",
    "write_roster_csv",
    "write_roster_xlsx",
]
