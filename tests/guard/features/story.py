"""A live game's story: its columns, packets, release, epilogues and lifted secrets."""

import csv
import io

from potra.formats.story import Readers, StoryColumn
from potra.web.gominolas.stories import key_of
from tests.guard.rights import MASTER, OWNERS, TABLE, form, get, post

API = {
    "gominolas": [
        get("/games/{game}/story", TABLE),
        get("/characters/{hero}/story", TABLE),
        post("/characters/{hero}/story", MASTER, header="Secreto", text="Otro"),
        post("/characters/{hero}/epilogue", OWNERS, text="Fin"),
        post("/games/{game}/story/columns", MASTER, header="Tramas", readers="player"),
        post("/games/{game}/story/columns/delete", MASTER, header="Tramas"),
        post("/games/{game}/story/release", MASTER, released=False),
        post("/games/{game}/story/lift", MASTER, confirm=True, shut_characters=["{hero}"]),
        post("/games/{game}/story/shut", MASTER),
    ]
}
PAGES = {
    "gominolas": [
        get("/characters/{hero}/packet.pdf", MASTER),
        get("/characters/{hero}/story", TABLE),
        get("/games/{game}/whos-who", TABLE),
        get("/games/{game}/story", MASTER),
        form("/characters/{hero}/story/new", MASTER, header="Miedos", text="Arañas"),
        form("/characters/{hero}/story/{plots}", MASTER, text="Otra"),
        form("/characters/{hero}/epilogue", OWNERS, text="Fin"),
        form("/games/{game}/story/{plots}", MASTER, readers="player"),
        form("/games/{game}/story/{plots}/delete", MASTER, confirm="on"),
        form("/games/{game}/story/lift", MASTER, confirm="on"),
        post("/games/{game}/story/release", MASTER, released="0"),
        post("/games/{game}/story/shut", MASTER),
    ]
}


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
    g.do(g.master, "/games/{game}/story/release", released=True, epilogues_asked=True)
    g.do(g.player, "/characters/{hero}/epilogue", text=typed(WHISPER))
    g.ids["plots"] = str(key_of(StoryColumn(Readers.MASTERS, "Tramas")))
