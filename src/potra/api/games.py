"""Games, and the invitations that lead into them."""

from typing import Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from potra.api.characters import CharacterOut, Id, character_out
from potra.api.common.calls import NOTHING, Bearer, Body, Call, EntryOut, Named, Nothing, caller, find, key_of, origin
from potra.api.common.view_as import ViewAs, find_as
from potra.outputs import link_urls
from potra.table.accounts import logins, telegram_bot
from potra.table.core.errors import bad_input
from potra.table.models import Character, Game, Invitation, Token
from potra.table.play import games, invitations
from potra.table.reads import profiles, timeline
from potra.table.systems.registry import SystemKey

router = Router(tags=["games"])


class GameIn(Body):
    name: str
    system: SystemKey


class GameOut(Named):
    system: str
    role: str


class SceneOut(BaseModel):
    id: str
    title: str


class GameInFull(GameOut):
    scenes: list[SceneOut]
    characters: list[CharacterOut]
    pending: list[EntryOut]


class Games(BaseModel):
    games: list[GameOut]


class InvitationOut(BaseModel):
    id: str
    role: str
    character: str | None
    for_seat: str | None = Field(description="The seat that it gives back. Null if it is for someone new.")
    uses_left: int | None = Field(description="How many more people may accept a group's. Null for any other.")
    code: str
    url: str
    telegram_url: str | None = Field(description="Pressing Start there takes the seat. Null with no bot.")


class Invitations(BaseModel):
    invites: list[InvitationOut]


class InviteIn(Body):
    same_person: bool = Field(
        False,
        description="For whoever plays the character, or last did, after a lost phone or an import. They get their "
        "own seat back, with all that they wrote.",
    )


SOMEONE_NEW = InviteIn(same_person=False)


class RoleIn(Body):
    role: Literal["master", "player", "spectator"]
    uses: int | None = Field(None, description="With `player`: one invitation for that many people.")


class AcceptIn(Body):
    name: str
    character: str | None = Field(None, description="With a group's invitation: a free one. Without it, an empty seat.")


class Accepted(BaseModel):
    token: str
    game: str
    character: str | None
    personal_url: str | None = Field(description="For a guest to keep: it signs them in from any browser.")


def _game(game: Game, role: str) -> dict[str, Any]:
    return {"id": game.id, "name": game.name, "system": game.system, "role": role}


def _invitation(request: HttpRequest, invitation: Invitation) -> dict[str, Any]:
    code = invitations.code_of(invitation)
    return {
        "id": invitation.id,
        "role": invitation.role,
        "character": invitation.character_id,
        "for_seat": invitation.for_seat_id,
        "uses_left": invitation.uses_left,
        "code": code,
        "url": link_urls.invitation_url(code, origin(request)),
        "telegram_url": telegram_bot.link("start", code),
    }


@router.get("/games", response=Games)
def list_games(request: Call) -> Any:
    return {"games": [_game(seat.game, seat.role) for seat in games.seats_of(request.auth.account)]}


@router.post("/games", response=GameOut)
def create_game(request: Call, body: GameIn) -> Any:
    done = games.create_game(caller(request), body.name, body.system)
    return _game(done.value, done.viewer.seat.role)


@router.get("/games/{id}", response=GameInFull)
def get_game(request: Call, id: str, view_as: ViewAs = None) -> Any:
    viewer, game = find_as(request, Game, id, view_as)
    return {
        **_game(game, viewer.seat.role),
        "scenes": list(viewer.scenes().values("id", "title")),
        "characters": [character_out(viewer, each) for each in profiles.profiles(viewer)],
        "pending": timeline.pending(viewer),
    }


@router.post("/characters/{id}/invites", response=InvitationOut)
def invite(request: Call, id: str, body: InviteIn = SOMEONE_NEW) -> Any:
    """Replaces any unused invitation. Accepting it takes the character from whoever plays it now."""
    chosen = body.model_dump(exclude_defaults=True)
    return _invitation(request, invitations.invite(caller(request), id, **chosen).value)


@router.get("/characters/{id}/invites", response=Invitations)
def list_character_invitations(request: Call, id: str) -> Any:
    """The character's unused invitation, if it has one."""
    found = invitations.unused_for_character(*find(request, Character, id))
    return {"invites": [_invitation(request, found)] if found else []}


@router.post("/seats/{id}/invites", response=InvitationOut)
def invite_back(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """Invite a person to their own seat again, in the same role. Accepting it shuts their old login out of the game."""
    return _invitation(request, invitations.invite_back(caller(request), id).value)


@router.post("/games/{id}/invites", response=InvitationOut)
def invite_to_game(request: Call, id: str, body: RoleIn) -> Any:
    """Invite a master or a spectator. For a `player` it makes an empty seat, to which they bring their own sheet."""
    if body.uses is not None and body.role != "player":
        raise bad_input(_("Only an invitation for players can have several uses."))
    if body.uses is not None:
        return _invitation(request, invitations.invite_group(caller(request), id, body.uses).value)
    return _invitation(request, invitations.invite_to_game(caller(request), id, body.role).value)


@router.get("/games/{id}/invites", response=Invitations)
def list_invitations(request: Call, id: str) -> Any:
    """The unused invitations that are not for a character."""
    viewer, _found = find(request, Game, id)
    return {"invites": [_invitation(request, each) for each in invitations.unused_for_game(viewer)]}


@router.post("/invites/{id}/revoke", response=Id)
def revoke_invitation(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """Void an unused invitation, by its id. An empty seat that nobody took goes with it."""
    return invitations.withdraw(caller(request), id).value


@router.post("/characters/{id}/revoke", response=Named)
def revoke_seat(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """Void the character's invitations, and its player's seat: one left with no character leaves the game.

    To take the character away and keep them as a spectator, use `/characters/{id}/player`.
    """
    character = invitations.revoke(caller(request), id).value
    return {"id": character.id, "name": character.name}


@router.post("/invites/{code}/accept", response=Accepted, auth=None)
def accept_invitation(request: HttpRequest, code: str, body: AcceptIn) -> Any:
    """Works once, or as often as a group's allows, and needs no token. With one, the seat is added to that account."""
    token = invitations.accept(
        code, body.name, Token.Purpose.API, by=Bearer()(request), key=key_of(request), character=body.character
    )
    invitation = invitations.invitation_from(code)
    own = Character.objects.filter(game=invitation.game_id, seat__account=token.account, retired=False)
    return {
        "token": logins.secret_of(token),
        "game": invitation.game_id,
        "character": invitation.character_id
        if invitation.uses_left is None
        else own.values_list("id", flat=True).first(),
        "personal_url": link_urls.personal_url(token.account, origin(request)),
    }
