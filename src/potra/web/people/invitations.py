"""Inviting a player, and taking the seat."""

from collections.abc import Iterable

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.outputs import link_urls
from potra.table.accounts import server_address
from potra.table.core.viewer import Viewer, viewer_of
from potra.table.erase import commands
from potra.table.models import Account, Character, Invitation, Seat, Token
from potra.table.play import free_characters, invitations, seats
from potra.table.reads import timeline
from potra.web.common.auth import Visit, find, log_in, origin
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Line, Values, caller, serve
from potra.web.common.redirects import to_scene
from potra.web.common.sheet_ways import first_sheet_page


class CodeForm(Form):
    """An invitation's code, typed by hand."""

    button = _("Use the code")
    code = Line(_("Invitation code"), example="XXXX-XXXX-XXXX", attrs={"autocapitalize": "characters"})

    def __init__(self, request: Visit | None = None) -> None:
        super().__init__(reverse("code"), request)


class AcceptForm(Form):
    """The name of whoever accepts an invitation."""

    body = "people/accept_form.html"
    button = _("Take my seat")
    # The free characters that a group's invitation offers. The table checks the choice, so that a repeat passes.
    free: Iterable[Character] = ()
    character = forms.CharField(required=False)
    name = Line(
        _("Your name"),
        help_text=_("Yours, not your character's. No e-mail or password is needed."),
        attrs={"autocomplete": "nickname"},
    )


class ReassignForm(Form):
    """Who is to play a character."""

    button = _("Hand it over")
    seat = forms.ChoiceField(
        label=_("Who plays it"), required=False, help_text=_("A player left with no character stays as a spectator.")
    )

    def __init__(self, viewer: Viewer, character: Character, request: Visit | None = None) -> None:
        super().__init__(reverse("reassign", args=[character.id]), request, initial={"seat": character.seat_id})
        seated = [(each.id, each.name) for each in seats.everyone(viewer) if each.account_id]
        self.offer("seat", [("", _("Nobody")), *seated])


def invite(request: Visit, id: str) -> HttpResponse:
    """Show a character's invitation, or make one."""
    if request.method == "POST":
        if "same_person" in request.POST:
            made = invitations.invite(caller(request), id, same_person=True).value
        else:
            command = invitations.invite if "anew" in request.POST else invitations.keep_inviting
            made = command(caller(request), id).value
        return redirect_after_form(request, _page_of(made))
    viewer, character = find(request, Character, id, masters=True)
    player = seats.last_player(character)
    context: Values = {"viewer": viewer, "character": character, "player": player if player != viewer.seat else None}
    if invitation := invitations.unused_for_character(viewer, character):
        context |= _sharing_context(request, invitation)
    context |= {"reassign_form": ReassignForm(viewer, character), "named": commands.player_named_on(character)}
    return render(request, "characters/invite.html", context)


def _page_of(invitation: Invitation) -> str:
    if invitation.character_id:
        return reverse("invite", args=[invitation.character_id])
    return reverse("game_invitation", args=[invitation.id])


def _sharing_context(request: Visit, invitation: Invitation) -> Values:
    code = invitations.code_of(invitation)
    url = link_urls.invitation_url(code, origin(request))
    base = server_address.base(origin(request))
    return {"invitation": invitation, "code": code, "url": url, "reach": server_address.reach(url), "base": base}


def reassign(request: Visit, id: str) -> HttpResponse:
    """Hand a character to another seat, or to nobody."""
    viewer, character = find(request, Character, id, masters=True)

    def act(values: Values) -> str:
        seats.reassign(caller(request), id, values["seat"] or None)
        return reverse("character", args=[id])

    form = ReassignForm(viewer, character, request)
    return serve(request, form, act, viewer=viewer, title=character.name, back=reverse("invite", args=[id]))


@require_POST
def invite_to_game(request: Visit, id: str) -> HttpResponse:
    """Make an invitation that is for a role, not for a character."""
    made = invitations.invite_to_game(caller(request), id, request.POST.get("role", "")).value
    return redirect_after_form(request, _page_of(made))


@require_POST
def invite_back(request: Visit, id: str) -> HttpResponse:
    """Make an invitation that gives someone their seat back."""
    return redirect_after_form(request, _page_of(invitations.invite_back(caller(request), id).value))


def game_invitation(request: Visit, id: str) -> HttpResponse:
    """Show an invitation to share, or revoke it."""
    viewer, found = find(request, Invitation, id, masters=True)
    back = reverse("people", args=[viewer.game.id])
    if request.method == "POST":
        invitations.withdraw(caller(request), id)
        messages.success(request, _("Revoked. Its link and its code no longer work."))
        return redirect_after_form(request, _after_revoking(viewer, found.character_id))
    if found.character and found.character.blank and not (found.revoked or found.character.seat_id):
        return render(request, "games/revoke_empty_seat.html", {"viewer": viewer, "back": _page_of(found)})
    if found.revoked or found.character_id:
        return redirect_after_form(request, back)
    context = {"viewer": viewer, "back": back, "free": free_characters.free_characters(viewer.game)}
    return render(request, "games/share_invitation.html", context | _sharing_context(request, found))


@require_POST
def revoke(request: Visit, id: str) -> HttpResponse:
    """Take a character away from its player, and revoke its invitation."""
    return redirect_after_form(request, _after_revoking(invitations.take_away(caller(request), id).viewer, id))


def _after_revoking(viewer: Viewer, character_id: str | None) -> str:
    """Return the address of the character's page, unless it was an empty seat and has gone."""
    if viewer.characters().filter(pk=character_id, retired=False).exists():
        return reverse("invite", args=[character_id])
    return reverse("people", args=[viewer.game.id])


def by_code(request: Visit) -> HttpResponse:
    """Take a typed code to its invitation."""

    def act(values: Values) -> str:
        return reverse("invitation", args=[invitations.code_of(invitations.invitation_from(values["code"]))])

    return serve(request, CodeForm(request), act, title=_("Join a game"), back=reverse("home"))


def invitation(request: Visit, code: str) -> HttpResponse:
    """Show an invitation, and accept it."""
    found = invitations.invitation_from(code)
    joining = invitations.joining_as(request.token, found.game)
    theirs = joining and found.seat and found.seat.account_id == joining.account_id
    own = joining and Seat.objects.filter(account=joining.account, game=found.game, role=Seat.Role.MASTER).exists()
    in_group = joining and found.uses_left is not None and not own and invitations.plays_in(joining.account, found.game)
    if joining and (theirs or in_group):
        # People keep the link, and use it as their way back in.
        return redirect_after_form(request, _landing_page(joining.account, found.game_id))
    if (found.seat or found.uses_left == 0) and request.method != "POST":
        return render(request, "games/used_invitation.html", status=409)
    form = AcceptForm(request.path, request, initial={"name": found.for_seat and found.for_seat.name})
    if joining:
        del form.fields["name"]
    if found.uses_left:
        form.free = free_characters.free_characters(found.game)

    def act(values: Values) -> str:
        key = request.POST.get("key")
        token = invitations.accept(
            code,
            values.get("name", ""),
            Token.Purpose.BROWSER,
            by=joining,
            key=key,
            character=values["character"] or None,
        )
        log_in(request, token)
        if token.account.has_personal_link and not token.account.link_saved:
            messages.success(request, _("Welcome! Save your personal link, which is at the top of the page."))
        return _landing_page(token.account, found.game_id)

    return serve(request, form, act, "games/invitation.html", invitation=found, joining=joining, own_game=own)


def _landing_page(account: Account, game_id: str) -> str:
    """Return where a player starts: the sheet that they must bring, where they are awaited, or their card."""
    viewer = viewer_of(account, game_id)
    if empty := viewer.seat.characters.filter(blank=True, retired=False, first_sheet__isnull=True).first():
        return first_sheet_page(viewer.game.system, empty.id)
    waiting = timeline.pending(viewer)
    scene = next((each["scene"] for each in waiting if timeline.owed(each) and each["scene"]), None)
    return to_scene(scene) if scene else reverse("play", args=[game_id])


urlpatterns = [
    path("characters/<id>/invite", invite, name="invite"),
    path("characters/<id>/revoke", revoke, name="revoke"),
    path("characters/<id>/reassign", reassign, name="reassign"),
    path("games/<id>/invite", invite_to_game, name="invite_to_game"),
    path("seats/<id>/invite", invite_back, name="invite_back"),
    path("invitations/<id>", game_invitation, name="game_invitation"),
    path("i/", by_code, name="code"),
    path("i/<code>", invitation, name="invitation"),
]
