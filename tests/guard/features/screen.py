"""The tabs, the party beside a scene, and a game's cover."""

from tests.guard.games import BURIED, picture, typed, upload
from tests.guard.rights import MASTER, TABLE, form, get, post
from tests.support.tables import answered

API = {
    "both": [
        get("/games/{game}/cover", TABLE),
        post("/games/{game}/cover", MASTER, synopsis="Otra", drawing="space"),
        post("/games/{game}/cover/picture", MASTER, file="picture"),
        get("/scenes/{scene}/notes", MASTER),
        post("/scenes/{scene}/notes", MASTER, master_notes="Otras"),
    ]
}
PAGES = {
    "both": [
        get("/games/{game}/master", MASTER),
        form("/games/{game}/cover", MASTER, synopsis="Otra"),
        form("/scenes/{scene}/notes", MASTER, master_notes="Otras"),
        get("/scenes/{scene}/sheets/{hero}?trait=Sigilo", TABLE),
        get("/scenes/{scene}/sheets/{npc}", TABLE),
    ],
    "fanhunter": [get("/scenes/{scene}/sheets/{hero}?trait=Disparo", TABLE)],
    "gominolas": [
        get("/scenes/{scene}/sheets/{hero}?trait=DES", TABLE),
        form("/scenes/{scene}/ask/{hero}", MASTER, tapped="5", trait="DES"),
    ],
}


def play(g):
    g.do(g.master, "/games/{game}/cover", synopsis=typed("Llueve"), drawing="tunnel")
    answered(upload(g.master, f"/games/{g.game}/cover/picture", picture("navy")))
    g.do(g.master, "/scenes/{scene}/notes", master_notes=typed(BURIED))
