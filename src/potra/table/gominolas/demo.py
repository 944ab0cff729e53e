"""The demo's Gominolas game, already under way so that the console and the card each have something to answer."""

from datetime import time

from django.utils import timezone
from django.utils.translation import gettext as _

from potra.formats.roster.template import usual_story
from potra.table.core.command import Caller
from potra.table.gominolas import (
    actions,
    announcements,
    items,
    masters_log,
    obstacles,
    opposed,
    story_editing,
    story_release,
)
from potra.table.gominolas.action_totals import Effort
from potra.table.gominolas.masters_log import When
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


def _tell_the_story(master: Caller, hero: Character, butler: Character) -> None:
    told = {
        hero: usual_story(
            _("The late baron's favourite niece. She never goes anywhere without her umbrella."),
            _(
                "Your uncle taught you to pick locks on rainy afternoons, and promised you the manor.\n\n"
                "Last week he wrote that he had changed his will. Three days later he was dead."
            ),
            _("You owe a fortune to a sweetshop in Toledo."),
            _("Find the will before the notary arrives, and read it first."),
            _("The butler: he raised you, and tonight he cannot look you in the eye."),
            _("Magnifying glass +1; Your uncle's last letter: “I have changed my will. Ask the butler why.”"),
            _("The family"),
            _("The will: she fears that it cuts her out, and she is right."),
            _("If she opens the safe, she finds only a key and a lullaby."),
        ),
        butler: usual_story(
            _("Forty years in the house, and not one spoon missing."),
            _("You witnessed the new will, and you know what it says."),
            _("You are the heir, and you do not want to be."),
            _("Keep the will hidden until you can burn it."),
            _("Doña Regaliz: you would do anything for her."),
            _("Duelling pistol +2/x3: it has one shot; The will"),
            _("The servants"),
            _("The will: he put out the lights, and took it."),
            _("He confesses to anyone who hums the lullaby."),
        ),
    }
    for character, story in told.items():
        for part in story:
            story_editing.write_text(master, character.id, part.header, part.text)
    story_release.set_release(master, hero.game_id, released=True)


def _start(master: Caller, player: Caller, scene: Scene, hero: Character) -> None:
    story = _(
        "The lights go out between the soup and the fish. When they come back, the will is gone from the table and "
        "the butler is standing *very* close to the bookcase."
    )
    posts.post(master, scene.id, story, notes=_("Press **Act**, eat some sweets, and I will give you the difficulty."))
    butler = Character.objects.filter(game=hero.game_id, npc=True).earliest("created")
    _tell_the_story(master, hero, butler)
    zone = timezone.get_default_timezone()
    safe = obstacles.add_obstacle(
        master, hero.game_id, _("The safe behind the portrait"), 6, _("Old, heavy, and recently oiled.")
    ).value
    hiding = actions.act_live(master, butler.id, Effort("DES", eat=2), reason=_("Pocket a key unseen")).value
    actions.give_verdict(master, hiding.id, 3)
    actions.act_live(player, hero.id, Effort("PER", eat=1), reason=_("Look for footprints on the carpet"))
    lie = opposed.oppose(master, butler.id, hero.id, reason=_("He swears that he never left the pantry")).value
    opposed.choose(master, lie.id, Effort("PRE", eat=2), character=butler.id)
    items.add_item(master, hero.game_id, _("The cellar key"), description=_("It is in the safe."))
    masters_log.write(master, hero.game_id, _("The butler has the will on him."), When(zone))
    masters_log.write(master, hero.game_id, _("The lights go out again."), When(zone, time(23)))
    announcements.announce(master, hero.game_id, _("Everyone to the drawing room!"))
    hint = _("On foot it all happens on your card, in the game's page. Try the obstacle **%(code)s** there.")
    posts.post(master, scene.id, "", notes=hint % {"code": obstacles.code_of(safe)})


DEMOS[GOMINOLAS.key] = lambda: DemoGame(
    name=_("Supper at the manor"),
    synopsis=_("The baron is dead, the notary arrives at midnight, and everyone at this table has a reason to hurry."),
    scene_title=_("The library"),
    scene_notes=_("The will is inside the third volume of the encyclopaedia. Finding it is PER, at difficulty 7."),
    player_sheet=_HERO,
    npc_sheet=_BUTLER,
    start=_start,
)
