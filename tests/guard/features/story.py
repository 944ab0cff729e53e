"""A live game's story: its columns, packets, release, epilogues and lifted secrets."""

import csv
import io

from tests.guard.rights import MASTER, get

PAGES = {"gominolas": [get("/characters/{hero}/packet.pdf", MASTER)]}


def play(g):
    from tests.guard.games import BURIED, WHISPER, typed

    if g.system != "gominolas":
        return
    cells = io.StringIO()
    csv.writer(cells).writerows(
        [
            ["Personaje", "Descripción", f"{typed(WHISPER)} [historia: jugador]", "Tramas"],
            [typed("Begoña"), typed("Alta"), typed(WHISPER), typed(BURIED)],
            [typed(BURIED), typed(BURIED), typed(BURIED), ""],
        ]
    )
    g.do(g.master, "/games/{game}/roster", cells=cells.getvalue())
