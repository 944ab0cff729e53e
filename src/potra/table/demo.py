"""One playable game of each system, with accounts that have no password and reach nothing else."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from PIL import Image

from potra.table.accounts import logins
from potra.table.core.command import Caller
from potra.table.core.locking import locked
from potra.table.models import Account, Game, Link, Receipt, Scene, Seat, Token
from potra.table.play import characters, covers, games, image_encoding, invitations, material, pictures, scene_notes
from potra.table.systems.hooks import DEMO_MATERIAL, DEMOS, DemoMaterial
from potra.table.systems.registry import SYSTEMS


@dataclass(frozen=True)
class Demo:
    """The secret parts of the one-time links that sign in as the demo's master and as its player."""

    master: str
    player: str


def open_demo() -> Demo:
    """Make the demo if there is none yet, and return new links into it."""
    with locked():
        if not (cast := _cast()):
            cast = [logins.new_account(name, is_demo=True) for name in _names()]
            _build(*cast)
    lasts = logins.LINK_LASTS[Link.Purpose.SETUP]
    return Demo(*(logins.issue_link(Link.Purpose.DEVICE, each, lasts=lasts) for each in cast))


def follow_language() -> None:
    """Have the demo in the current language, for a visitor who is about to enter it.

    Its games are stored text, first written in the terminal's language. Those that nobody is using are replaced, and
    any others stay beside the new ones.
    """
    with locked():
        cast = _cast()
        made = Game.objects.filter(is_demo=True, seats__account__in=cast[:1])
        if not cast or made.filter(name__in=[each().name for each in DEMOS.values()]).exists():
            return
        if not Token.objects.filter(account__is_demo=True).exists():
            made.exclude(pk__in=Receipt.objects.values("game")).delete()
            for account, name in zip(cast, _names(), strict=True):
                logins.rename(account, name)
        _build(*cast)


def _names() -> tuple[str, str]:
    return _("Demo master"), _("Demo player")


def _cast() -> list[Account]:
    """Return the demo's master and its player, or nothing if either is missing."""
    seats = Seat.objects.filter(game__is_demo=True, account__is_demo=True).order_by("created")
    found = [seats.filter(role=role).first() for role in (Seat.Role.MASTER, Seat.Role.PLAYER)]
    known = [seat.account for seat in found if seat and seat.account]
    return known if len(known) == len(found) else []


def _build(master: Account, player: Account) -> None:
    # Games are listed newest first, so the first system is made last.
    for system in reversed(SYSTEMS.values()):
        demo = DEMOS[system.key]()
        recorder = games.start_game(master, demo.name, system.key)
        hero = characters.enrol(recorder, system.read(demo.player_sheet).sheet)
        characters.enrol(recorder, system.read(demo.npc_sheet).sheet, npc=True)
        seat = Seat.objects.create(game=recorder.game, account=player, role=Seat.Role.PLAYER, name=player.name)
        invitations.change_player_and_unseat(recorder, hero, seat)
        scene = Scene.objects.create(game=recorder.game, title=demo.scene_title)
        covers.change_cover(Caller(master), recorder.game.id, synopsis=demo.synopsis)
        scene_notes.write_notes(Caller(master), scene.id, demo.scene_notes)
        _add_material(Caller(master), scene, DEMO_MATERIAL[system.key]())
        demo.start(Caller(master), Caller(player), scene, hero)


def _add_material(master: Caller, scene: Scene, shelf: DemoMaterial) -> None:
    game = scene.game_id
    # It is stored as it comes, since encoding is too slow to do under the lock.
    with Image.open(shelf.map_picture) as image:
        drawing = pictures.upload(master, game, image_encoding.Encoded(shelf.map_picture.read_bytes(), *image.size))
    material.add_material(master, game, *shelf.map, pictures=[drawing.value.id], readers=material.EVERYONE, pinned=True)
    material.add_material(master, game, *shelf.private)
    material.reveal_material(master, scene.id, material.add_material(master, game, *shelf.revealed).value.id)
