"""One playable game of each system, with accounts that have no password and reach nothing else."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from potra.table.accounts import logins
from potra.table.core.command import Caller
from potra.table.core.locking import locked
from potra.table.models import Account, Link, Scene, Seat
from potra.table.play import characters, games, invitations
from potra.table.systems.hooks import DEMOS
from potra.table.systems.registry import SYSTEMS


@dataclass(frozen=True)
class Demo:
    """The secret parts of the one-time links that sign in as the demo's master and as its player."""

    master: str
    player: str


def open_demo() -> Demo:
    """Make the demo if there is none yet, and return new links into it."""
    with locked():
        seats = Seat.objects.filter(game__is_demo=True, account__is_demo=True).order_by("created")
        found = [seats.filter(role=role).first() for role in (Seat.Role.MASTER, Seat.Role.PLAYER)]
        known = [seat.account for seat in found if seat and seat.account]
        master, player = known if len(known) == len(found) else _build()
    lasts = logins.LINK_LASTS[Link.Purpose.SETUP]
    return Demo(*(logins.issue_link(Link.Purpose.DEVICE, each, lasts=lasts) for each in (master, player)))


def _build() -> tuple[Account, Account]:
    """Make the demo's games, and return its master and its player."""
    master = logins.new_account(_("Demo master"), is_demo=True)
    player = logins.new_account(_("Demo player"), is_demo=True)
    # Games are listed newest first, so the first system is made last.
    for system in reversed(SYSTEMS.values()):
        demo = DEMOS[system.key]()
        recorder = games.start_game(master, demo.name, system.key)
        hero = characters.enrol(recorder, system.read(demo.player_sheet).sheet)
        characters.enrol(recorder, system.read(demo.npc_sheet).sheet, npc=True)
        seat = Seat.objects.create(game=recorder.game, account=player, role=Seat.Role.PLAYER, name=player.name)
        invitations.change_player_and_unseat(recorder, hero, seat)
        scene = Scene.objects.create(game=recorder.game, title=demo.scene_title)
        demo.start(Caller(master), Caller(player), scene, hero)
    return master, player
