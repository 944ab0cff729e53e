from tests.guard.rights import MASTER, TABLE, get, post

API = {
    "fanhunter": [
        get("/games/{game}/settings", TABLE),
        post("/games/{game}/settings", MASTER, real_dice=True, exploding_damage=True),
    ]
}


def play(g):
    if g.system == "fanhunter":
        g.do(g.master, "/games/{game}/settings", real_dice=True)
        g.do(g.master, "/games/{game}/settings", real_dice=False)
