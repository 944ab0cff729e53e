"""Collects the routes that each module of pages declares, and has each game register itself."""

from importlib import import_module

from potra.table.systems.registry import SYSTEMS

_MODULES = (
    "accounts.hosting",
    "accounts.personal_links",
    "accounts.views",
    "characters.awards",
    "characters.pictures",
    "characters.views",
    "common.receipts",
    "entries.deadlines",
    "entries.views",
    "fanhunter.checks",
    "fanhunter.contests",
    "fanhunter.judging",
    "fanhunter.odds",
    "fanhunter.rounds",
    "fanhunter.standing_orders",
    "fanhunter.volunteering",
    "games.archives",
    "games.book",
    "games.search",
    "games.views",
    "gominolas.actions",
    "gominolas.blows",
    "gominolas.console",
    "gominolas.days",
    "gominolas.fights",
    "gominolas.kits",
    "gominolas.obstacles",
    "gominolas.opposed",
    "gominolas.rosters",
    "news.absences",
    "news.mail",
    "news.views",
    "people.erase",
    "people.invitations",
    "people.seats",
    "rules.views",
    "scenes.scene_settings",
    "scenes.secret_sharing",
    "scenes.view_as",
    "scenes.views",
)

for system in SYSTEMS:
    import_module(f"potra.web.{system}.registration")

urlpatterns = [pattern for module in _MODULES for pattern in import_module(f"potra.web.{module}").urlpatterns]
