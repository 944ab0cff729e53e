"""Two masters count the bags at once, each on their own phone."""

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.steps import create_game, follow, press, sign_in_master

ROSTER = "Personaje;FUE;Gominolas\nBegoña;2;15\nÍñigo;3;8\nZoe;1;9"
SAVED = "Los recuentos están guardados."


def two_phones(server, phone):
    first = phone()
    sign_in_master(first, server)
    first.goto(server.url)
    game = create_game(first, "La casona", "Sistema Gominolas")
    follow(first, "Importar el reparto")
    first.get_by_label("O pega sus celdas").fill(ROSTER)
    press(first, "Ver cómo queda")
    press(first, "Importar el reparto")
    first.wait_for_url(game)
    return game, first, phone(storage_state=first.context.storage_state())


def left(page, name):
    return page.get_by_label(f"{name}: Gominolas al acabar")


def test_counts_are_saved_as_they_are_typed_shared_and_kept_through_a_reopening(server, phone, look):
    game, first, second = two_phones(server, phone)
    for page in (first, second):
        page.goto(f"{game}/days/close")
    left(first, "Begoña").press_sequentially("10")
    first.get_by_label("Bolsa base").fill("4")
    expect(left(second, "Begoña")).to_have_value("10")
    expect(second.get_by_label("Bolsa base")).to_have_value("4")
    first.reload()
    expect(left(first, "Begoña")).to_have_value("10")

    left(second, "Íñigo").focus()
    left(first, "Íñigo").fill("3")
    expect(second.get_by_text("1 bolsa sin contar")).to_be_visible()
    left(second, "Íñigo").fill("5")
    expect(second.get_by_text("ha guardado 3 aquí, así que tu 5")).to_be_visible()
    look(second, "clash")
    assert serious_findings(second) == []
    left(first, "Íñigo").press("Enter")
    expect(left(first, "Zoe")).to_be_focused()
    press(second, "Guardar")
    expect(left(first, "Íñigo")).to_have_value("5")

    first.context.set_offline(True)
    left(first, "Zoe").fill("2")
    expect(first.get_by_text("aún sin guardar")).to_be_visible()
    first.context.set_offline(False)
    expect(left(second, "Zoe")).to_have_value("2")
    first.set_viewport_size({"width": 1100, "height": 800})
    look(first, "wide")

    second.get_by_label("Zoe: Pequis").press_sequentially("12")
    press(second, "Revisar y cerrar")
    expect(second.get_by_role("heading", name="¿Cerrar la jornada 1?")).to_be_visible()
    expect(second.get_by_text("24 gominolas")).to_be_visible()
    look(second, "confirm")
    assert serious_findings(second) == []
    press(second, "Cerrar la jornada y llenar las bolsas")
    expect(first.get_by_text("ya está cerrada")).to_be_visible()
    follow(second, "Reabrir la jornada")
    look(second, "reopen")
    press(second, "Reabrir la jornada")
    expect(left(second, "Íñigo")).to_have_value("5")


def test_a_count_whose_answer_is_lost_does_not_clash_with_the_next_digit(server, phone):
    game, page, _second = two_phones(server, phone)
    page.goto(f"{game}/days/close")
    expect(page.get_by_text(SAVED)).to_be_visible()

    def lose(route):
        route.fetch()
        route.abort()

    page.route("**/days/close", lose, times=1)
    left(page, "Begoña").press("1")
    left(page, "Begoña").press("2")
    expect(page.get_by_text(SAVED)).to_be_visible()
    page.reload()
    expect(left(page, "Begoña")).to_have_value("12")


def test_the_console_asks_about_a_count_typed_before_another_masters_charge(server, phone, look):
    game, first, second = two_phones(server, phone)
    for page in (first, second):
        page.goto(f"{game}/play?everyone")
        follow(page, "Begoña")
    first.get_by_label("¿Cuántas quedan?").fill("10")
    expect(first.get_by_role("button", name="6 total")).to_have_count(0)
    second.get_by_role("button", name="3 total").click()
    second.wait_for_url("**/live")
    first.get_by_label("FUE 2").check()
    expect(first.get_by_text("de 15 a 12")).to_be_visible()
    look(first, "changed")
    press(first, "Quedan 7")
    first.get_by_role("button", name="2 total 4").click()
    expect(first.get_by_text("quedan 5 en la bolsa")).to_be_visible()
