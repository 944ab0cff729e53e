from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import follow, press
from tests.support.cast import CHISPAS


def test_a_master_and_a_player_write_on_one_sheet_and_only_the_players_words_are_erased(new_server, phone, look):
    master, player = phone(), phone()
    steps.set_up(master, new_server)
    game = steps.create_game(master, "Barnacity arde", "Fanhunter")
    character = steps.add_character(master, game, CHISPAS)
    steps.accept(player, steps.invite(master), "Pablo")
    for page in (master, player):
        page.goto(f"{character}/edit")

    player.get_by_label("Notas").fill("Lleva una linterna.")
    player.get_by_label("Combate").fill("3")
    press(player, "Guardar")
    expect(player.get_by_text("Combate: de 2 a 3")).to_be_visible()

    master.get_by_label("Notas").fill("Debe dinero.")
    master.get_by_label("Combate").fill("5")
    press(master, "Guardar")
    expect(master.locator(".clashes .version")).to_have_text(["Lleva una linterna.", "Debe dinero."])
    look(master, "clash")
    master.get_by_label("Notas").fill("Lleva una linterna. Debe dinero.")
    press(master, "Guardar")
    expect(master.locator("#proposal .note")).to_contain_text("Combate: de 2 a 5")
    look(master, "overtaken")
    master.goto(f"{character}/retire")
    look(master, "retire")

    player.goto(f"{character}/description")
    player.get_by_label("Descripción").fill(
        "Alta y pelirroja.\nSiempre llega tarde a las reuniones del club de lectura."
    )
    press(player, "Guardar")
    expect(player.locator("#description")).to_be_visible()
    master.goto(f"{game}/people")
    follow(master, "Pablo")
    follow(master, "Borrar sus datos")
    expect(master.locator(".erasure")).to_contain_text("Lleva una linterna.")
    expect(master.locator(".erasure")).not_to_contain_text("Debe dinero.")
    look(master, "erase")
    master.set_viewport_size({"width": 1200, "height": 800})
    look(master, "erase-wide")
    master.get_by_label("Para confirmar").fill("Pablo")
    press(master, "Borrar para siempre")
    master.wait_for_url("**/people")
    master.goto(character)
    expect(master.locator("#sheet li")).to_have_text(["Debe dinero."])
