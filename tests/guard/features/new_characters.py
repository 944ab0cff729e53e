from tests.guard.rights import ANYONE, MASTER, OWNERS, PLAYER, TABLE, form, get, post

API = {
    "both": [
        get("/games/{game}/free-characters", TABLE),
        get("/invites/{code}/characters", ANYONE),
        post("/games/{game}/free-characters/take", PLAYER, character="{free_character}"),
    ],
    "fanhunter": [
        get("/games/{game}/budget", TABLE),
        post("/games/{game}/budget", MASTER, skill_points=12),
        post("/games/{game}/budget/check", TABLE, sheet="Sigilo 2"),
        get("/games/{game}/ready-made", MASTER),
        post("/games/{game}/ready-made", MASTER, names=["Pelusa"]),
        get("/characters/{veteran}/experience", OWNERS),
        post("/characters/{veteran}/experience", OWNERS, luck=1),
    ],
}
PAGES = {
    "both": [
        form("/games/{game}/invite-group", MASTER),
        form("/games/{game}/free-characters", PLAYER, character="{free_character}"),
    ],
    "fanhunter": [
        form(
            "/characters/{empty_seat}/build",
            OWNERS,
            name="Lupe",
            **{"attribute-0": 5, "attribute-1": 3, "listed-0": 10},
        ),
        form("/games/{game}/new-characters", MASTER),
        post("/games/{game}/ready-made", MASTER),
        form("/characters/{veteran}/experience", OWNERS, luck=1),
    ],
}


def play(g):
    from tests.guard.games import typed

    g.do(g.master, "/games/{game}/invites", role="player", uses=3)
    g.do(g.master, "/games/{game}/characters", "free_character", sheet=f"Nombre: {typed('Libre')}\nSigilo 1")
    g.do(g.master, "/characters/{free_character}/description", description=typed("Sin dueño"))
    empty = g.do(g.master, "/games/{game}/invites", role="player")
    g.ids["empty_seat"] = empty["character"]
    g.do(g.master, "/characters/{empty_seat}/player", seat=g.seat)
    if g.system == "fanhunter":
        g.do(g.master, "/games/{game}/budget", skills=["Sigilo", typed("Nadar")], pupas=20)
        sheet = f"Nombre: {typed('Veterana')}\nPX 30\nArmas:\n`{typed('Bate')}`: `1d6`"
        g.do(g.master, "/games/{game}/characters", "veteran", sheet=sheet)
        g.do(g.master, "/characters/{veteran}/player", seat=g.seat)
        asked = g.do(g.player, "/characters/{veteran}/experience", levels={typed("Nadar"): 1}, luck=1)
        g.do(g.master, f"/sheet-requests/{asked['request']}/approve")
