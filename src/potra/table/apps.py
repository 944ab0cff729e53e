"""The table as a Django app."""

import pkgutil
from importlib import import_module

from django.apps import AppConfig


class TableConfig(AppConfig):
    """Loads each game's modules at start-up."""

    name = "potra.table"

    def ready(self) -> None:
        """Import every module that may declare a kind of entry, since declaring one is what registers it."""
        from potra.table.systems.registry import SYSTEMS

        for folder in ("systems", *SYSTEMS):
            package = import_module(f"{self.name}.{folder}")
            for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
                import_module(module.name)
