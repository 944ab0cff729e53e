"""Erasing a person, an account or a game, for good."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.table.accounts import hosting
from potra.table.erase import commands, preview
from potra.table.models import Game, Seat
from potra.web.common.auth import Visit, account_of, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Line, Values, caller, serve
from potra.web.people.seats import after_removing, invitations_at_stake, reporting_revoked_invitations


class ConfirmForm(Form):
    """Asks for a name to be typed before something is erased."""

    body = "games/confirm_form.html"
    button = _("Erase for good")
    confirm = Line("")

    def __init__(self, request: Visit, name: str) -> None:
        super().__init__(request.path, request)
        self.fields["confirm"].label = _("To confirm, type “%(name)s”") % {"name": name}


def erase_seat(request: Visit, id: str) -> HttpResponse:
    """Erase a person from one game."""
    viewer, found = find(request, Seat, id, masters=True)
    if found.erased:
        return redirect_after_form(request, reverse("people", args=[viewer.game.id]))

    def act(values: Values) -> str:
        with reporting_revoked_invitations(request, id):
            commands.erase_seat(caller(request), id, values["confirm"])
        messages.success(request, _("Erased for good."))
        return after_removing(viewer.seat, found)

    form, back = ConfirmForm(request, found.name), reverse("seat", args=[id])
    if invitations_at_stake(found):
        form.fields["confirm"].help_text = _("Unused invitations, and their codes on printed cards, will stop working.")
    context = {"viewer": viewer, "name": found.name, "previews": [preview.of_seat(viewer, found)]}
    return serve(request, form, act, "games/erase_person.html", back=back, **context)


@require_POST
def forget_player(request: Visit, id: str) -> HttpResponse:
    """Erase the player's name from a character's sheet."""
    commands.forget_player(caller(request), id)
    messages.success(request, _("Erased for good."))
    return redirect_after_form(request, reverse("invite", args=[id]))


def erase_account(request: Visit, id: str | None = None) -> HttpResponse:
    """Erase one's own account, or as the host someone else's."""
    me = account_of(request)
    account = hosting.account(me, id) if id else me
    form, alone = ConfirmForm(request, account.name), commands.games_with_no_other_master(account)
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
    """Delete a game."""
    viewer, game = find(request, Game, id, masters=True)

    def act(values: Values) -> str:
        commands.delete_game(account_of(request), id, values["confirm"])
        messages.success(request, _("The game has been deleted."))
        return reverse("home")

    form = ConfirmForm(request, game.name)
    form.button = _("Delete the game")
    return serve(request, form, act, "games/delete.html", viewer=viewer)


urlpatterns = [
    path("games/<id>/delete", delete_game, name="delete_game"),
    path("seats/<id>/erase", erase_seat, name="erase_seat"),
    path("characters/<id>/erase-player", forget_player, name="forget_player"),
    path("account/erase", erase_account, name="erase_account"),
    path("host/accounts/<id>/erase", erase_account, name="erase_hosted_account"),
]
