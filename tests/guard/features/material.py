"""The shelf of material, and running a game for another group."""

from tests.guard.rights import MASTER, OWNERS, TABLE, form, get, post

API = {
    "both": [
        get("/games/{game}/material", TABLE),
        post("/games/{game}/material", MASTER, title="Carta", text="Hola", readers=["{hero}"]),
        get("/material/{material}", TABLE),
        get("/material/{given_material}", OWNERS),
        get("/material/{private_material}", MASTER),
        get("/pictures/{material_picture}", TABLE),
        get("/pictures/{given_picture}", OWNERS),
        get("/pictures/{private_picture}", MASTER),
        post("/material/{material}/edit", MASTER, text="Otra", readers=["{hero}"]),
        post("/material/{material}/pin", MASTER, pinned=False),
        post("/scenes/{scene}/reveals", MASTER, material="{private_material}", recipients=["{hero}"]),
        post("/material/{material}/take-back", MASTER, scene="{scene}"),
        post("/material/{material}/delete", MASTER),
        post("/games/{game}/run-again", MASTER, name="Otra vez"),
    ]
}

PAGES = {
    "both": [
        get("/games/{game}/material", TABLE),
        form("/games/{game}/material/new", MASTER, title="Carta", text="Hola", reach="some", readers=["{hero}"]),
        get("/material/{material}", TABLE),
        get("/material/{given_material}", OWNERS),
        get("/material/{private_material}", MASTER),
        get("/pictures/{given_picture}", OWNERS),
        form("/material/{material}/edit", MASTER, text="Otra"),
        post("/material/{material}/pin", MASTER),
        form("/scenes/{scene}/reveal", MASTER, material="{private_material}"),
        post("/material/{material}/take-back", MASTER, scene="{scene}"),
        form("/material/{material}/delete", MASTER),
        form("/games/{game}/run-again", MASTER),
    ]
}


def play(g):
    from tests.guard.games import BURIED, WHISPER, picture, typed, upload

    def add(name, words, **more):
        g.ids[f"{name}_picture"] = shown = upload(g.master, f"/games/{g.game}/pictures", picture()).json()["id"]
        text = f"# {typed(words)}\n* {typed('uno')}\n\n| a | b |\n| {typed('celda')} | |"
        keep = name if name == "material" else f"{name}_material"
        g.do(g.master, "/games/{game}/material", keep, title=typed(words), text=text, pictures=[shown], **more)

    add("material", "Plano", pinned=True)
    add("given", WHISPER, readers=[g.hero], pinned=True)
    add("private", BURIED, pinned=True)
    g.do(g.master, "/scenes/{scene}/reveals", material=g.private_material)
    g.do(g.master, "/material/{private_material}/take-back")
    g.do(g.master, "/scenes/{limited_scene}/reveals", material=g.given_material)
    g.do(g.master, "/scenes/{scene}/reveals", "reveal", material=g.material)
