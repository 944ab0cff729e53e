"""The party beside a scene, on a phone and on a wide screen."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.axe import serious_findings
from tests.support.cast import CHISPAS

DESKTOP = {"width": 1440, "height": 900}


def test_a_check_is_asked_in_three_taps_and_rolled_from_the_sheet_with_no_page_change(server, phone, look):
    with server.client(server.master_token) as api:

        def post(route, **body):
            return api.post(route, json=body).raise_for_status().json()

        game = post("/games", name="Barnacity arde", system="fanhunter")["id"]
        scene = post(f"/games/{game}/scenes", title="La plaza")["id"]
        hero = post(f"/games/{game}/characters", sheet=CHISPAS)["id"]
        post(f"/scenes/{scene}/posts", text="Llueve.\n\n" * 60)
        link = post(f"/characters/{hero}/invites")["url"]
    master, player = phone(), phone(viewport=DESKTOP)
    steps.accept(player, link, "Pablo")
    steps.sign_in_master(master, server)
    for page in (master, player):
        page.goto(f"{server.url}/scenes/{scene}")
    master.get_by_label("Tu mensaje").fill("A medio escribir")
    for page in (master, player):
        page.evaluate("window.samePage = true; scrollTo(0, 700)")
    panel, beside = master.locator("#party"), player.locator("#party")
    expect(panel).to_be_hidden()
    beside.get_by_role("link", name="Chispas").click()
    expect(beside.locator("[data-balance]")).to_have_text("6")

    master.locator("#faces").get_by_role("link", name="Chispas").tap()
    panel.get_by_role("link", name="Sigilo").tap()
    expect(panel.locator("#tray")).to_be_in_viewport()
    assert [page.evaluate("scrollY") for page in (master, player)] == [700, 700]
    assert serious_findings(master) == []
    look(master, "asking")
    panel.get_by_role("button", name="Chungo 18").tap()
    expect(panel).to_be_hidden()
    expect(master.locator("#pending")).to_contain_text("Sigilo contra Chungo 18")

    beside.get_by_role("link", name="Sigilo").click()
    beside.locator("[name=luck][value='2']").check()
    look(player, "rolling")
    beside.get_by_role("button", name="Tirar", exact=True).click()
    expect(master.locator(".entry.roll")).to_contain_text("gasta 2 de potra")
    expect(beside.locator("[data-balance]")).to_have_text("4")
    expect(beside.locator("#tray")).to_have_count(0)

    steps.follow(master, "El grupo")
    steps.follow(master, "Anotar")
    master.get_by_label("Notas de esta escena").fill("La fuente es un mímico.")
    steps.press(master, "Guardar las notas")
    expect(panel.locator("#scene-notes")).to_contain_text("mímico")
    master.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(master.get_by_label("Tu mensaje")).to_have_value("A medio escribir")
    assert all(page.evaluate("window.samePage") for page in (master, player))
