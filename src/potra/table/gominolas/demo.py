"""The demo's Gominolas game, already under way so that the console and the card each have something to answer."""

from django.utils.translation import gettext as _

from potra.table.core.command import Caller
from potra.table.gominolas import actions, obstacles, opposed
from potra.table.gominolas.action_totals import Effort
from potra.table.models import Character, Scene
from potra.table.play import posts
from potra.table.systems.hooks import DEMOS, DemoGame
from potra.table.systems.registry import GOMINOLAS

_HERO = """Nombre: Doña Regaliz
    FUE 1*, CON 2, DES 2, PRE 3, PER 2, INT 1, SUE 1
    Habilidades: Atletismo 2*, Pelea 1, Esquivar 2, Labia 3
    Modificadores: Ganzúas +1
    Armas: Paraguas +1/x2
    Gominolas 12"""
_BUTLER = """Nombre: El Mayordomo
    FUE 2, CON 2, DES 1, PRE 1, PER 3, INT 2, SUE 0
    Habilidades: Pelea 2, Esquivar 1, Vigilar 3
    Armas: Candelabro +0/x2
    Gominolas 8"""


def _start(master: Caller, player: Caller, scene: Scene, hero: Character) -> None:
    story = _(
        "The lights go out between the soup and the fish. When they come back, the will is gone from the table and "
        "the butler is standing *very* close to the bookcase."
    )
    posts.post(master, scene.id, story, notes=_("Press **Act**, eat some sweets, and I will give you the difficulty."))
    butler = Character.objects.filter(game=hero.game_id, npc=True).earliest("created")
    safe = obstacles.add_obstacle(
        master, hero.game_id, _("The safe behind the portrait"), 6, _("Old, heavy, and recently oiled.")
    ).value
    hiding = actions.act_live(master, butler.id, Effort("DES", eat=2), reason=_("Pocket a key unseen")).value
    actions.give_verdict(master, hiding.id, 3)
    actions.act_live(player, hero.id, Effort("PER", eat=1), reason=_("Look for footprints on the carpet"))
    lie = opposed.oppose(master, butler.id, hero.id, reason=_("He swears that he never left the pantry")).value
    opposed.choose(master, lie.id, Effort("PRE", eat=2), character=butler.id)
    hint = _("On foot it all happens on your card, in the game's page. Try the obstacle **%(code)s** there.")
    posts.post(master, scene.id, "", notes=hint % {"code": obstacles.code_of(safe)})


DEMOS[GOMINOLAS.key] = lambda: DemoGame(
    name=_("Supper at the manor"), scene_title=_("The library"), player_sheet=_HERO, npc_sheet=_BUTLER, start=_start
)
