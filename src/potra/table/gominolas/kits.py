"""The invitations that a game's kit prints. `potra.outputs.gominolas.kits` draws the kit."""

from potra.table.core import tokens
from potra.table.core.command import command
from potra.table.core.recorder import Recorder
from potra.table.gominolas import rosters
from potra.table.models import Game, Invitation
from potra.table.play import invitation_codes


def unused_invitations(game: Game) -> dict[str | None, Invitation]:
    """Return each character's unused invitation. A used one seats nobody, so it is never printed."""
    return {each.character_id: each for each in invitation_codes.unused(game).order_by("created")}


@command(Game, masters=True, system="gominolas")
def invite_cast(recorder: Recorder, game: Game) -> Game:
    """Give an invitation to each character that still waits for a player and has none."""
    invited = unused_invitations(game)
    waiting = rosters.active_characters(recorder.viewer).filter(npc=False, seat=None).values_list("id", flat=True)
    new = [Invitation(game=game, character_id=each) for each in waiting if each not in invited]
    for each in new:
        each.finder = tokens.code_fingerprint("invitation", invitation_codes.code_of(each))
    Invitation.objects.bulk_create(new)
    return game
