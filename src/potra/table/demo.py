"""One playable game of each system, with accounts that have no password and reach nothing else."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from potra.table.accounts import logins
from potra.table.core.command import Caller
from potra.table.core.locking import locked
from potra.table.fanhunter import checks
from potra.table.gominolas.demo import set_going
from potra.table.models import Account, Character, Link, Scene, Seat
from potra.table.play import characters, games, invitations, posts
from potra.table.systems.registry import SYSTEMS

_FANHUNTER = (
    """Nombre: Tuerca Salazar
    Combate 2, Disparo 3, Músculos 2, Reflejos 3, Neuronas 4, Agallas 2, Carisma 2, Empatía 2
    Habilidades: Cerrajería 3, Sigilo 2, Cómics 4
    Potra 6
    Pupas 0""",
    """Nombre: Sargento Repelús
    Combate 3, Disparo 3, Músculos 4, Reflejos 2, Neuronas 1, Agallas 3, Carisma 1, Empatía 1
    Habilidades: Vigilar 2, Intimidar 3
    Potra 2""",
)
_GOMINOLAS = (
    """Nombre: Doña Regaliz
    FUE 1*, CON 2, DES 2, PRE 3, PER 2, INT 1, SUE 1
    Habilidades: Atletismo 2*, Pelea 1, Esquivar 2, Labia 3
    Modificadores: Ganzúas +1
    Armas: Paraguas +1/x2
    Gominolas 12""",
    """Nombre: El Mayordomo
    FUE 2, CON 2, DES 1, PRE 1, PER 3, INT 2, SUE 0
    Habilidades: Pelea 2, Esquivar 1, Vigilar 3
    Armas: Candelabro +0/x2
    Gominolas 8""",
)


@dataclass(frozen=True)
class Demo:
    """The secret parts of two one-time links."""

    master: str
    player: str


def open_demo() -> Demo:
    """Make the demo if there is none yet, and give new links into it."""
    with locked():
        seats = Seat.objects.filter(game__is_demo=True, account__is_demo=True).order_by("created")
        found = [seats.filter(role=role).first() for role in (Seat.Role.MASTER, Seat.Role.PLAYER)]
        known = [seat.account for seat in found if seat and seat.account]
        master, player = known if len(known) == len(found) else _build()
    lasts = logins.LINK_LASTS[Link.Purpose.SETUP]
    return Demo(*(logins.issue_link(Link.Purpose.DEVICE, each, lasts=lasts) for each in (master, player)))


def _build() -> tuple[Account, Account]:
    master = logins.new_account(_("Demo master"), is_demo=True)
    player = logins.new_account(_("Demo player"), is_demo=True)
    caller = Caller(master)

    scene, hero = _game(master, player, "gominolas", _("Supper at the manor"), _("The library"), _GOMINOLAS)
    story = _(
        "The lights go out between the soup and the fish. When they come back, the will is gone from the table and "
        "the butler is standing *very* close to the bookcase."
    )
    posts.post(caller, scene.id, story, notes=_("Press **Act**, eat some sweets, and I will give you the difficulty."))
    posts.post(caller, scene.id, "", notes=set_going(caller, Caller(player), hero))

    scene, hero = _game(master, player, "fanhunter", _("The last comic shop"), _("The back door"), _FANHUNTER)
    story = _(
        "It is raining, and the last box of comics in the city is behind a steel door. Round the corner, boots.\n\n"
        "**—Who goes there?** —barks the sergeant."
    )
    posts.post(caller, scene.id, story, notes=_("You have 6 potra. Spend what you dare."))
    checks.ask_check(caller, scene.id, hero.id, "Cerrajería", "Normal", reason=_("Pick the lock before he arrives"))
    return master, player


def _game(
    master: Account, player: Account, system: str, name: str, title: str, sheets: tuple[str, str]
) -> tuple[Scene, Character]:
    recorder = games.start_game(master, name, system)
    hero = characters.enrol(recorder, SYSTEMS[system].read(sheets[0]).sheet)
    characters.enrol(recorder, SYSTEMS[system].read(sheets[1]).sheet, npc=True)
    seat = Seat.objects.create(game=recorder.game, account=player, role=Seat.Role.PLAYER, name=player.name)
    invitations.hand_over(recorder, hero, seat)
    return Scene.objects.create(game=recorder.game, title=title), hero
