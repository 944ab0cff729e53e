from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import follow, press, unfold
from tests.support.cast import CHISPAS


def shared(page):
    return page.locator("#shared").input_value()


def test_a_guest_changes_browser_and_then_loses_the_phone(new_server, phone, look):
    master, whatsapp, safari, new_phone = phone(), phone(), phone(java_script_enabled=False), phone()
    steps.set_up(master, new_server)
    game = steps.create_game(master, "Barnacity arde", "Fanhunter")
    character = steps.add_character(master, game, CHISPAS)
    invitation = steps.invite(master)
    steps.accept(whatsapp, invitation, "Pablo")
    personal = whatsapp.get_by_role("textbox", name="Tu enlace personal").input_value()
    look(whatsapp, "arrival")
    press(whatsapp, "Ya lo tengo a salvo")
    expect(whatsapp.get_by_text("Guarda tu enlace personal.")).to_have_count(0)

    safari.goto(invitation)
    expect(safari.get_by_text("Si guardaste tu enlace personal")).to_be_visible()
    look(safari, "used")
    steps.enter(safari, personal)
    follow(safari, "Tu enlace personal")
    unfold(safari, "¿Lo ha visto alguien más?")
    look(safari, "link")
    press(safari, "Cambiar el enlace")
    expect(safari.locator("#shared")).not_to_have_value(personal)

    master.goto(f"{character}/invite")
    look(master, "choice")
    press(master, "Alguien nuevo")
    expect(master.get_by_role("heading", name="Para alguien nuevo")).to_be_visible()
    press(master, "Revocar")
    expect(master.locator("#shared")).to_have_count(0)
    press(master, "La misma persona: Pablo")
    expect(master.get_by_role("heading", name="Solo para Pablo")).to_be_visible()
    look(master, "same")
    new_phone.goto(shared(master))
    look(new_phone, "welcome")
    press(new_phone, "Sentarme a la mesa")
    expect(whatsapp.get_by_role("heading", name="Tu mesa de")).to_be_visible()

    expect(master.locator("#shared")).to_have_count(0)
    press(master, "Retirarle el personaje")
    expect(master.get_by_text("Pablo lleva este personaje.")).to_have_count(0)
    master.goto(f"{game}/people")
    expect(master.get_by_role("link", name="Pablo")).to_contain_text("Espectador")
    follow(master, "Pablo")
    look(master, "seat")
