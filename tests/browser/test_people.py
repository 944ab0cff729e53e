from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import follow, press, unfold
from tests.support.cast import CHISPAS


def test_a_player_brings_a_sheet_raises_a_level_and_is_erased(new_server, phone, look):
    master, player = phone(), phone()
    steps.set_up(master, new_server)
    game = steps.create_game(master, "Barnacity arde", "Fanhunter")
    follow(master, "Gente e invitaciones")
    press(master, "Un jugador que trae su ficha")
    link = master.get_by_role("textbox", name="El enlace").input_value()
    look(master, "invite")
    master.goto(game)

    steps.accept(player, link, "Pablo")
    follow(player, "Pegar una ficha")
    player.get_by_label("La ficha").fill(CHISPAS)
    expect(player.get_by_text("Lo que ha entendido Potra")).to_be_visible()
    press(player, "Enviar al máster")
    expect(player.get_by_text("Pablo ha traído una ficha.")).to_be_visible()
    look(player, "brought")
    expect(master.get_by_role("heading", name="Fichas por aprobar")).to_be_visible()
    look(master, "game")
    master.locator("#sheet-requests a").click()
    press(master, "Aprobar")

    follow(player, "Editar la ficha")
    player.get_by_label("Combate").fill("3")
    look(player, "form")
    press(player, "Guardar")
    expect(master.get_by_text("Combate: de 2 a 3")).to_be_visible()
    look(master, "request")
    press(master, "Aprobar")
    expect(player.get_by_text("aprobado por Marta")).to_have_count(2)
    unfold(player, "Cambiar o añadir un contador")
    player.locator("#counters").get_by_role("button").last.click()
    expect(player.locator("[data-pupas]")).to_have_text("1")
    look(player, "character")

    master.goto(game)
    follow(master, "Gente e invitaciones")
    look(master, "people")
    follow(master, "Pablo")
    look(master, "seat")
    follow(master, "Borrar sus datos")
    master.get_by_label("Para confirmar").fill("Pablo")
    look(master, "erase")
    press(master, "Borrar para siempre")
    expect(player.get_by_role("heading", name="Tu mesa de")).to_be_visible()

    for name, address in {"award": "/award", "extra": "/characters/new/npc", "delete": "/delete"}.items():
        master.goto(game + address)
        look(master, name)
    follow(master, "Cuenta")
    follow(master, "Página del anfitrión")
    follow(master, "Cuentas del servidor")
    expect(master.get_by_text("Pablo")).to_have_count(0)
    look(master, "host")
