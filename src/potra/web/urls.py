"""Each module names its own pages."""

from django.urls import include, path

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
    "gominolas.day",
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
    "staging",
)

urlpatterns = [path("", include(f"potra.web.{module}")) for module in _MODULES]
