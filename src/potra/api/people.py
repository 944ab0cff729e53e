"""Who sits at a game, one's own account, the host's tasks, and erasing for good."""

from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from potra.api.characters import Id
from potra.api.common.calls import NOTHING, Body, Call, Named, Nothing, caller, find, origin
from potra.outputs import link_urls
from potra.table.accounts import hosting, personal_links
from potra.table.erase import commands
from potra.table.models import Game
from potra.table.play import free_characters, invitations, seats

router = Router(tags=["people"])


class SeatOut(Named):
    role: str
    yours: bool
    left: bool = Field(description="No longer in the game. Only masters are told of these.")
    characters: list[Named]


class Seats(BaseModel):
    seats: list[SeatOut]


class MasterIn(Body):
    master: bool


class PlayerIn(Body):
    seat: str | None = Field(description="Null is nobody.")


class FreeOut(Named):
    description: str


class FreeCharacters(BaseModel):
    characters: list[FreeOut]


class TakingIn(Body):
    character: str = Field(description="A free character.")


class ConfirmIn(Body):
    confirm: str = Field(description="The name of what is to be erased.")


class EraseAccountIn(ConfirmIn):
    delete_games: bool = Field(False, description="Needed if it is any game's only master: those games go with it.")
    leave_no_host: bool = Field(False, description="Needed if it is the server's only host.")


class AccountOut(Named):
    login: str | None
    is_host: bool
    can_create_games: bool


class Accounts(BaseModel):
    accounts: list[AccountOut]


class RightsIn(Body):
    can_create_games: bool


class LinkOut(BaseModel):
    url: str


class PersonalLinkOut(BaseModel):
    url: str | None = Field(description="Null for an account that has a login name.")


class ReplaceLinkIn(Body):
    sign_out_others: bool = Field(False, description="Also end every browser's login, and every other API token.")


ONLY_THE_LINK = ReplaceLinkIn(sign_out_others=False)


@router.get("/games/{id}/seats", response=Seats)
def list_seats(request: Call, id: str) -> Any:
    viewer, _game = find(request, Game, id)
    played = seats.played_by(viewer)
    return {
        "seats": [
            {
                "id": seat.id,
                "name": seat.name,
                "role": seat.role,
                "yours": seat == viewer.seat,
                "left": seat.account_id is None,
                "characters": played.get(seat.id, []),
            }
            for seat in seats.everyone(viewer)
        ]
    }


@router.post("/seats/{id}/role", response=Id)
def set_master(request: Call, id: str, body: MasterIn) -> Any:
    """Make someone a master, or no longer one. A game never loses its last.

    When anyone stops being a master, every unused invitation is revoked, and the characters' get new codes.
    """
    return seats.set_master(caller(request), id, body.master).value


@router.post("/seats/{id}/remove", response=Id)
def remove_seat(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """Leave the game, or as a master put someone out of it. What they wrote stays."""
    return seats.remove(caller(request), id).value


@router.post("/characters/{id}/player", response=Id)
def reassign_character(request: Call, id: str, body: PlayerIn) -> Any:
    """Give a character to someone at the table, or take it away. A player left with none stays as a spectator."""
    return seats.reassign(caller(request), id, body.seat).value


def _free_in(game: Game) -> list[Any]:
    return list(free_characters.free_characters(game).values("id", "name", "description"))


@router.get("/games/{id}/free-characters", response=FreeCharacters)
def list_free(request: Call, id: str) -> Any:
    """The player characters that nobody has played, and that have no invitation of their own."""
    return {"characters": _free_in(find(request, Game, id)[1])}


@router.get("/invites/{code}/characters", response=FreeCharacters, auth=None)
def list_invitation_characters(request: HttpRequest, code: str) -> Any:
    """Those that a group's invitation offers. It needs no token. Any other invitation offers none."""
    invitation = invitations.invitation_from(code)
    return {"characters": _free_in(invitation.game) if invitation.uses_left else []}


@router.post("/games/{id}/free-characters/take", response=Id)
def take_free(request: Call, id: str, body: TakingIn) -> Any:
    """Take a free character in place of your empty seat."""
    return free_characters.take_instead(caller(request), id, body.character).value


@router.post("/seats/{id}/erase", response=Id)
def erase_seat(request: Call, id: str, body: ConfirmIn) -> Any:
    """A master erases a person's name, words and pictures from this game, for good. The numbers stay."""
    return commands.erase_seat(caller(request), id, body.confirm).value


@router.post("/characters/{id}/erase-player", response=Id)
def erase_player(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """Erase the player's name that came with a sheet or a roster."""
    return commands.forget_player(caller(request), id).value


@router.post("/games/{id}/delete", response=Id)
def delete_game(request: Call, id: str, body: ConfirmIn) -> Any:
    """Delete everything in the game, and the guests that it leaves with nothing. A repeat finds nothing: 404."""
    commands.delete_game(request.auth.account, id, body.confirm)
    return {"id": id}


@router.get("/account", response=AccountOut)
def get_account(request: Call) -> Any:
    return vars(request.auth.account)


@router.get("/account/link", response=PersonalLinkOut)
def get_personal_link(request: Call) -> Any:
    """A guest's personal link, which signs them in from any browser."""
    return {"url": link_urls.personal_url(request.auth.account, origin(request))}


@router.post("/account/link", response=PersonalLinkOut)
def replace_own_personal_link(request: Call, body: ReplaceLinkIn = ONLY_THE_LINK) -> Any:
    """End your personal link. Every call makes a new one."""
    personal_links.replace_own(request.auth, sign_out_others=body.sign_out_others)
    return get_personal_link(request)


@router.post("/seats/{id}/replace-link", response=Id)
def replace_seats_personal_link(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """A master ends a guest's personal link. Only the guest is shown the new one."""
    return personal_links.replace_link(caller(request), id).value


@router.post("/accounts/{id}/erase", response=Id)
def erase_account(request: Call, id: str, body: EraseAccountIn) -> Any:
    """Erase a person from every game and delete their account: one's own, or as the host anyone's."""
    if id == request.auth.account_id:
        hosting.must_agree_to_leave_no_host(request.auth.account, body.leave_no_host)
    commands.erase_account(request.auth.account, id, body.confirm, delete_games=body.delete_games)
    return {"id": id}


@router.get("/accounts", response=Accounts)
def list_accounts(request: Call) -> Any:
    """For the host."""
    return {"accounts": [vars(each) for each in hosting.everyone(request.auth.account)]}


@router.post("/accounts/invites", response=LinkOut)
def invite_master(request: Call, body: Nothing = NOTHING) -> Any:
    """For the host: a one-time link that makes an account able to create games. Every call makes a new one."""
    return {"url": link_urls.link_url(hosting.invite_master(request.auth.account), origin(request))}


@router.post("/accounts/{id}/recovery", response=LinkOut)
def recovery_link(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """For the host: a one-time link for a lost password or phone. Every call makes a new one.

    It ends the account's logins, API tokens and other links at once.
    """
    return {"url": link_urls.link_url(hosting.recovery_link(request.auth, id), origin(request))}


@router.post("/accounts/{id}/rights", response=Id)
def set_rights(request: Call, id: str, body: RightsIn) -> Any:
    """For the host."""
    return hosting.allow_games(request.auth.account, id, body.can_create_games)
