"""Live play already under way in the demo, so that the console and the card each have something to answer."""

from django.utils.translation import gettext as _

from potra.table.core.command import Caller
from potra.table.gominolas import actions, obstacles, opposed
from potra.table.gominolas.action_totals import Effort
from potra.table.models import Character


def set_going(master: Caller, player: Caller, hero: Character) -> str:
    """Gives the words that point the player to it."""
    butler = Character.objects.filter(game=hero.game_id, npc=True).earliest("created")
    safe = obstacles.add_obstacle(
        master, hero.game_id, _("The safe behind the portrait"), 6, _("Old, heavy, and recently oiled.")
    ).value
    hiding = actions.act_live(master, butler.id, Effort("DES", eat=2), reason=_("Pocket a key unseen")).value
    actions.give_verdict(master, hiding.id, 3)
    actions.act_live(player, hero.id, Effort("PER", eat=1), reason=_("Look for footprints on the carpet"))
    lie = opposed.oppose(master, butler.id, hero.id, reason=_("He swears that he never left the pantry")).value
    opposed.choose(master, lie.id, Effort("PRE", eat=2), character=butler.id)
    return _("On foot it all happens on your card, in the game's page. Try the obstacle **%(code)s** there.") % {
        "code": obstacles.code_of(safe)
    }
