"""An organiser's weekend on a phone: the roster, an obstacle, the paper, and the next day's bags."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.conftest import VENUE
from tests.browser.steps import accept, create_game, follow, press, sign_in_master, unfold
from tests.formats.kit.paper import pieces

EXAMPLE = Path(__file__).parents[2] / "examples" / "reparto.csv"
BEGONA = "Begoña la Trepadora"


def test_from_the_spreadsheet_through_an_obstacle_to_the_next_days_bags(server, phone, look):
    master = phone()
    sign_in_master(master, server)
    master.goto(server.url)
    game = create_game(master, "La casona", "Sistema Gominolas")
    look(master, "empty")
    follow(master, "Importar el reparto")
    look(master, "source")
    master.get_by_label("O pega sus celdas").fill(
        "Personaje\tFUE\tDES\tMóvil\nBegoña\t9\t1\t600111222\nÍñigo\t1\tmucha"
    )
    press(master, "Ver cómo queda")
    expect(master.get_by_text("2 errores")).to_be_visible()
    unfold(master, "Qué hay en cada columna")
    look(master, "errors")
    assert serious_findings(master) == []
    press(master, "Enviar la hoja corregida")
    expect(master.get_by_label("O pega sus celdas")).to_have_value(re.compile("mucha"))
    master.get_by_label("La hoja de cálculo").set_input_files(EXAMPLE)
    press(master, "Ver cómo queda")
    expect(master.get_by_text("nunca se guarda: Alergias")).to_be_visible()
    look(master, "preview")
    press(master, "Importar el reparto")
    look(master, "game")

    follow(master, "Obstáculos")
    master.get_by_label("Nombre").fill("La cancela")
    master.get_by_label("Dificultad").fill("8")
    master.get_by_label("Lo que leen").fill("Oxidada y con pinchos.")
    press(master, "Añadir el obstáculo")
    code = master.locator(".tiles code").inner_text()
    look(master, "obstacles")
    follow(master, "Imprimir el kit")
    look(master, "kit")
    master.get_by_label("Reimprimir un personaje").select_option(label=BEGONA)
    press(master, "Reimprimir")
    with master.expect_download() as kit:
        press(master, "Descargar el PDF")
    (invitation,) = re.findall(r"\w{4}-\w{4}-\w{4}", pieces(Path(kit.value.path()).read_bytes())[0].text)

    player, at_venue = phone(), game.replace("127.0.0.1", VENUE)
    accept(player, f"{at_venue.partition('/games')[0]}/i/{invitation}", "Ana")
    player.goto(f"{at_venue}/play")
    look(player, "card")
    player.get_by_label("Código de un obstáculo").fill(code.lower())
    press(player, "Abrir")
    player.get_by_label("PER 3").check()
    player.get_by_label("Labia 2").check()
    player.get_by_label("Gominolas que").fill("2")
    look(player, "try")
    press(player, "Comer e intentarlo")
    expect(player.get_by_text("la dificultad se revela")).to_be_in_viewport()
    look(player, "missed")
    assert serious_findings(player) == []
    expect(player.get_by_label("Labia 2")).to_be_checked()
    player.get_by_label("Gominolas que").fill("3")
    press(player, "Comer e intentarlo")
    expect(player.get_by_text("ha superado este obstáculo")).to_be_visible()
    master.goto(f"{game}/obstacles")
    follow(master, "La cancela")
    expect(master.get_by_text("Superado")).to_be_visible()
    look(master, "obstacle")

    master.goto(game)
    follow(master, "Cartel")
    expect(master.get_by_role("link", name="Quién puede entrar")).to_be_visible()
    look(master, "poster")
    master.goto(game)
    follow(master, "Cerrar la jornada")
    master.get_by_label(f"{BEGONA}: Gominolas al acabar").fill("1")
    master.get_by_label(f"{BEGONA}: Pequis").fill("6")
    master.get_by_label("Gominolas por pequi").fill("1,5")
    master.get_by_label("Bolsa base").fill("2")
    master.keyboard.press("Enter")
    expect(master.get_by_text("89 gominolas")).to_be_visible()
    look(master, "closing")
    for width in (1000, 360):
        master.set_viewport_size({"width": width, "height": 740})
        master.locator(".bag-row").first.scroll_into_view_if_needed()
        heads, boxes = master.locator(".heads span").all(), master.locator(".bag-row").first.locator("input").all()
        assert [round(each.bounding_box()["x"]) for each in heads] == [
            round(each.bounding_box()["x"]) for each in boxes
        ]
    assert serious_findings(master) == []
    press(master, "Revisar y cerrar")
    press(master, "Cerrar la jornada y llenar las bolsas")
    master.wait_for_url("**/days/1")
    unfold(master, "Lo que va en cada bolsa")
    expect(master.get_by_role("row", name=f"{BEGONA} 6 11 0")).to_be_visible()
    expect(master.get_by_role("row", name=f"{BEGONA} 9 1", exact=True)).to_be_visible()
    look(master, "day")
    assert serious_findings(master) == []
