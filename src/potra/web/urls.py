"""Collects the routes that each module of pages declares. Importing them also has each game register itself."""

from potra.table.core.discovery import import_all

urlpatterns = [pattern for module in import_all("potra.web") for pattern in getattr(module, "urlpatterns", ())]
