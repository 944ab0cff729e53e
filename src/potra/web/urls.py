from potra.web import accounts, characters, entries, games, invitations, scenes
from potra.web.fanhunter import checks, contests, odds
from potra.web.gominolas import actions

urlpatterns = [
    pattern
    for module in (accounts, games, invitations, characters, scenes, entries, checks, contests, odds, actions)
    for pattern in module.urlpatterns
]
