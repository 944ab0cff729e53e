"""On a phone: an award in News, what annulling will do, a scene with many pending requests, and search."""

from playwright.sync_api import expect

from tests.browser.steps import accept, follow, press, sign_in_master, unfold
from tests.support import cast


def test_a_player_hears_of_a_correction_and_the_master_is_told_what_it_rules_out(server, phone, look):
    api = server.client(server.master_token)

    def send(route, **body):
        return api.post(route, json=body).raise_for_status().json()

    game = send("/games", name="Barnacity nunca duerme", system="fanhunter")["id"]
    scene = send(f"/games/{game}/scenes", title="El sótano")["id"]
    hero = send(f"/games/{game}/characters", sheet=cast.CHISPAS)["id"]
    master, player = phone(), phone()
    sign_in_master(master, server)
    accept(player, send(f"/characters/{hero}/invites")["url"], "Pablo")
    terms = {"character": hero, "trait": "Sigilo", "difficulty": 9}
    checks = [send(f"/scenes/{scene}/checks", **terms, reason=f"Puerta {each}")["id"] for each in range(12)]

    player.goto(f"{server.url}/scenes/{scene}")
    expect(player.locator(".pending")).to_have_count(3)
    unfold(player, "Otras peticiones pendientes")
    look(player, "many-pending")
    follow(player, "Puerta 11")
    card = player.locator(f"#p-{checks[11]}")
    card.locator("[name=luck][value='2']").check()
    card.get_by_role("button", name="Tirar").click()
    expect(player.locator(".entry.roll")).to_contain_text("gasta 2 de potra")

    send(f"/characters/{hero}/corrections", amount=5, reason="Me equivoqué al sumar")
    send(f"/characters/{hero}/awards", amount=3, counter="PX")
    send(f"/characters/{hero}/sheet", sheet=cast.CHISPAS.replace("Sigilo 2", "Sigilo 3"))
    player.goto(f"{server.url}/news")
    notices = player.locator(f"#n-{game}")
    expect(notices).to_contain_text("Potra: ahora 5")
    look(player, "news")
    press(player, "Entendido")
    expect(notices).to_have_count(0)

    master.goto(f"{server.url}/scenes/{scene}")
    look(master, "many-pending-master")
    master.locator(".entry.roll").get_by_role("link", name="Anular").click()
    expect(master.locator("#party form")).to_contain_text("No se devuelve: 2 a Chispas Muñoz")
    look(master, "annul")
    master.get_by_label("Por qué").fill("Era otra puerta")
    press(master, "Anular sin devolver nada")
    expect(master.locator("#timeline .entry.roll")).to_contain_text("Anulada")

    player.goto(f"{server.url}/games/{game}/search?q=sigilo")
    expect(player.locator(".hit")).to_have_count(13)
    look(player, "search")
