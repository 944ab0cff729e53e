"""Each module names its own pages."""

from importlib import import_module

_MODULES = (
    "accounts",
    "archives",
    "awards",
    "characters",
    "deadlines",
    "entries",
    "fanhunter.checks",
    "fanhunter.contests",
    "fanhunter.judging",
    "fanhunter.odds",
    "fanhunter.orders",
    "fanhunter.rounds",
    "fanhunter.volunteering",
    "games",
    "gominolas.actions",
    "gominolas.blows",
    "gominolas.console",
    "gominolas.days",
    "gominolas.fights",
    "gominolas.kits",
    "gominolas.obstacles",
    "gominolas.opposed",
    "gominolas.rosters",
    "hosting",
    "invitations",
    "keeping",
    "mail",
    "news",
    "people",
    "pictures",
    "rules.page",
    "scenes",
    "secrets",
    "sending",
    "staging",
)

urlpatterns = [pattern for module in _MODULES for pattern in import_module(f"potra.web.{module}").urlpatterns]
