"""Who sits at a game; leaving it; and erasing a person or a game."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.names import fold
from potra.table.accounts import hosting
from potra.table.core.errors import NotFound
from potra.table.erase import commands, preview
from potra.table.models import Game, Seat
from potra.table.play import invitation_codes, invitations, seats
from potra.web.common.auth import Visit, account_of, find
from potra.web.common.errors import go
from potra.web.common.forms import Form, Line, Values, caller, serve
from potra.web.common.paging import page_number

PAGE = 50


class ConfirmForm(Form):
    body = "games/confirm_form.html"
    button = _("Erase for good")
    confirm = Line("")

    def __init__(self, request: Visit, name: str) -> None:
        super().__init__(request.path, request)
        self.fields["confirm"].label = _("To confirm, type “%(name)s”") % {"name": name}


def people(request: Visit, id: str) -> HttpResponse:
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
        "invitations": invitations.open_to_game(viewer) if viewer.is_master else (),
        "last_master": seats.is_last_master(viewer.seat),
        "at_stake": _invitations_at_stake(viewer.seat),
    }
    return render(request, "games/people.html", context)


def seat(request: Visit, id: str) -> HttpResponse:
    viewer, found = find(request, Seat, id, masters=True)
    if found.erased:
        raise NotFound
    context = {
        "viewer": viewer,
        "seat": found,
        "characters": seats.played_by(viewer).get(id, []),
        "last_master": seats.is_last_master(found),
        "at_stake": _invitations_at_stake(found),
        "back": reverse("people", args=[viewer.game.id]),
    }
    return render(request, "games/seat.html", context)


def _invitations_at_stake(seat: Seat) -> int:
    """How many invitations would stop working if this person stopped being a master."""
    return invitation_codes.unused(seat.game).count() if seat.account_id and seat.role == Seat.Role.MASTER else 0


@contextmanager
def _reporting_revoked_invitations(request: Visit, seat_id: str) -> Iterator[None]:
    at_stake = _invitations_at_stake(find(request, Seat, seat_id)[1])
    yield
    if at_stake and not Seat.objects.filter(pk=seat_id, role=Seat.Role.MASTER).exclude(account=None).exists():
        messages.success(request, _("The unused invitations no longer work. Send new ones, and reprint their cards."))


@require_POST
def set_master(request: Visit, id: str) -> HttpResponse:
    with _reporting_revoked_invitations(request, id):
        done = seats.set_master(caller(request), id, request.POST.get("master") == "yes")
    return go(request, reverse("people", args=[done.viewer.game.id]))


@require_POST
def remove(request: Visit, id: str) -> HttpResponse:
    with _reporting_revoked_invitations(request, id):
        done = seats.remove(caller(request), id)
    return go(request, _after_removing(done.viewer.seat, done.value))


def _after_removing(own: Seat, removed: Seat) -> str:
    return reverse("home") if own == removed else reverse("people", args=[own.game_id])


def erase_seat(request: Visit, id: str) -> HttpResponse:
    viewer, found = find(request, Seat, id, masters=True)
    if found.erased:
        return go(request, reverse("people", args=[viewer.game.id]))

    def act(values: Values) -> str:
        with _reporting_revoked_invitations(request, id):
            commands.erase_seat(caller(request), id, values["confirm"])
        messages.success(request, _("Erased for good."))
        return _after_removing(viewer.seat, found)

    form, back = ConfirmForm(request, found.name), reverse("seat", args=[id])
    if _invitations_at_stake(found):
        form.fields["confirm"].help_text = _("Unused invitations, and their codes on printed cards, will stop working.")
    context = {"viewer": viewer, "name": found.name, "previews": [preview.of_seat(viewer, found)]}
    return serve(request, form, act, "games/erase_person.html", back=back, **context)


@require_POST
def forget_player(request: Visit, id: str) -> HttpResponse:
    commands.forget_player(caller(request), id)
    messages.success(request, _("Erased for good."))
    return go(request, reverse("invite", args=[id]))


def erase_account(request: Visit, id: str | None = None) -> HttpResponse:
    me = account_of(request)
    account = hosting.account(me, id) if id else me
    form, alone = ConfirmForm(request, account.name), commands.run_alone(account)
    if alone:
        form.fields["delete_games"] = forms.BooleanField(label=_("Delete those games too"), required=False)
    if hosting.is_only_host(account):
        form.fields["leave_no_host"] = forms.BooleanField(
            label=_("Leave this server with no host"),
            required=False,
            help_text=_(
                "You are its only host. Nobody will be able to invite masters or help with lost passwords until "
                "Potra is restarted, and someone opens the link that it prints in the terminal."
            ),
        )

    def act(values: Values) -> str:
        hosting.must_agree_to_leave_no_host(account, values.get("leave_no_host", False))
        commands.erase_account(me, account.id, values["confirm"], delete_games=values.get("delete_games", False))
        messages.success(request, _("Erased for good."))
        if account != me:
            return reverse("host")
        request.token = None
        return reverse("sign_in")

    back = reverse("hosted_account", args=[id]) if id else reverse("account")
    context = {"account": account, "name": account.name, "previews": preview.of_account(me, account.id)}
    return serve(request, form, act, "games/erase_person.html", alone=alone, back=back, **context)


def delete_game(request: Visit, id: str) -> HttpResponse:
    viewer, game = find(request, Game, id, masters=True)

    def act(values: Values) -> str:
        commands.delete_game(account_of(request), id, values["confirm"])
        messages.success(request, _("The game has been deleted."))
        return reverse("home")

    form = ConfirmForm(request, game.name)
    form.button = _("Delete the game")
    return serve(request, form, act, "games/delete.html", viewer=viewer)


urlpatterns = [
    path("games/<id>/people", people, name="people"),
    path("games/<id>/delete", delete_game, name="delete_game"),
    path("seats/<id>", seat, name="seat"),
    path("seats/<id>/role", set_master, name="set_master"),
    path("seats/<id>/remove", remove, name="remove_seat"),
    path("seats/<id>/erase", erase_seat, name="erase_seat"),
    path("characters/<id>/erase-player", forget_player, name="forget_player"),
    path("account/erase", erase_account, name="erase_account"),
    path("host/accounts/<id>/erase", erase_account, name="erase_hosted_account"),
]
