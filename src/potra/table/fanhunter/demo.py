"""The demo's Fanhunter game, with a check that waits for the player."""

from django.utils.translation import gettext as _

from potra.table.core.command import Caller
from potra.table.fanhunter import checks
from potra.table.models import Character, Scene
from potra.table.play import posts
from potra.table.systems.hooks import DEMOS, DemoGame
from potra.table.systems.registry import FANHUNTER

_HERO = """Nombre: Tuerca Salazar
    Combate 2, Disparo 3, Músculos 2, Reflejos 3, Neuronas 4, Agallas 2, Carisma 2, Empatía 2
    Habilidades: Cerrajería 3, Sigilo 2, Cómics 4
    Potra 6
    Pupas 0"""
_SERGEANT = """Nombre: Sargento Repelús
    Combate 3, Disparo 3, Músculos 4, Reflejos 2, Neuronas 1, Agallas 3, Carisma 1, Empatía 1
    Habilidades: Vigilar 2, Intimidar 3
    Potra 2"""


def _start(master: Caller, player: Caller, scene: Scene, hero: Character) -> None:
    story = _(
        "It is raining, and the last box of comics in the city is behind a steel door. Round the corner, boots.\n\n"
        "**—Who goes there?** —barks the sergeant."
    )
    posts.post(master, scene.id, story, notes=_("You have 6 potra. Spend what you dare."))
    checks.ask_check(master, scene.id, hero.id, "Cerrajería", "Normal", reason=_("Pick the lock before he arrives"))


DEMOS[FANHUNTER.key] = lambda: DemoGame(
    name=_("The last comic shop"), scene_title=_("The back door"), player_sheet=_HERO, npc_sheet=_SERGEANT, start=_start
)
