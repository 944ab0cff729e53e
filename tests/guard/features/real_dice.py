from tests.guard.rights import MASTER, OWNERS, TABLE, form, get, post

API = {
    "fanhunter": [
        get("/games/{game}/settings", TABLE),
        post("/games/{game}/settings", MASTER, real_dice=False, exploding_damage=True),
        post("/checks/{check}/seal", OWNERS),
        get("/entries/{announced_roll}/faces", TABLE),
        post("/entries/{announced_roll}/faces", OWNERS, faces="2,3,4"),
    ]
}
PAGES = {
    "fanhunter": [
        form("/games/{game}/dice", MASTER, exploding_damage="on"),
        form("/entries/{announced_roll}/faces/{hero}/roll-1", OWNERS, faces="2,3,4"),
    ]
}


def play(g):
    if g.system == "fanhunter":
        g.do(g.master, "/games/{game}/settings", real_dice=True)
        g.do(g.master, "/games/{game}/npcs", "target", name="Diana", level=1)
        g.do(g.master, "/scenes/{scene}/attacks", character=g.npc, target=g.target, real_dice=True)
        g.do(g.master, "/scenes/{scene}/attacks", character=g.hero, target=g.target, real_dice=True, dodge=0)
        for faces in ("6+2,3,1", None):
            g.do(
                g.player, "/scenes/{scene}/volunteered-rolls", "announced_roll", trait="Sigilo", luck=1, real_dice=True
            )
            if faces:
                g.do(g.player, "/entries/{announced_roll}/faces", faces=faces)
