"""Who sits at a game, as what, and playing whom."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra.names import alphabetical
from potra.table.access import Viewer
from potra.table.characters import leave_trace, watch_if_idle
from potra.table.models import Character, Invitation, Seat
from potra.table.models.games import Trace
from potra.table.pen import Pen
from potra.table.problems import NotFound, bad_input
from potra.table.writing import command


def everyone(viewer: Viewer) -> list[Seat]:
    """Masters, players, spectators, and for a master those who have left and are not erased."""
    found = viewer.game.seats.filter(erased=False)
    if not viewer.is_master:
        found = found.exclude(account=None)
    order = Seat.Role.values
    return sorted(found, key=lambda each: (not each.account_id, order.index(each.role), alphabetical(each.name)))


def played_by(viewer: Viewer) -> dict[str, list[dict[str, str]]]:
    """The id and name of each seat's characters."""
    found: dict[str, list[dict[str, str]]] = {}
    for seat, key, name in viewer.characters().exclude(seat=None).order_by("created").values_list("seat", "id", "name"):
        found.setdefault(seat, []).append({"id": key, "name": name})
    return found


def role_named(role: str) -> Seat.Role:
    if role not in Seat.Role.values:
        raise bad_input(_("The role must be one of: %(roles)s.") % {"roles": ", ".join(Seat.Role.values)})
    return Seat.Role(role)


def put(pen: Pen, character: Character, seat: Seat | None) -> None:
    if character.seat_id != (seat and seat.id):
        pen.touch()
    character.seat = seat
    if seat:
        character.npc = character.hidden = False
        leave_trace(seat, character, Trace.Part.PLAYED)
    character.save(update_fields=["seat", "npc", "hidden"])


@command(Character, masters=True)
def reassign(pen: Pen, character: Character, seat_id: str | None) -> Character:
    """Give a character to someone at the table, or to nobody. A player left with none stays as a spectator."""
    before, seat = character.seat, _seated(pen.viewer.get(Seat, seat_id)) if seat_id else None
    if before == seat:
        return character
    character.invitations.update(revoked=True)
    put(pen, character, seat)
    if seat and seat.role == Seat.Role.SPECTATOR:
        seat.role = Seat.Role.PLAYER
        seat.save(update_fields=["role"])
    if before:
        watch_if_idle(before)
    return character


@command(Seat, masters=True)
def set_master(pen: Pen, seat: Seat, master: bool) -> Seat:
    """Make someone a master, or make a master a player again: a spectator, if they have no character."""
    if master != (_seated(seat).role == Seat.Role.MASTER):
        _step_down(seat)
        seat.role = Seat.Role.MASTER if master else Seat.Role.PLAYER
        seat.save(update_fields=["role"])
        watch_if_idle(seat)
        pen.touch()
    return seat


@command(Seat)
def remove(pen: Pen, seat: Seat) -> Seat:
    """Leave a game, or as a master put someone out of it. What they wrote stays."""
    if seat != pen.viewer.seat:
        pen.viewer.must_be_master()
    vacate(pen, _seated(seat))
    return seat


def vacate(pen: Pen, seat: Seat) -> None:
    _step_down(seat)
    seat.characters.update(seat=None)
    Invitation.objects.filter(seat=seat).update(revoked=True)
    seat.left_by_id = seat.account_id
    seat.save(update_fields=["left_by"])
    pen.unseat(seat)


def other_masters(seat: Seat) -> QuerySet[Seat]:
    return Seat.objects.filter(game=seat.game_id, role=Seat.Role.MASTER).exclude(account=None).exclude(pk=seat.pk)


def is_last_master(seat: Seat) -> bool:
    return seat.role == Seat.Role.MASTER and seat.account_id is not None and not other_masters(seat).exists()


def _step_down(seat: Seat) -> None:
    if is_last_master(seat):
        raise bad_input(_("A game needs a master. Make someone else a master first, or delete the game."))
    if seat.role == Seat.Role.MASTER:
        # They have seen those links, and could come back by one.
        Invitation.objects.filter(game=seat.game_id, role=Seat.Role.MASTER, seat=None).update(revoked=True)


def _seated(seat: Seat) -> Seat:
    if seat.account_id is None:
        raise NotFound(_("That person is no longer in this game."))
    return seat
