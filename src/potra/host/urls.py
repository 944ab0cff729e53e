"""Collects the routes of the host's page."""

from potra.table.core.discovery import import_all

urlpatterns = [pattern for module in import_all("potra.host") for pattern in getattr(module, "urlpatterns", ())]
