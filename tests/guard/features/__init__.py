"""One module for each feature that adds to the guard tests.

It may have `API` and `PAGES`, shaped as in rights.py, and `play(g)`, which goes on playing each rich game.
"""

from potra.table.core.discovery import import_all


def each_with(name):
    return [getattr(module, name) for module in import_all(__name__) if hasattr(module, name)]
