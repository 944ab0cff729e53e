"""Finds the modules of a package, so that routes and kinds of entry need no list of their own."""

import pkgutil
from importlib import import_module
from types import ModuleType


def import_all(package: str) -> list[ModuleType]:
    """Import and return every module under a package, in alphabetical order."""
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return [import_module(module.name) for module in found]
