"""A master and a player, each on their own phone, on the day."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.steps import accept, follow, press, sign_in_master

ROSTER = "Personaje;FUE;Gominolas;Facción\nBegoña;2;15;Cuervos\nÍñigo;3;8;Servicio\nZoe;1;9;Cuervos"
ZONE = "America/Bogota"


def test_arrivals_an_announcement_a_handover_and_a_reminder(server, phone, look):
    with server.client(server.master_token) as api:
        path = "/games/" + api.post("/games", json={"name": "La casona", "system": "gominolas"}).json()["id"]
        api.post(f"{path}/roster", json={"cells": ROSTER})
        hero = api.get(f"{path}/room").json()["characters"][0]["id"]
        api.post(f"{path}/items", json={"name": "Ganzúas", "modifier": 1, "holder": hero})
        invitation = api.post(f"/characters/{hero}/invites").json()["url"]
    master, ana, game = phone(timezone_id=ZONE), phone(), server.url + path
    sign_in_master(master, server)
    master.goto(f"{game}/play")
    accept(ana, invitation, "Ana")
    expect(master.locator("#tally")).to_contain_text("1/3")
    master.get_by_role("button", name="Zoe").tap()
    expect(master.locator("#tally")).to_contain_text("2/3")
    look(master, "room")
    assert serious_findings(master) == []

    # The banner comes and goes over a half-filled form, and moves and loses nothing.
    ana.goto(f"{server.url}/characters/{hero}/act")
    ana.get_by_label("Ganzúas +1").check()
    place = ana.get_by_label("FUE 2").bounding_box()
    follow(master, "Cuervos")
    follow(master, "Anunciar")
    master.get_by_label("Qué anuncias").fill("¡Todos al salón!")
    press(master, "Anunciarlo")
    expect(ana.locator(".banner")).to_contain_text("¡Todos al salón!")
    assert ana.get_by_label("FUE 2").bounding_box() == place
    look(ana, "banner")
    assert serious_findings(ana) == []
    press(ana, "Entendido")
    expect(ana.locator(".banner")).to_have_count(0)
    expect(ana.get_by_label("Ganzúas +1")).to_be_checked()
    expect(master.locator("#announcements")).to_contain_text("Visto por 1 de 1")

    ana.goto(f"{game}/play")
    ana.get_by_role("link", name="Dar", exact=True).tap()
    ana.get_by_role("button", name="Íñigo").tap()
    expect(ana.locator(".entry.handover").first).to_contain_text("Ganzúas pasa de Begoña a Íñigo")

    master.goto(f"{game}/log")
    master.get_by_label("Nota", exact=True).fill("El apagón")
    now = datetime.now(ZoneInfo(ZONE))
    # This very minute is due at once, unless it is about to end.
    master.get_by_label("Recordar a las").fill(f"{now + timedelta(seconds=3):%H:%M}")
    press(master, "Apuntar en el diario")
    expect(master.locator(".banner")).to_contain_text("El apagón")
    master.locator(".banner").get_by_role("button", name="En 10 min").tap()
    expect(master.locator(".banner")).to_have_count(0)
