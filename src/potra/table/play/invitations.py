"""Inviting people to a game, and accepting invitations. One opens a seat in one game, and never an account.

It is for someone new, who gets a new seat, or for the same person as before, who gets their own seat back.
"""

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from potra.limits import check_whole
from potra.table.accounts import logins
from potra.table.core import tokens
from potra.table.core.command import Idempotency, command
from potra.table.core.errors import AlreadyResolved, NotFound, bad_input, too_large
from potra.table.core.events import announce
from potra.table.core.locking import locked
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer, viewer_at
from potra.table.models import Account, Character, Game, Invitation, Seat, Token
from potra.table.play import characters, free_characters, seats
from potra.table.play.invitation_codes import code_of as code_of
from potra.table.play.invitation_codes import issue as issue
from potra.table.play.invitation_codes import unused

MOST_USES = 100


def unused_for_character(viewer: Viewer, character: Character) -> Invitation | None:
    """Return, for a master, the character's unused invitation if it has one."""
    viewer.must_be_master()
    return unused(viewer.game).filter(character=character).first()


@command(Character, masters=True)
def invite(recorder: Recorder, character: Character, same_person: bool = False) -> Invitation:
    """Replace any unused invitation with a new one. Whoever plays the character keeps it until this is accepted."""
    characters.must_be_in_play(character)
    player = seats.last_player(character) if same_person else None
    if same_person and player is None:
        raise bad_input(_("Nobody has played %(name)s yet. Invite someone new.") % {"name": character.name})
    unused(recorder.game).filter(character=character).update(revoked=True)
    recorder.notify(audience=frozenset())
    # A character's code is printed on its card, so it must never make a master.
    if player and player.account_id and player.role == Seat.Role.MASTER:
        return _issue_for_seat(recorder, player)
    return issue(recorder.game, character, for_seat=player)


@command(Character, masters=True)
def keep_inviting(recorder: Recorder, character: Character) -> Invitation:
    """Return the character's unused invitation, which may be on a printed card, or else make one."""
    characters.must_be_in_play(character)
    return unused_for_character(recorder.viewer, character) or issue(recorder.game, character)


@command(Game, masters=True)
def invite_to_game(recorder: Recorder, game: Game, role: str) -> Invitation:
    """Invite a master, a spectator, or a player to an empty seat, for which they will bring the sheet."""
    seat_role, character = seats.role_named(role), None
    if seat_role == Seat.Role.PLAYER:
        character = free_characters.new_empty_seat(game)
    recorder.notify(audience=None if character else frozenset())
    return issue(game, character, seat_role)


@command(Game, masters=True)
def invite_group(recorder: Recorder, game: Game, uses: int) -> Invitation:
    """Make one invitation for that many players. Each takes a free character, or an empty seat."""
    if check_whole(uses, "amount", least=1) > MOST_USES:
        raise too_large(_("One invitation can be for up to %(limit)d people.") % {"limit": MOST_USES})
    recorder.notify(audience=frozenset())
    return issue(game, None, uses=uses)


@command(Seat, masters=True)
def invite_back(recorder: Recorder, seat: Seat) -> Invitation:
    """Invite a person to their own seat again, in the role that it has or last had."""
    if seat.erased:
        raise NotFound
    recorder.notify(audience=frozenset())
    return _issue_for_seat(recorder, seat)


def _issue_for_seat(recorder: Recorder, seat: Seat) -> Invitation:
    unused(recorder.game).filter(for_seat=seat, character=None).update(revoked=True)
    return issue(recorder.game, None, Seat.Role(seat.role), seat)


def unused_for_game(viewer: Viewer) -> QuerySet[Invitation]:
    """Return, for a master, the unused invitations that are not for a character."""
    viewer.must_be_master()
    return unused(viewer.game).filter(character=None).select_related("for_seat").order_by("created")


@command(Invitation, masters=True)
def withdraw(recorder: Recorder, invitation: Invitation) -> Invitation:
    """Revoke an unused invitation. An empty seat that nobody took goes with it."""
    if invitation.seat_id:
        raise AlreadyResolved(_("That invitation has been accepted. Remove the person from the game instead."))
    if not invitation.revoked:
        # Detached, it outlives an empty seat, and a repeated call still finds it.
        character, invitation.character, invitation.revoked = invitation.character, None, True
        invitation.save(update_fields=["character", "revoked"])
        recorder.notify(audience=frozenset())
        if character:
            _clear_empty_seat(recorder, character)
    return invitation


@command(Character, masters=True)
def revoke(recorder: Recorder, character: Character) -> Character:
    """Revoke the character's invitations and its player's seat: a player left with no character leaves the game."""
    character.invitations.update(revoked=True)
    _clear_empty_seat(recorder, character)
    if character.seat_id:
        change_player_and_unseat(recorder, character, None)
    return character


@command(Character, masters=True)
def take_away(recorder: Recorder, character: Character) -> Character:
    """Revoke the character's invitations, and take it from its player, who stays in the game."""
    character.invitations.update(revoked=True)
    _clear_empty_seat(recorder, character)
    seats.change_player(recorder, character, None)
    return character


def _clear_empty_seat(recorder: Recorder, character: Character) -> None:
    """Delete a character with no sheet and no player. One that holds anybody's work is retired instead."""
    if not character.blank or character.seat_id or character.first_sheet:
        return
    found = Character.objects.filter(pk=character.pk)
    if character.description or character.master_notes or character.portrait or characters.has_played(character):
        found.update(retired=True)
    else:
        character.entries.all().delete()
        found.delete()
    recorder.notify()


def change_player_and_unseat(recorder: Recorder, character: Character, seat: Seat | None) -> None:
    """Change who plays a character. A player left with none leaves the game."""
    before = character.seat
    seats.set_player(recorder, character, seat)
    if before and before.role == Seat.Role.PLAYER and not before.characters.exists():
        seats.vacate(recorder, before)


def invitation_from(code: str) -> Invitation:
    """Return the invitation with that code, without using it up."""
    found = Invitation.objects.select_related("game", "character", "seat", "for_seat").filter(revoked=False)
    invitation = found.filter(finder=tokens.code_fingerprint("invitation", code)).first()
    if invitation is None:
        raise NotFound(_("There is no such invitation. Check the code, or ask the master for a new one."))
    return invitation


def already_used() -> AlreadyResolved:
    """Return the error for an invitation that someone has already accepted."""
    return AlreadyResolved(
        _(
            "This invitation has already been used. If that was you, in another browser or app, open your personal "
            "link here. Otherwise ask the master for a new invitation."
        )
    )


def joining_as(token: Token | None, game: Game) -> Token | None:
    """Return the login that a seat at `game` would be added to. A demo account can join only the demo."""
    return None if token and token.account.is_demo and not game.is_demo else token


def accept(
    code: str,
    name: str,
    purpose: Token.Purpose,
    *,
    by: Token | None = None,
    key: str | None = None,
    character: str | None = None,
) -> Token:
    """Take the invitation's seat, and return the login that holds it.

    Someone signed in `by` a token keeps it and their account; anyone else becomes a guest. With a group's
    invitation they take the free `character`, or else an empty seat.
    """
    invitation = invitation_from(code)
    game = invitation.game
    by = joining_as(by, game)
    # A guest's repeat needs no token, so it must never be answered with that of an account that existed before.
    once = Idempotency(
        key, (invitation.id, "accept", by.account_id if by else ""), [name, character] if character else name
    )
    with locked(game.id):
        invitation = invitation_from(code)
        if repeat := once.earlier_result():
            first: Token = repeat[0]
            return first
        if invitation.uses_left is not None and by and plays_in(by.account, game):
            return by
        if invitation.seat_id or invitation.uses_left == 0:
            raise already_used()
        if character and invitation.uses_left is None:
            raise bad_input(_("Only a group's invitation lets you choose a character."))
        token = by or Token.objects.create(account=logins.new_account(name, is_demo=game.is_demo), purpose=purpose)
        recorder = (
            _join_group(invitation, token.account, character)
            if invitation.uses_left
            else _take_seat(invitation, token.account)
        )
        recorder.notify()
        once.save_receipt(recorder, token)
        change = recorder.change()
    if change:
        announce(change)
    return token


def plays_in(account: Account, game: Game) -> bool:
    """Return whether the account is a master or has a character in play, so that a group's invitation adds nothing."""
    return game.seats.filter(Q(role=Seat.Role.MASTER) | Q(characters__retired=False), account=account).exists()


def _join_group(invitation: Invitation, account: Account, character_id: str | None) -> Recorder:
    game = invitation.game
    character = (
        free_characters.free_character(game, character_id) if character_id else free_characters.new_empty_seat(game)
    )
    seat = seats.seat_for(account, game, Seat.Role.PLAYER)
    recorder = Recorder(viewer_at(seat))
    seats.set_player(recorder, character, seat)
    Invitation.objects.filter(pk=invitation.pk).update(uses_left=F("uses_left") - 1)
    return recorder


def _take_seat(invitation: Invitation, account: Account) -> Recorder:
    game, role = invitation.game, Seat.Role(invitation.role)
    if seat := invitation.for_seat:
        recorder = Recorder(viewer_at(seat))
        seats.move_to(recorder, seat, account, role)
        # One person may have been sent several, and one left unused could take the seat from them again.
        accepted = list(unused(game).filter(for_seat=seat))
    else:
        seat = seats.seat_for(account, game, role)
        recorder, accepted = Recorder(viewer_at(seat)), [invitation]
    Invitation.objects.filter(pk__in=[each.pk for each in accepted]).update(seat=seat)
    for each in accepted:
        if each.character:
            seats.promote(seat, Seat.Role.PLAYER)
            change_player_and_unseat(recorder, each.character, seat)
    characters.make_spectator_if_idle(seat)
    return recorder
