from tests.guard.rights import MASTER, OWNERS, form, get, post

AIM = {"character": "{hero}", "target": "{gunman}"}

API = {
    "fanhunter": [
        post("/scenes/{brawl}/declarations", OWNERS, action="attack", **AIM),
        post("/scenes/{brawl}/attacks", MASTER, **AIM),
        get("/scenes/{brawl}/attack-odds?character={hero}&target={gunman}", OWNERS),
        post("/scenes/{brawl}/wounds", MASTER, character="{gunman}", change=-1),
        post("/scenes/{brawl}/rounds/out", MASTER, character="{gunman}"),
        post("/scenes/{brawl}/rounds/join", MASTER, characters=["{npc}"]),
        post("/scenes/{brawl}/rounds/pace", MASTER, declared=False),
        post("/scenes/{brawl}/rounds/resolve", MASTER),
        post("/attacks/{lone_attack}/damage", MASTER, damage=77),
        post("/other-actions/{other_action}/answer", MASTER, text="Cae."),
    ]
}
PAGES = {
    "fanhunter": [
        form("/scenes/{brawl}/declare/{hero}", OWNERS, move="dodge"),
        form("/scenes/{brawl}/attack", MASTER, **AIM),
        post("/scenes/{brawl}/wounds", MASTER, character="{gunman}", change="-1"),
        post("/scenes/{brawl}/rounds/out", MASTER, character="{gunman}"),
        post("/scenes/{brawl}/rounds/join", MASTER, characters="{npc}"),
        form("/scenes/{brawl}/rounds/pace", MASTER, pace="turns"),
        post("/scenes/{brawl}/rounds/resolve", MASTER, round="3"),
        form("/attacks/{lone_attack}/damage", MASTER, damage="77"),
        form("/other-actions/{other_action}/answer", MASTER, text="Cae."),
    ]
}


def play(g):
    from tests.guard.games import BURIED, falling, typed

    if g.system != "fanhunter":
        return
    master, player, rival, do = g.master, g.player, g.rival, g.do
    weapon, declare = "Rifle <x-typed> viejo", "/scenes/{brawl}/declarations"
    sheet = (
        f"Nombre: {typed('Pistolero')}\nDisparo 3, Reflejos 1, Precisión 2\nPupas 90\nArmas:\n{weapon} 2d6 (disparo)"
    )
    g.ids["gunman"], _other = do(master, "/games/{game}/groups", "gunmen", sheet=sheet, count=2)["characters"]
    do(master, "/games/{game}/scenes", "brawl", title=typed("El tiroteo"))
    do(master, "/scenes/{brawl}/rounds", characters=[g.hero, g.foe, g.gunman, _other], declared=True)

    def something_else():
        do(rival, declare, action="other", words=typed("Vuelco la mesa"))
        do(master, declare, group=g.gunmen, action="attack", targets=[g.hero, g.foe], weapon=weapon)
        g.ids["other_action"] = next(
            each["id"]
            for each in reversed(master.get(f"/scenes/{g.brawl}/entries")["entries"])
            if each["kind"] == "other_action"
        )

    with falling(5, 4, 5):
        do(player, declare, action="attack", target=g.gunman, luck=1, text=typed("¡Toma!"))
        something_else()
        do(master, "/other-actions/{other_action}/answer")
        do(player, declare, action="dodge")
        something_else()
        do(master, "/scenes/{brawl}/attacks", "lone_attack", character=g.gunman, target=g.hero, weapon=weapon)
        do(master, "/scenes/{brawl}/attacks", character=g.secret_npc, target=g.npc, recipients=[], text=typed(BURIED))
    do(master, "/attacks/{lone_attack}/damage", damage=1, reason=typed("De refilón"))
    do(master, "/scenes/{brawl}/wounds", character=g.gunman, change=-2)
    do(rival, declare, action="other", words=typed("Salgo corriendo"))
