"""The table as a Django app."""

from django.apps import AppConfig

from potra.table.core.discovery import import_all


class TableConfig(AppConfig):
    """Loads each game's modules at start-up."""

    name = "potra.table"

    def ready(self) -> None:
        """Import every module that may declare a kind of entry, since declaring one is what registers it."""
        from potra.table.systems.registry import SYSTEMS

        for folder in ("systems", "play", *SYSTEMS):
            import_all(f"{self.name}.{folder}")
