"""Taking a game to another server."""

import shutil
from tempfile import TemporaryFile
from typing import Any

from ninja import Router

from potra.api.common.calls import Call, Named, caller, find
from potra.outputs import archive_file
from potra.table.archive import importing
from potra.table.models import Game

router = Router(tags=["games"])

_ZIP = {"content": {"application/zip": {"schema": {"type": "string", "format": "binary"}}}}


@router.get("/games/{id}/archive", openapi_extra={"responses": {200: _ZIP}})
def export_game(request: Call, id: str) -> Any:
    """For masters: the whole game, secrets included, as one file."""
    return archive_file.download(find(request, Game, id)[0])


@router.post("/archives", response=Named, openapi_extra={"requestBody": _ZIP})
def import_game(request: Call, same_person: bool = False, new_players: bool = False) -> Any:
    """The body is a game's archive. It becomes a new game of yours, with new invitations.

    You take the seat of the master who has your name, or with `same_person` of whoever exported it, or else a new one.
    The invitations give the players their own seats back, unless they are for `new_players`.
    """
    with TemporaryFile() as archive:
        shutil.copyfileobj(request, archive)
        game = importing.import_game(caller(request), archive, same_person=same_person, new_players=new_players).value
    return {"id": game.id, "name": game.name}
