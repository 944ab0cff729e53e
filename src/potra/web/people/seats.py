"""Who sits at a game, their roles, and leaving it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.names import fold
from potra.table.core.errors import NotFound
from potra.table.models import Game, Seat
from potra.table.play import invitation_codes, invitations, seats
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import caller
from potra.web.common.paging import page_number

PAGE = 50


def people(request: Visit, id: str) -> HttpResponse:
    """List or search a game's seats."""
    viewer, _game = find(request, Game, id)
    search, played = request.GET.get("q", ""), seats.played_by(viewer)
    wanted = fold(search)
    invited = set(invitation_codes.unused(viewer.game).values_list("for_seat", flat=True)) if viewer.is_master else ()
    rows = [
        {"seat": each, "characters": played.get(each.id, []), "invited": each.id in invited}
        for each in seats.everyone(viewer)
        if wanted in fold(each.name)
    ]
    context = {
        "viewer": viewer,
        "search": search,
        "rows": Paginator(rows, PAGE).get_page(page_number(request)),
        "invitations": invitations.unused_for_game(viewer) if viewer.is_master else (),
        "last_master": seats.is_last_master(viewer.seat),
        "at_stake": invitations_at_stake(viewer.seat),
    }
    return render(request, "games/people.html", context)


def seat(request: Visit, id: str) -> HttpResponse:
    """Show one seat to a master."""
    viewer, found = find(request, Seat, id, masters=True)
    if found.erased:
        raise NotFound
    context = {
        "viewer": viewer,
        "seat": found,
        "characters": seats.played_by(viewer).get(id, []),
        "last_master": seats.is_last_master(found),
        "at_stake": invitations_at_stake(found),
        "back": reverse("people", args=[viewer.game.id]),
    }
    return render(request, "games/seat.html", context)


def invitations_at_stake(seat: Seat) -> int:
    """Count the invitations that would stop working if this person stopped being a master."""
    return invitation_codes.unused(seat.game).count() if seat.account_id and seat.role == Seat.Role.MASTER else 0


@contextmanager
def reporting_revoked_invitations(request: Visit, seat_id: str) -> Iterator[None]:
    """Tell the visitor if the block revokes invitations, by ending that seat's time as a master."""
    at_stake = invitations_at_stake(find(request, Seat, seat_id)[1])
    yield
    if at_stake and not Seat.objects.filter(pk=seat_id, role=Seat.Role.MASTER).exclude(account=None).exists():
        messages.success(request, _("The unused invitations no longer work. Send new ones, and reprint their cards."))


@require_POST
def set_master(request: Visit, id: str) -> HttpResponse:
    """Make a seat a master, or stop it being one."""
    with reporting_revoked_invitations(request, id):
        done = seats.set_master(caller(request), id, request.POST.get("master") == "yes")
    return redirect_after_form(request, reverse("people", args=[done.viewer.game.id]))


@require_POST
def remove(request: Visit, id: str) -> HttpResponse:
    """Remove someone from a game, or leave it."""
    with reporting_revoked_invitations(request, id):
        done = seats.remove(caller(request), id)
    return redirect_after_form(request, after_removing(done.viewer.seat, done.value))


def after_removing(own: Seat, removed: Seat) -> str:
    """Return where to go once a seat is removed: home, if it was one's own."""
    return reverse("home") if own == removed else reverse("people", args=[own.game_id])


urlpatterns = [
    path("games/<id>/people", people, name="people"),
    path("seats/<id>", seat, name="seat"),
    path("seats/<id>/role", set_master, name="set_master"),
    path("seats/<id>/remove", remove, name="remove_seat"),
]
