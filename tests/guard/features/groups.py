from tests.guard.rights import MASTER, TABLE, form, get, post

API = {
    "both": [
        post("/games/{game}/groups", MASTER, sheet="Nombre: Macute\nSigilo 1", count=3),
        get("/groups/{crowd}", TABLE),
        get("/groups/{secret_crowd}", MASTER),
        post("/groups/{crowd}/settings", MASTER, hidden=True),
        post("/groups/{crowd}/delete", MASTER),
        post("/characters/{npc}/copies", MASTER, count=2, grouped=True),
        post("/characters/{onlooker}/make-alike", MASTER),
    ]
}
PAGES = {
    "both": [
        get("/groups/{crowd}", TABLE),
        get("/groups/{secret_crowd}", MASTER),
        post("/groups/{crowd}/change", MASTER, retired="1"),
        post("/groups/{crowd}/delete", MASTER),
        form("/characters/{npc}/duplicate", MASTER, count="2"),
        post("/characters/{onlooker}/make-alike", MASTER),
    ]
}


def play(g):
    from tests.guard.games import BURIED, typed

    crowd = g.do(g.master, "/games/{game}/groups", "crowd", sheet=f"Nombre: {typed('Curioso')}\nSigilo 1", count=2)
    g.ids["onlooker"] = crowd["characters"][0]
    g.do(g.master, "/games/{game}/groups", "secret_crowd", sheet=f"Nombre: {BURIED}\nSigilo 1", count=2, hidden=True)
