"""The demo's Fanhunter game, with a check and a round of a fight that wait for the player."""

from django.utils.translation import gettext as _

from potra.table.core.command import Caller
from potra.table.fanhunter import checks, declarations, game_settings, ready_made, rounds
from potra.table.models import Character, Scene
from potra.table.play import awards, groups, invitations, posts, scenes
from potra.table.systems.hooks import DEMOS, DemoGame
from potra.table.systems.registry import FANHUNTER

_HERO = """Nombre: Tuerca Salazar
    Combate 2, Disparo 3, Músculos 2, Reflejos 3, Neuronas 4, Agallas 2, Carisma 2, Empatía 2
    Habilidades: Cerrajería 3, Sigilo 2, Cómics 4, Defensa 2
    Potra 6
    Pupas 15
    Armas:
    Grapadora trucada 2d6 (disparo)
    Llave inglesa 1d6+2 (corto)"""
_SERGEANT = """Nombre: Sargento Repelús
    Combate 3, Disparo 3, Músculos 4, Reflejos 2, Neuronas 1, Agallas 3, Carisma 1, Empatía 1
    Habilidades: Vigilar 2, Intimidar 3
    Potra 2"""
_MACUTE = """Nombre: Macute
    Combate 2, Disparo 2, Músculos 2, Reflejos 2, Neuronas 1, Agallas 2, Carisma 1, Empatía 1
    Pupas 6
    Armas:
    Fusil 1d6 (disparo)"""


def _start(master: Caller, player: Caller, scene: Scene, hero: Character) -> None:
    story = _(
        "It is raining, and the last box of comics in the city is behind a steel door. Round the corner, boots.\n\n"
        "**—Who goes there?** —barks the sergeant."
    )
    posts.post(master, scene.id, story, notes=_("You have 6 potra. Spend what you dare."))
    posts.post(player, scene.id, _("—Give me ten seconds and a hairpin."), character=hero.id)
    game_settings.change_settings(master, hero.game_id, real_dice=True)
    checks.ask_check(master, scene.id, hero.id, "Cerrajería", "Normal", reason=_("Pick the lock before he arrives"))
    _start_fight(master, hero)
    _welcome_newcomers(master, hero)


def _welcome_newcomers(master: Caller, hero: Character) -> None:
    """Leave experience to spend, free characters, and a group's invitation that leads to making one."""
    awards.award(master, hero.id, 30, counter="PX", reason=_("For the last adventure"))
    ready_made.add_ready_made(master, hero.game_id, ["Lola Labia", "Pelusa"])
    invitations.invite_group(master, hero.game_id, 4)


def _start_fight(master: Caller, hero: Character) -> None:
    """Open a fight in which the macutes have chosen, so that the player's choice resolves the round."""
    scene = scenes.create_scene(master, hero.game_id, _("Shoot-out in the storeroom")).value.id
    macutes = groups.add_group(master, hero.game_id, FANHUNTER.read(_MACUTE).sheet, 3).value
    posts.post(master, scene, _("Three macutes rise from behind the boxes, rifles first."))
    members = macutes.members.order_by("place").values_list("id", flat=True)
    rounds.start_rounds(master, scene, [hero.id, *members], declared=True)
    declarations.declare(master, scene, "attack", declarations.Aim((hero.id,), "Fusil"), group=macutes.id)


DEMOS[FANHUNTER.key] = lambda: DemoGame(
    name=_("The last comic shop"),
    synopsis=_(
        "A few freaks, one basement and the last comics in a city where reading them is a crime. They must be out "
        "before dawn, and the patrols have started early."
    ),
    scene_title=_("The back door"),
    scene_notes=_(
        "The sergeant collects comics in secret: a good issue will buy his silence. If the lock holds, there is a "
        "skylight."
    ),
    player_sheet=_HERO,
    npc_sheet=_SERGEANT,
    start=_start,
)
