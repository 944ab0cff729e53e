"""Who sits at a game, as what, and playing whom."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from potra.names import alphabetical
from potra.table.accounts import logins
from potra.table.core.command import command
from potra.table.core.entry_kind import Named
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.models import Account, Character, Game, Invitation, Seat
from potra.table.models.games import Trace
from potra.table.models.news import Absence
from potra.table.play import handover, invitation_codes
from potra.table.play.characters import make_spectator_if_idle

_RANKS = (Seat.Role.SPECTATOR, Seat.Role.PLAYER, Seat.Role.MASTER)


def everyone(viewer: Viewer) -> list[Seat]:
    """Return the masters, players and spectators, and for a master those who have left and are not erased."""
    found = viewer.game.seats.filter(erased=False)
    if not viewer.is_master:
        found = found.exclude(account=None)
    order = Seat.Role.values
    return sorted(found, key=lambda each: (not each.account_id, order.index(each.role), alphabetical(each.name)))


def played_by(viewer: Viewer) -> dict[str, list[Named]]:
    """Return the id and name of each seat's characters, by the seat's id."""
    found: dict[str, list[Named]] = {}
    for seat, key, name in viewer.characters().exclude(seat=None).order_by("created").values_list("seat", "id", "name"):
        found.setdefault(seat, []).append({"id": key, "name": name})
    return found


def role_named(role: str) -> Seat.Role:
    """Return the role with that name, or refuse it."""
    if role not in Seat.Role.values:
        raise bad_input(_("The role must be one of: %(roles)s.") % {"roles": ", ".join(Seat.Role.values)})
    return Seat.Role(role)


def seat_for(account: Account, game: Game, role: Seat.Role) -> Seat:
    """Return the account's seat, made if need be, with at least that role."""
    # Someone who comes back gets their old seat, but not its old role.
    if not account.seats.filter(game=game).exists() and (left := account.past_seats.filter(game=game).first()):
        _occupy(left, account, role)
    seat, _new = Seat.objects.get_or_create(game=game, account=account, defaults={"role": role, "name": account.name})
    promote(seat, role)
    return seat


def move_to(recorder: Recorder, seat: Seat, account: Account, role: Seat.Role) -> None:
    """Give a seat, with all that it wrote, to the same person's new account. The old one loses this game alone."""
    if other := account.seats.filter(game=seat.game_id).exclude(pk=seat.pk).first():
        raise bad_input(
            _(
                "This invitation gives %(name)s their seat back, and you already have one in this game, as %(you)s. "
                "To take both, open it in a private window."
            )
            % {"name": seat.name, "you": other.name}
        )
    before = seat.account_id or seat.left_by_id
    if seat.account_id:
        role = max(role, Seat.Role(seat.role), key=_RANKS.index)
        recorder.unseat(seat)  # which ends the lost phone's streams
    _occupy(seat, account, role)
    Absence.objects.filter(seat=seat).update(account=account)
    logins.drop_idle_guests([before])


def _occupy(seat: Seat, account: Account, role: Seat.Role) -> None:
    seat.account, seat.left_by, seat.role, seat.name = account, None, role, account.name
    seat.save(update_fields=["account", "left_by", "role", "name"])


def promote(seat: Seat, role: Seat.Role) -> None:
    """Raise the seat to that role, unless it has a higher one."""
    if _RANKS.index(role) > _RANKS.index(Seat.Role(seat.role)):
        seat.role = role
        seat.save(update_fields=["role"])


def last_player(character: Character) -> Seat | None:
    """Return the seat that plays the character, or that is invited back to it, or else the last to begin playing it."""
    invited = invitation_codes.unused(character.game).filter(character=character).first()
    played = Seat.objects.filter(traces__character=character, traces__part=Trace.Part.PLAYED)
    return character.seat or (invited and invited.for_seat) or played.order_by("traces__id").last()


def set_player(recorder: Recorder, character: Character, seat: Seat | None) -> None:
    """Set who plays the character, without changing anyone's role."""
    if character.seat_id != (seat and seat.id):
        recorder.notify()
    character.seat = seat
    if seat:
        character.npc, character.hidden, character.group = False, False, None
        handover.begin_playing(recorder, character, seat)
    character.save(update_fields=["seat", "npc", "hidden", "group"])


@command(Character, masters=True)
def reassign(recorder: Recorder, character: Character, seat_id: str | None) -> Character:
    """Give a character to someone at the table, or to nobody. A player left with none stays as a spectator."""
    change_player(recorder, character, _seated(recorder.viewer.get(Seat, seat_id)) if seat_id else None)
    return character


def change_player(recorder: Recorder, character: Character, seat: Seat | None) -> None:
    """Change who plays a character, and keep its former player in the game."""
    before = character.seat
    if before == seat:
        return
    character.invitations.update(revoked=True)
    set_player(recorder, character, seat)
    if seat:
        promote(seat, Seat.Role.PLAYER)
    if before:
        make_spectator_if_idle(before)


@command(Seat, masters=True)
def set_master(recorder: Recorder, seat: Seat, master: bool) -> Seat:
    """Make someone a master, or make a master a player again: a spectator, if they have no character."""
    if master != (_seated(seat).role == Seat.Role.MASTER):
        if master:
            # They were made, and perhaps printed, as a way into a lesser seat.
            seat.invitations_back.filter(seat=None).update(revoked=True)
        _step_down(seat)
        seat.role = Seat.Role.MASTER if master else Seat.Role.PLAYER
        seat.save(update_fields=["role"])
        make_spectator_if_idle(seat)
        recorder.notify()
    return seat


@command(Seat)
def remove(recorder: Recorder, seat: Seat) -> Seat:
    """Leave a game, or as a master put someone out of it. What they wrote stays."""
    if seat != recorder.viewer.seat:
        recorder.viewer.must_be_master()
    vacate(recorder, _seated(seat))
    return seat


def vacate(recorder: Recorder, seat: Seat) -> None:
    """Take a person out of the game, freeing their characters and revoking their invitations."""
    _step_down(seat)
    seat.characters.update(seat=None)
    Invitation.objects.filter(Q(seat=seat) | Q(for_seat=seat)).update(revoked=True)
    seat.left_by_id = seat.account_id
    seat.save(update_fields=["left_by"])
    recorder.unseat(seat)


def other_masters(seat: Seat) -> QuerySet[Seat]:
    """Return the seats of the game's other masters."""
    return Seat.objects.filter(game=seat.game_id, role=Seat.Role.MASTER).exclude(account=None).exclude(pk=seat.pk)


def is_last_master(seat: Seat) -> bool:
    """Return whether the seat is the game's only master."""
    return seat.role == Seat.Role.MASTER and seat.account_id is not None and not other_masters(seat).exists()


def _step_down(seat: Seat) -> None:
    """Prepare for a seat to lose its role: refuse for the last master, and replace the codes that one knew."""
    if is_last_master(seat):
        raise bad_input(_("A game needs a master. Make someone else a master first, or delete the game."))
    if seat.role == Seat.Role.MASTER:
        # A master can read every code, and could come back by any of them.
        invitation_codes.replace_unused(seat.game)


def _seated(seat: Seat) -> Seat:
    if seat.account_id is None:
        raise NotFound(_("That person is no longer in this game."))
    return seat
