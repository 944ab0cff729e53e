"""Making and renaming games."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra.table.core.command import Caller, CommandResult, Idempotency, command
from potra.table.core.conflicts import merge
from potra.table.core.errors import Forbidden, bad_input
from potra.table.core.locking import locked
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name
from potra.table.core.viewer import viewer_at, viewer_of
from potra.table.models import Account, Game, Scene, Seat
from potra.table.systems.registry import SYSTEMS


def seats_of(account: Account) -> QuerySet[Seat]:
    """Return the account's seat at each of its games, the newest game first."""
    return Seat.objects.filter(account=account).select_related("game").order_by("-game__created")


def must_create_games(account: Account) -> None:
    """Refuse an account that may not create games."""
    if not account.can_create_games:
        raise Forbidden(_("This account plays in games but cannot create them. Ask whoever hosts this server."))


def create_game(caller: Caller, name: str, system: str, *, first_scene: str | None = None) -> CommandResult[Game]:
    """Make a game of that system, with the caller as its master."""
    account = caller.account
    must_create_games(account)
    if system not in SYSTEMS:
        raise bad_input(_("The system must be one of: %(systems)s.") % {"systems": ", ".join(SYSTEMS)})
    once = Idempotency(caller.key, (account.id, "create_game"), (name, system))
    with locked():
        if repeat := once.earlier_result():
            return CommandResult(viewer_of(account, repeat[0].id), *repeat)
        recorder = start_game(account, name, system)
        if first_scene:
            Scene.objects.create(game=recorder.game, title=clean_name(first_scene))
        once.save_receipt(recorder, recorder.game)
    return CommandResult(recorder.viewer, recorder.game, 0)


def start_game(master: Account, name: str, system: str) -> Recorder:
    """Make a game with its master seated, and return their recorder. The caller holds the lock."""
    game = Game.objects.create(name=clean_name(name), system=system, is_demo=master.is_demo)
    return Recorder(viewer_at(Seat.objects.create(game=game, account=master, role=Seat.Role.MASTER, name=master.name)))


@command(Game, masters=True)
def rename_game(recorder: Recorder, game: Game, name: str, *, opened: Mapping[str, Any] | None = None) -> Game:
    """Rename the game. `opened` has the name as the form began, so that a newer one is not overwritten."""
    current = {"name": game.name}
    game.name = merge(opened or current, {"name": clean_name(name)}, current)["name"]
    game.save(update_fields=["name"])
    recorder.notify()
    return game
