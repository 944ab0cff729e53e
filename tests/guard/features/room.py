"""Items, arrivals, the masters' log and announcements."""

from datetime import date, timedelta

from tests.guard.games import BURIED, WHISPER, typed
from tests.guard.rights import MASTER, OWNERS, TABLE, form, get, post

API = {
    "gominolas": [
        get("/games/{game}/items", TABLE),
        post("/games/{game}/items", MASTER, name="Llave", holder="{hero}"),
        post("/games/{game}/items/{item}/delete", MASTER),
        get("/items/{item}", OWNERS),
        post("/items/{item}", MASTER, modifier=2),
        post("/items/{item}/handover", OWNERS, to="{npc}"),
        get("/games/{game}/room", MASTER),
        post("/characters/{hero}/arrival", MASTER, arrived=False),
        post("/games/{game}/arrivals/clear", MASTER),
        get("/games/{game}/log", MASTER),
        post("/games/{game}/log", MASTER, text="El apagón", at="23:00", time_zone="Atlantic/Canary"),
        post("/log/{reminder}", MASTER, text="Otra cosa"),
        post("/log/{reminder}/delete", MASTER),
        post("/log/{reminder}/done", MASTER),
        post("/log/{reminder}/postpone", MASTER, minutes=5),
        get("/games/{game}/announcements", TABLE),
        post("/games/{game}/announcements", MASTER, text="Ven", character="{hero}"),
        post("/announcements/{announcement}/seen", TABLE),
        post("/announcements/{announcement}/take-down", MASTER),
    ]
}
PAGES = {
    "gominolas": [
        form("/games/{game}/items", MASTER, name="Llave"),
        post("/games/{game}/items/{item}/delete", MASTER),
        get("/items/{item}", OWNERS),
        post("/items/{item}/handover", OWNERS, to="{npc}"),
        form("/items/{item}/edit", MASTER),
        get("/games/{game}/mentions?q=typed", MASTER),
        post("/games/{game}/arrivals", MASTER, here="{hero}"),
        post("/games/{game}/arrivals/clear", MASTER),
        form("/games/{game}/log", MASTER, text="El apagón"),
        form("/log/{reminder}", MASTER),
        post("/log/{reminder}/delete", MASTER),
        post("/log/{reminder}/reminder", MASTER, answer="later"),
        form("/games/{game}/announcements", MASTER, shown_to=TABLE, text="Al salón"),
        get("/games/{game}/banners", TABLE),
        post("/announcements/{announcement}/seen", TABLE),
        post("/announcements/{announcement}/take-down", MASTER),
    ]
}


def play(g):
    if g.system != "gominolas":
        return
    master, do = g.master, g.do
    secret = {"name": typed(WHISPER), "description": typed(WHISPER)}
    do(master, "/games/{game}/items", "item", **secret, modifier=1, holder=g.hero)
    do(master, "/games/{game}/items", name=typed(BURIED), description=typed(BURIED))
    do(master, "/games/{game}/items", "weapon", name=typed("Daga"), modifier=1, multiplier=2, holder=g.hero)
    do(g.player, "/items/{weapon}/handover", to=g.foe)
    do(master, "/characters/{foe}/arrival", arrived=False)
    do(master, "/games/{game}/log", text=typed(BURIED))
    do(master, "/games/{game}/log", "reminder", text=typed(BURIED), at="23:00", day=str(date.today() + timedelta(7)))
    do(master, "/games/{game}/announcements", "announcement", text=typed("Al salón"))
    do(master, "/games/{game}/announcements", text=typed(WHISPER), character=g.hero)
    do(g.rival, "/announcements/{announcement}/seen")
