"""Making invitations, and replacing them when their codes are no longer safe."""

from django.db.models import QuerySet

from potra.table.core import tokens
from potra.table.models import Character, Game, Invitation, Seat


def code_of(invitation: Invitation) -> str:
    """Return the invitation's code, which is derived from its id and never stored."""
    return tokens.code_for("invitation", invitation.id)


def issue(
    game: Game,
    character: Character | None,
    role: Seat.Role = Seat.Role.PLAYER,
    for_seat: Seat | None = None,
    uses: int | None = None,
) -> Invitation:
    """Make an invitation. With `for_seat`, whoever accepts it gets that seat back. With `uses`, it is a group's."""
    invitation = Invitation(game=game, character=character, role=role, for_seat=for_seat, uses_left=uses)
    invitation.finder = tokens.code_fingerprint("invitation", code_of(invitation))
    invitation.save(force_insert=True)
    return invitation


def unused(game: Game) -> QuerySet[Invitation]:
    """Return the game's invitations that are neither used up nor revoked."""
    return game.invitations.filter(seat=None, revoked=False).exclude(uses_left=0)


def replace_unused(game: Game) -> None:
    """Revoke every unused invitation. A character's gets a successor, for the same person, with a new code."""
    to_characters = list(unused(game).exclude(character=None).select_related("character", "for_seat"))
    unused(game).update(revoked=True)
    for each in to_characters:
        issue(game, each.character, for_seat=each.for_seat)
