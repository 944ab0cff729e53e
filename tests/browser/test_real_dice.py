from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import follow, press
from tests.support.fights import ARMED, MACUTE


def throw(page, *faces):
    for face in faces:
        page.locator(".pad").first.get_by_role("button", name=str(face), exact=True).click()


def test_an_evening_runs_from_one_laptop_with_real_dice(server, phone, look):
    master = phone(viewport={"width": 1280, "height": 800})
    steps.sign_in_master(master, server)
    master.goto(server.url)
    game = steps.create_game(master, "En casa de Marta", "Fanhunter")
    for page, sheet in (("new", ARMED["hero"]), ("new?group=1", MACUTE)):
        master.goto(f"{game}/characters/{page}")
        master.get_by_label("La ficha").fill(sheet)
        press(master, "Añadir el personaje")
        master.wait_for_url(lambda url: "/new" not in url)
    expect(master.get_by_role("heading", name="Macute × 5")).to_be_visible()
    look(master, "group")
    master.goto(f"{game}/master")
    follow(master, "Dados de mesa")
    master.get_by_label("Permitir dados de mesa").check()
    look(master, "settings")
    press(master, "Guardar")
    follow(master, "Primera escena")
    expect(master.get_by_text("se pueden usar dados de mesa")).to_be_visible()

    follow(master, "Pedir chequeo")
    master.get_by_label("Rasgo", exact=True).select_option("Sigilo")
    press(master, "Pedir el chequeo")
    master.locator("[name=luck][value='1']").check()
    look(master, "potra")
    press(master, "Tirar dados de mesa")
    prompt = master.locator(".pad .prompt")
    expect(prompt).to_have_text("Dado 1 de 3")
    master.reload()
    expect(master.locator(".pending [name=luck]")).to_have_count(0)
    throw(master, 6, 6)
    expect(prompt).to_contain_text("Vuelve a tirar")
    press(master, "Deshacer")
    throw(master, 3, 1)
    press(master, "Anotar la tirada")
    expect(master.locator(".pending .problem")).to_be_visible()
    expect(prompt).to_have_text("Dado 3 de 3")
    look(master, "pad")
    master.set_viewport_size({"width": 360, "height": 740})
    look(master, "pad-on-a-phone")
    throw(master, 4)
    press(master, "Anotar la tirada")
    expect(master.locator(".entry.roll")).to_contain_text("= 13")
    expect(master.locator(".entry.roll")).to_contain_text("dados de mesa")

    master.goto(f"{master.url.partition('#')[0]}/attack")
    master.get_by_label("Quién ataca").select_option(label="Chispas Muñoz")
    master.get_by_label("Objetivo", exact=True).select_option(label="Macute 1")
    expect(master.locator(".amounts")).to_be_visible()
    master.get_by_label("Con dados de mesa").check()
    master.get_by_role("button", name="ataque").click()
    throw(master, 5, 5, 5, 1)
    press(master, "Anotar la tirada")
    expect(master.get_by_role("heading", name="el daño")).to_be_visible()
    throw(master, 6, 1)
    look(master, "damage")
    press(master, "Anotar la tirada")
    expect(master.locator(".entry.attack")).to_contain_text("6 pupas")
    look(master, "attack")
