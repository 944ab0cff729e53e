"""An invitation is a seat, not an identity: it opens one character in one game, and no account."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra.table import keys, seats
from potra.table.access import Viewer, viewer_at
from potra.table.accounts import new_account
from potra.table.changes import announce
from potra.table.locking import locked
from potra.table.models import Account, Character, Game, Invitation, Seat, Token
from potra.table.pen import Pen
from potra.table.problems import AlreadyResolved, NotFound, bad_input
from potra.table.systems import system_of
from potra.table.writing import Once, command


def code_of(invitation: Invitation) -> str:
    return keys.code_for("invitation", invitation.id)


def open_invitation(viewer: Viewer, character: Character) -> Invitation | None:
    viewer.must_be_master()
    return _open(character).first()


@command(Character, masters=True)
def invite(pen: Pen, character: Character) -> Invitation:
    """A new invitation replaces any unused one. Whoever plays the character now keeps it until this is accepted."""
    _must_be_in_play(character)
    _open(character).update(revoked=True)
    pen.touch(audience=frozenset())
    return issue(pen.game, character)


@command(Character, masters=True)
def keep_inviting(pen: Pen, character: Character) -> Invitation:
    """The unused invitation, which may be on a printed card, or else a new one."""
    _must_be_in_play(character)
    return _open(character).first() or issue(pen.game, character)


@command(Game, masters=True)
def invite_to_game(pen: Pen, game: Game, role: str) -> Invitation:
    """Invite a master, a spectator, or a player to an empty seat, for which they will bring the sheet."""
    seat_role, character = seats.role_named(role), None
    if seat_role == Seat.Role.PLAYER:
        system = system_of(game)
        empty = system.to_store(system.stored.validate_python({}))
        character = Character.objects.create(game=game, name=_("New character"), sheet=empty, blank=True)
    pen.touch(audience=None if character else frozenset())
    return issue(game, character, seat_role)


def open_to_game(viewer: Viewer) -> QuerySet[Invitation]:
    """The unused invitations for masters and spectators."""
    viewer.must_be_master()
    return viewer.game.invitations.filter(character=None, seat=None, revoked=False).order_by("created")


@command(Invitation, masters=True)
def withdraw(pen: Pen, invitation: Invitation) -> Invitation:
    if invitation.seat_id:
        raise AlreadyResolved(_("That invitation has been accepted. Remove the person from the game instead."))
    invitation.revoked = True
    invitation.save(update_fields=["revoked"])
    pen.touch(audience=frozenset())
    return invitation


def _must_be_in_play(character: Character) -> None:
    if character.retired:
        raise bad_input(_("%(name)s is retired. Bring it back first.") % {"name": character.name})


def issue(game: Game, character: Character | None, role: Seat.Role = Seat.Role.PLAYER) -> Invitation:
    invitation = Invitation(game=game, character=character, role=role)
    invitation.finder = keys.code_finder("invitation", code_of(invitation))
    invitation.save(force_insert=True)
    return invitation


@command(Character, masters=True)
def revoke(pen: Pen, character: Character) -> Character:
    """Void the character's invitations, and take it from whoever plays it."""
    character.invitations.update(revoked=True)
    hand_over(pen, character, None)
    return character


def hand_over(pen: Pen, character: Character, seat: Seat | None) -> None:
    """Change who plays a character. A player left with none leaves the game."""
    before = character.seat
    seats.put(pen, character, seat)
    if before and before.role == Seat.Role.PLAYER and not before.characters.exists():
        seats.vacate(pen, before)


def invitation_from(code: str) -> Invitation:
    """Looking at an invitation does not use it up."""
    found = Invitation.objects.select_related("game", "character", "seat").filter(revoked=False)
    invitation = found.filter(finder=keys.code_finder("invitation", code)).first()
    if invitation is None:
        raise NotFound(_("There is no such invitation. Check the code, or ask the master for a new one."))
    return invitation


def already_used() -> AlreadyResolved:
    return AlreadyResolved(_("This invitation has already been used. Ask the master for a new one."))


def joining_as(token: Token | None, game: Game) -> Token | None:
    """The login that a seat at `game` would be added to. A demo account reaches nothing but the demo."""
    return None if token and token.account.is_demo and not game.is_demo else token


def accept(code: str, name: str, purpose: Token.Purpose, *, by: Token | None = None, key: str | None = None) -> Token:
    """Take the seat. Someone signed in `by` a token keeps it and their account; anyone else becomes a guest."""
    invitation = invitation_from(code)
    game = invitation.game
    by = joining_as(by, game)
    # A guest's repeat needs no token, so it must never be answered with that of an account that existed before.
    once = Once(key, (invitation.id, "accept", by.account_id if by else ""), name)
    with locked(game.id):
        invitation = invitation_from(code)
        if repeat := once.before():
            first: Token = repeat[0]
            return first
        if invitation.seat_id:
            raise already_used()
        token = by or Token.objects.create(account=new_account(name, is_demo=game.is_demo), purpose=purpose)
        invitation.seat = _seat(token.account, game, Seat.Role(invitation.role))
        invitation.save(update_fields=["seat"])
        pen = Pen(viewer_at(invitation.seat))
        if invitation.character:
            hand_over(pen, invitation.character, invitation.seat)
        pen.touch()
        once.keep(pen, token)
        change = pen.change()
    if change:
        announce(change)
    return token


_RANKS = (Seat.Role.SPECTATOR, Seat.Role.PLAYER, Seat.Role.MASTER)


def _seat(account: Account, game: Game, role: Seat.Role) -> Seat:
    # Someone who comes back gets their old seat, but not its old role.
    if not Seat.objects.filter(game=game, account=account).exists():
        Seat.objects.filter(game=game, left_by=account).update(
            account=account, left_by=None, role=role, name=account.name
        )
    seat, _new = Seat.objects.get_or_create(game=game, account=account, defaults={"role": role, "name": account.name})
    if _RANKS.index(role) > _RANKS.index(Seat.Role(seat.role)):
        seat.role = role
        seat.save(update_fields=["role"])
    return seat


def _open(character: Character) -> QuerySet[Invitation]:
    return character.invitations.filter(seat=None, revoked=False)
