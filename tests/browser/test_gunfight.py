"""Three narizones against five macutes, with the master's taps and page changes counted."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import follow, press, unfold

NARIZON = """Nombre: {}
Combate 3, Disparo 9, Músculos 3, Reflejos 3
Defensa 3
Potra 4
Pupas 200
Armas:
Pistola 1d6 (disparo)
Bate 1d6+2 (largo)"""
MACUTE = "Nombre: Macute\nDisparo 4, Reflejos 2, Armadura 1\nPupas 20\nArmas:\nFusil 2d6 (disparo)"
COUNTING = "addEventListener('pointerdown', () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1), true)"
MOST_TAPS = 12


def taps_since_last_asked(page):
    return page.evaluate(
        "() => { const taps = Number(sessionStorage.taps ?? 0); sessionStorage.taps = 0; return taps }"
    )


def choose(page, *labels):
    for label in labels:
        page.locator(".pending.owed .chip", has_text=label).first.click()
    press(page, "Sellar mi elección")


def test_a_round_takes_one_exchange_and_a_few_taps_without_leaving_the_scene(server, phone, look, record_property):
    api = server.client(server.master_token)
    game = api.post("/games", json={"name": "Barnacity", "system": "fanhunter"}).json()["id"]
    scene = api.post(f"/games/{game}/scenes", json={"title": "El tiroteo"}).json()["id"]
    api.post(f"/games/{game}/groups", json={"sheet": MACUTE, "count": 5})
    master, players = phone(), [phone(), phone(color_scheme="dark"), phone(java_script_enabled=False)]
    for page, name in zip(players, ("Chispas", "Bigotes", "Turbina"), strict=True):
        character = api.post(f"/games/{game}/characters", json={"sheet": NARIZON.format(name)}).json()["id"]
        steps.accept(page, api.post(f"/characters/{character}/invites").json()["url"], f"Quien lleva a {name}")
    master.add_init_script(COUNTING)
    steps.sign_in_master(master, server)
    master.goto(f"{server.url}/scenes/{scene}")
    taps_since_last_asked(master)
    follow(master, "Empezar un combate")
    master.locator(".chip", has_text="Macute × 5").click()
    look(master, "start")
    press(master, "Empezar el combate")
    expect(master.locator(".pending.owed")).to_contain_text("Macute × 5")
    taps, loads = {"start": taps_since_last_asked(master)}, []
    master.on("domcontentloaded", lambda page: loads.append(page.url))
    chispas, bigotes, turbina = players
    for page in players:
        page.goto(f"{server.url}/scenes/{scene}")

    look(master, "master-chooses")
    choose(master)
    expect(chispas.locator(".chance").first).to_be_visible()
    look(chispas, "player-chooses")
    choose(chispas, "Macute 2", "Cerca", "10 dados")
    expect(chispas.locator(".sealed-choice")).to_contain_text("Macute 2")
    steps.wait_for_answers(chispas)
    unfold(chispas, "Cambiar la elección")
    chispas.locator(".chip", has_text="Macute 3").click()
    press(chispas, "Sellar mi elección")
    expect(chispas.locator(".sealed-choice")).to_contain_text("Macute 3")
    bigotes.locator(".chip", has_text="Otra cosa").click()
    bigotes.get_by_label("¿Qué haces?").fill("Vuelco la mesa")
    choose(bigotes)
    expect(bigotes.locator(".sealed-choice")).to_be_visible()
    choose(turbina, "Esquivar")
    expect(master.locator(".round_report .attack-line")).to_have_count(6)
    master.get_by_label("¿En qué queda?").click()
    master.keyboard.type("Os cubre a los tres.")
    look(master, "master-answers")
    press(master, "Responder")
    expect(bigotes.locator(".entry.post")).to_contain_text("Os cubre a los tres.")
    taps["round 1"] = taps_since_last_asked(master)

    master.locator("#faces > a").click()
    master.locator(".group summary").last.click()
    look(master, "tracker")
    press(master, "−7")
    expect(master.locator(".group summary").last).to_contain_text("13/20")
    master.locator("#party .shut").click()
    choose(master, "Turbina")
    expect(chispas.locator(".pending.owed [name=target]:checked + span")).to_contain_text("Macute 3")
    choose(chispas)
    choose(bigotes, "Atacar", "Bate")
    choose(turbina)
    expect(master.locator(".round_report")).to_have_count(2)
    taps["round 2"] = taps_since_last_asked(master)
    chispas.locator(".round_report .attack-line > summary").first.click()
    look(chispas, "reports")
    look(bigotes, "reports-dark")

    follow(master, "Un ataque")
    master.get_by_label("Quién ataca").select_option(label="Chispas")
    master.locator("#party").get_by_label("Objetivo", exact=True).select_option(label="Bigotes")
    expect(master.locator("#party .chance").first).to_be_visible()
    look(master, "one-attack")
    press(master, "Tirar el ataque")
    master.locator("#timeline .entry.attack summary").click()
    follow(master, "Cambiar el daño")
    master.get_by_label("Pupas que quita").fill("77")
    look(master, "damage")
    press(master, "Cambiarlo")
    expect(master.locator("#timeline")).to_contain_text("el ataque a Bigotes quita 77")
    expect(master.locator("#party")).to_be_hidden()

    record_property("master_taps", taps)
    assert loads == []
    assert all(0 < each <= MOST_TAPS for each in taps.values()), taps
    master.set_viewport_size({"width": 1280, "height": 900})
    master.locator(".group summary").first.click()
    look(master, "desktop")
