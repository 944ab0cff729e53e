"""An organiser sends the spreadsheet a second time, with a character renamed and another gone."""

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.steps import create_game, press, sign_in_master, unfold

FIRST = "Nombre\tPirata\tFUE\tCoche\nAna\tLola\t1\t2\nLuis\tMauro\t2\t1\nEva\tNieves\t1\t1"
SECOND = "Nombre\tPirata\tFUE\tCoche\tRemar\nAna\tLola la Roja\t3\t2\t1\nLuis\tMauro\t2\t1\t2"


def test_the_columns_are_remembered_and_a_near_name_is_offered(server, phone, look):
    master = phone()
    sign_in_master(master, server)
    master.goto(server.url)
    game = create_game(master, "La casona", "Sistema Gominolas")

    def paste(cells):
        master.goto(f"{game}/roster")
        master.get_by_label("O pega sus celdas").fill(cells)
        press(master, "Ver cómo queda")

    paste(FIRST)
    expect(master.get_by_text("La columna Coche se lee como habilidad")).to_be_visible()
    unfold(master, "Qué hay en cada columna")
    for index, role in {0: "player", 1: "name", 3: "skip"}.items():
        master.locator(f"#column{index}").select_option(role)
    press(master, "Aplicar mis cambios")
    expect(master.get_by_text("nunca se guarda: Coche")).to_be_visible()
    press(master, "Importar el reparto")
    master.wait_for_url(game)

    paste(SECOND)
    expect(master.get_by_text("Lola, Nieves")).to_be_visible()
    master.get_by_label("Lola pasa a llamarse Lola la Roja").check()
    look(master, "phone")
    assert serious_findings(master) == []
    master.set_viewport_size({"width": 1280, "height": 800})
    look(master, "desktop")
    press(master, "Importar el reparto")
    master.wait_for_url(game)
    master.goto(f"{game}/roster")
    expect(master.get_by_role("heading", name="3 personajes")).to_be_visible()
