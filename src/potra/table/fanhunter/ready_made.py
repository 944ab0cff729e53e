"""Characters that a master can offer to those who would rather not make one. Each fits the usual budget."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from potra.fanhunter import ATTRIBUTES, Sheet, Trait, Weapon, WeaponKind, house
from potra.names import fold
from potra.table.core import authorship
from potra.table.core.command import command
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.fanhunter.budgets import budget_of
from potra.table.models import Game
from potra.table.play.characters import enrol
from potra.table.systems.registry import FANHUNTER

USUAL_PUPAS = 20


@dataclass(frozen=True)
class ReadyMade:
    """A sheet, and the public description that players choose it by."""

    sheet: Sheet
    description: str


def _made(name: str, attributes: Sequence[int], weapon: Weapon, description: str, **skills: int) -> ReadyMade:
    levels = dict(zip(ATTRIBUTES, attributes, strict=True)) | skills
    sheet = Sheet(name, tuple(Trait(*each) for each in levels.items()), weapons=(weapon,))
    return ReadyMade(replace(sheet, pool=house.starting_pool(sheet)), description)


def catalogue() -> list[ReadyMade]:
    """Return the ready-made characters, in the current language."""
    # fmt: off
    return [
        _made(
            "Mole Quintana", (4, 1, 5, 2, 1, 3, 2, 2), Weapon(_("Stop sign"), "2d6", WeaponKind.HUGE),
            _("Used to carry boxes at a comics fair, and now carries the fight. Strong, brave and no great reader."),
            Intimidar=3, Maestría=3, Defensa=2, Arrojar=2,
        ),
        _made(
            "Diana Mirilla", (1, 5, 2, 4, 2, 2, 2, 2), Weapon(_("Fairground rifle"), "2d6", WeaponKind.RANGED),
            _("Banned from every shooting gallery in the city. Fires first, and seldom needs to fire again."),
            Precisión=3, Observación=3, Defensa=2, Sigilo=2,
        ),
        _made(
            "Doc Fusible", (1, 2, 2, 2, 5, 3, 2, 3), Weapon(_("Rivet gun"), "1d6+2", WeaponKind.RANGED),
            _("Can mend anything, or blow it up, and does not always say which. The brains of the group."),
            Explosivos=4, Investigar=3, Idiomas=2, Conducir=1,
        ),
        _made(
            "Lola Labia", (2, 2, 1, 2, 2, 2, 5, 4), Weapon(_("Umbrella"), "1d6", WeaponKind.LONG),
            _("Has talked her way out of eleven arrests and into two weddings. Charming, and very lucky."),
            Psicología=4, Callejear=3, Idiomas=2, Defensa=1,
        ),
        _made(
            "Pelusa", (3, 2, 1, 5, 3, 2, 2, 2), Weapon(_("Craft knife"), "1d6+1", WeaponKind.SHORT),
            _("Gets in through the cat flap and out with the first edition. Quick, quiet and hard to hit."),
            Sigilo=4, Atletismo=3, Defensa=3,
        ),
        _made(
            "Yaya Derrape", (2, 3, 2, 3, 2, 4, 1, 3), Weapon(_("Wheel brace"), "1d6+2", WeaponKind.SHORT),
            _("Fifty years at the wheel of a delivery van. Knows every street, and is afraid of nothing."),
            Conducir=5, Callejear=3, Intimidar=2,
        ),
    ]
    # fmt: on


def not_in(game: Game) -> list[ReadyMade]:
    """Return the ready-made characters whose names the game does not have yet. It is for masters, who know them all."""
    taken = set(map(fold, game.characters.values_list("name", flat=True)))
    return [each for each in catalogue() if fold(each.sheet.name) not in taken]


@command(Game, masters=True, system=FANHUNTER.key)
def add_ready_made(recorder: Recorder, game: Game, names: Sequence[str]) -> Game:
    """Add those ready-made characters, free for a player to take. One that the game already has is left as it is."""
    known = [each.sheet.name for each in catalogue()]
    if not names or not set(names) <= set(known):
        raise bad_input(_("Choose one or more of these: %(names)s.") % {"names": ", ".join(known)})
    pupas = budget_of(game).pupas or USUAL_PUPAS
    for each in not_in(game):
        if each.sheet.name in names:
            character = enrol(recorder, replace(each.sheet, full_pupas=pupas))
            authorship.record(recorder.viewer.seat, character, description=each.description)
            character.description = each.description
            character.save(update_fields=["description"])
    return game
