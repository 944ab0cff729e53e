"""Fill a database with games for load.py, and print their ids and tokens. Arguments: the data folder, and how many."""

import json
import sys
from pathlib import Path

from potra.server.data import open_table, start_django

ENTRIES = 500
PLAYERS = 5
SHEET = "Nombre: {}\nReflejos 3\nSigilo 2\nPotra {}"
STORY = "Llueve sobre los tejados de la ciudad, y alguien corre.\n\n**—¿Quién anda ahí?** —La puerta *cruje*. " * 3


def lay_game(number: int) -> dict[str, object]:
    from potra.formats import read_fanhunter_sheet
    from potra.table.accounts import logins
    from potra.table.core.command import Caller
    from potra.table.fanhunter import checks
    from potra.table.models import Token
    from potra.table.play import characters, games, invitations, posts, scenes
    from tests.support.long_scenes import ROUND, repeat

    def secret(account, purpose):
        return logins.secret_of(logins.issue_token(account, purpose))

    master = Caller(logins.master_named(f"master {number}"))
    game = games.create_game(master, f"Partida {number}", "fanhunter").value.id
    scene = scenes.create_scene(master, game, "Los tejados").value.id
    cast, players = [], []
    for index in range(PLAYERS):
        sheet = read_fanhunter_sheet(SHEET.format(f"Narizón {index}", 100_000)).sheet
        cast.append(characters.add_character(master, game, sheet).value.id)
        code = invitations.code_of(invitations.invite(master, cast[-1]).value)
        players.append(Caller(invitations.accept(code, f"Jugador {index}", Token.Purpose.API).account))
    # Ten entries, of which two are secret: one for the reader, and one not.
    posts.post(master, scene, STORY)
    for player in players:
        posts.post(player, scene, STORY)
    posts.post(master, scene, STORY, recipients=cast[:1])
    posts.post(master, scene, STORY, recipients=cast[1:2])
    checks.roll_check(players[0], checks.ask_check(master, scene, cast[0], "Reflejos", 12).value.id, 0)
    repeat(scene, ENTRIES // ROUND - 1)
    return {
        "game": game,
        "scene": scene,
        "hero": cast[0],
        "master": secret(master.account, Token.Purpose.API),
        "player": secret(players[0].account, Token.Purpose.API),
        "browsers": [secret(each.account, Token.Purpose.BROWSER) for each in players],
    }


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent.parent))
    start_django(Path(sys.argv[1]))
    open_table()
    print(json.dumps([lay_game(number) for number in range(int(sys.argv[2]))]))
