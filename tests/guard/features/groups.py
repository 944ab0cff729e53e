from tests.guard.rights import MASTER, post

API = {
    "both": [
        post("/games/{game}/groups", MASTER, sheet="Nombre: Macute\nSigilo 1", count=3),
    ]
}


def play(g):
    from tests.guard.games import BURIED, typed

    g.do(g.master, "/games/{game}/groups", "crowd", sheet=f"Nombre: {typed('Curioso')}\nSigilo 1", count=2)
    g.do(g.master, "/games/{game}/groups", "secret_crowd", sheet=f"Nombre: {BURIED}\nSigilo 1", count=2, hidden=True)
