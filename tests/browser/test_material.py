from playwright.sync_api import expect

from tests.browser.steps import accept, follow, press, sign_in_master
from tests.browser.test_writing import photo
from tests.support import cast

PAGE = "Dos salidas:\n* La puerta\n* El pozo\n\nSala\tGuardias\nBodega\t3"


def test_a_draft_becomes_material_and_is_revealed_in_one_tap(server, phone, look):
    api = server.client(server.master_token)
    game = api.post("/games", json={"name": "El faro", "system": "fanhunter"}).json()["id"]
    hero = api.post(f"/games/{game}/characters", json={"sheet": cast.CHISPAS}).json()["id"]
    scene = f"{server.url}/scenes/" + api.post(f"/games/{game}/scenes", json={"title": "El sótano"}).json()["id"]
    player, master = phone(), phone(viewport={"width": 1440, "height": 900})
    accept(player, api.post(f"/characters/{hero}/invites").json()["url"], "Pablo")
    player.goto(scene)
    sign_in_master(master, server)

    master.goto(f"{server.url}/games/{game}/material")
    follow(master, "Nuevo material")
    master.get_by_label("Título").fill("El plano")
    master.get_by_label("Página", exact=True).fill(PAGE)
    master.keyboard.press("Control+Home")
    press(master, "Encabezado")
    master.get_by_label("Añadir imágenes").set_input_files(photo("plano.jpg"))
    press(master, "Vista previa")
    expect(master.get_by_role("heading", name="Dos salidas:")).to_be_visible()
    master.reload()
    expect(master.get_by_alt_text("Conservar la imagen 1")).to_be_visible()
    look(master, "draft")
    master.get_by_label("Título").press("Enter")
    press(master, "Fijar")
    expect(master.get_by_role("button", name="Soltar")).to_be_visible()

    master.goto(scene)
    master.get_by_label("Tu mensaje").fill("A medio escribir")
    press(master, "Revelar")
    expect(player.get_by_role("cell", name="Bodega")).to_be_visible()
    expect(player.locator("#timeline").get_by_alt_text("El plano")).to_have_js_property("naturalWidth", 900)
    expect(master.get_by_label("Tu mensaje")).to_have_value("A medio escribir")
    look(player, "revealed")
    master.locator("#pinned-material").get_by_role("link", name="El plano").click()
    expect(master.locator("#party").get_by_role("cell", name="Bodega")).to_be_visible()
    look(master, "beside")

    master.locator("#timeline").get_by_role("link", name="El plano").first.click()
    press(master, "Retirarlo")
    expect(player.get_by_text("y lo ha retirado")).to_be_visible()
    expect(player.get_by_text("El plano")).to_have_count(0)
