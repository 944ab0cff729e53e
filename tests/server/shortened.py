"""The real program, with waits short enough for a test."""

import sys

_PROGRAM = """
import importlib
from potra.cli import main
from potra.server import data

start_django = data.start_django

def start_and_set(*arguments, **options):
    start_django(*arguments, **options)
    for path, value in {constants!r}.items():
        module, _dot, name = path.rpartition(".")
        assert hasattr(importlib.import_module(module), name), path
        setattr(importlib.import_module(module), name, value)

data.start_django = start_and_set
main()
"""


def potra_with(constants):
    """A command for `serving`, in which those constants, named by their dotted paths, have other values."""
    return (sys.executable, "-c", _PROGRAM.format(constants=constants))
