from dataclasses import replace

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.axe import serious_findings
from tests.browser.conftest import VENUE
from tests.browser.steps import follow, press, unfold
from tests.support.cast import BEGONA

ROSTER = """Personaje;Jugador;FUE;CON;DES;PRE;PER;INT;SUE;Pelea;Esquivar;Labia;Armas;Gominolas
Begoña;Ana;1;2;2;3;2;1;1;1;;2;Sartén +1/x3;12
Íñigo;Luis;3;0;1;0;1;1;0;3;1;;;10
Mayordomo;Eva;2;0;1;1;3;2;0;2;;;;6
"""


def test_from_the_set_up_link_to_a_verdict_an_attack_and_its_defence(new_server, phone, look):
    master, player = phone(), phone()
    steps.set_up(master, new_server)
    game = steps.create_game(master, "Cena en la mansión", "Sistema Gominolas")

    follow(master, "Añadir un personaje")
    follow(master, "Con formulario")
    master.locator("[name=name]").fill("Mayordomo")
    master.get_by_label("PNJ", exact=True).check()
    master.get_by_label("DES · Destreza").fill("1")
    master.get_by_label("Gominolas en la bolsa").fill("5")
    master.get_by_role("button", name="Más filas").first.click()
    master.locator("[name=skill-5-name]").fill("Esquivar")
    master.locator("[name=skill-5-level]").fill("7")
    press(master, "Añadir el personaje")
    expect(master.get_by_role("alert")).to_contain_text("de 0 a 4")
    look(master, "sheet-form")
    master.locator("[name=skill-5-level]").fill("1")
    press(master, "Añadir el personaje")
    expect(master.locator("[data-bag]")).to_have_text("5")

    steps.add_character(master, game, BEGONA)
    look(master, "character")
    steps.accept(player, steps.invite(master), "Pablo")
    expect(master.locator("#holder")).to_contain_text("Pablo")
    master.goto(game)
    follow(master, "Primera escena")

    follow(player, "Cena en la mansión")
    follow(player, "Primera escena")
    follow(player, "Actuar")
    player.get_by_label("FUE 1*").check()
    player.get_by_label("Atletismo 2*").check()
    player.get_by_label("Motivo").fill("Trepar por la enredadera")
    eat = player.get_by_label("Gominolas que te comes")
    expect(eat).to_have_value("2")
    expect(player.locator(".preview")).to_contain_text("puedes comerte hasta 5")
    eat.fill("6")
    press(player, "Comer y fijar el total")
    expect(player.get_by_role("alert")).to_contain_text("media bolsa")
    expect(player.get_by_label("Motivo")).to_have_value("Trepar por la enredadera")
    eat.fill("5")
    expect(player.locator(".preview .total")).to_have_text("= 6")
    look(player, "act")
    press(player, "Comer y fijar el total")
    expect(player.locator(".pending")).to_contain_text("quedan 4 en la bolsa")

    master.get_by_label("Dificultad", exact=True).fill("8")
    look(master, "judge")
    press(master, "Dar la dificultad")
    expect(player.locator(".verdict .outcome")).to_have_text("Fallo")

    follow(player, "Actuar")
    player.get_by_label("Un ataque").check()
    player.get_by_label("DES 2").check()
    player.get_by_label("Pelea 1").check()
    player.get_by_label("Sartén").check()
    player.get_by_label("Objetivo").select_option(label="Mayordomo")
    eat.fill("2")
    press(player, "Comer y fijar el total")
    expect(master.locator(".pending .preview .total")).to_have_text("= 2")
    look(master, "defend")
    press(master, "Comer y defenderse")
    expect(player.locator(".verdict .outcome").last).to_contain_text("categoría 2 · daño 4")
    look(player, "scene")


def lose_the_next_answer(page):
    """The next form reaches the server, and its answer never reaches the page."""
    network = page.context.new_cdp_session(page)
    lost = []

    def on_answer(paused):
        request = {"requestId": paused["requestId"]}
        if paused.get("responseStatusCode") == 204 and not lost:
            lost.append(paused)
            network.send("Fetch.failRequest", {**request, "errorReason": "ConnectionReset"})
        else:
            network.send("Fetch.continueRequest", request)

    network.on("Fetch.requestPaused", on_answer)
    network.send("Fetch.enable", {"patterns": [{"urlPattern": "*/choice/*", "requestStage": "Response"}]})


def find(master, game, letters):
    master.goto(f"{game}/play")
    master.get_by_label("¿Quién actúa?").fill(letters)
    return master.locator("#found a")


def test_a_day_at_the_venue_from_the_import_through_a_fight_to_the_next_days_bags(new_server, phone, look):
    master, ana = phone(), phone()
    steps.set_up(master, replace(new_server, greeting=new_server.greeting.replace("127.0.0.1", VENUE)))
    assert master.evaluate("isSecureContext") is False
    game = steps.create_game(master, "La casona", "Sistema Gominolas")
    follow(master, "Importar el reparto")
    master.get_by_label("O pega sus celdas").fill(ROSTER)
    press(master, "Ver cómo queda")
    press(master, "Importar el reparto")
    expect(master.get_by_role("link", name="Abrir la consola")).to_be_in_viewport()
    look(master, "game")

    # An ordinary action, with every tap counted by the browser.
    follow(master, "Abrir la consola")
    master.wait_for_url("**/play")
    master.add_init_script("addEventListener('pointerdown', () => sessionStorage.taps++)")
    master.reload()
    master.evaluate("sessionStorage.taps = 0")
    expect(master.get_by_label("¿Quién actúa?")).to_be_focused()
    master.keyboard.type("ini")
    expect(master.locator("#found a")).to_have_count(1)
    look(master, "console")
    master.locator("#found a").tap()
    master.get_by_label("FUE 3").tap()
    master.get_by_label("Pelea 3").tap()
    expect(master.get_by_role("button", name="2 total 8")).to_be_in_viewport()
    look(master, "console-action")
    assert serious_findings(master) == []
    master.get_by_role("button", name="2 total 8").tap()
    expect(master.locator(".pending .total")).to_have_text("= 8")
    look(master, "console-difficulty")
    master.get_by_role("button", name="7", exact=True).tap()
    expect(master.locator(".outcome")).to_have_text("Éxito categoría 1")
    assert master.evaluate("sessionStorage.taps") == "5"
    look(master, "console-result")

    # A player acts from her card, with fewer sweets than the table thought.
    find(master, game, "ana").click()
    follow(master, "Ficha e historial")
    link = steps.invite(master)
    steps.accept(ana, f"{game.partition('/games')[0]}/i/{link.rpartition('/')[2]}", "Ana")
    master.goto(f"{game}/play")
    follow(ana, "Actuar")
    ana.get_by_label("PRE 3").check()
    ana.get_by_label("Motivo").fill("Sonsacar a la cocinera")
    expect(ana.get_by_label("¿Cuántas quedan?")).to_have_value("12")
    ana.get_by_label("¿Cuántas quedan?").fill("9")
    expect(ana.locator(".preview")).to_contain_text("puedes comerte hasta 5")
    ana.get_by_label("Gominolas que te comes").fill("1")
    look(ana, "card-action")
    press(ana, "Comer y fijar el total")
    expect(master.locator("#waiting")).to_contain_text("Sonsacar a la cocinera")
    look(master, "console-waiting")
    assert serious_findings(master) == []
    follow(master, "Sonsacar a la cocinera")
    press(master, "5")
    expect(ana.locator(".outcome")).to_have_text("Fallo")
    expect(ana.locator("[data-bag]")).to_have_text("8")
    look(ana, "card")
    assert serious_findings(ana) == []

    # An opposed action on her phone alone.
    follow(ana, "Acción enfrentada")
    ana.get_by_label("Contra").select_option(label="Mayordomo")
    ana.get_by_label("Elegimos los dos en este móvil").check()
    press(ana, "Desafiar")
    ana.get_by_label("PRE 3").check()
    press(ana, "Sellar la elección")
    expect(ana.get_by_text("Pásale el móvil a Mayordomo")).to_be_visible()
    look(ana, "pass-the-phone")
    with ana.expect_response(lambda response: "/choice/" in response.url and response.status == 302):
        steps.go_back(ana)
    expect(ana.get_by_text("Pásale el móvil a Mayordomo")).to_be_visible()
    expect(ana.get_by_label("PRE 3")).to_have_count(0)
    follow(ana, "Soy Mayordomo")
    ana.get_by_role("group", name="Nivel de tu característica").get_by_label("1").check()
    ana.get_by_label("¿Cuántas quedan?").fill("6")
    look(ana, "on-paper")
    press(ana, "Sellar la elección")
    expect(ana.locator(".outcome")).to_contain_text("Gana Begoña")
    look(ana, "opposed")
    follow(ana, "Mi ficha")

    # Íñigo, who has no phone, jumps her.
    find(master, game, "ini").click()
    follow(master, "Empezar un combate")
    master.get_by_label("Contra", exact=True).select_option(label="Begoña")
    master.get_by_label("Por sorpresa").check()
    unfold(master, "Más combatientes")
    master.get_by_role("checkbox", name="Mayordomo").check()
    look(master, "start-fight")
    press(master, "Empezar el combate")
    follow(master, "Atacar")
    expect(master.get_by_role("button", name="3 total 6")).to_be_visible()
    look(master, "attack")
    master.get_by_role("button", name="3 total 6").click()

    expect(ana.get_by_role("link", name="Defenderse")).to_be_visible()
    look(ana, "card-attacked")
    follow(ana, "Defenderse")
    ana.get_by_label("Gominolas que te comes").fill("2")
    lose_the_next_answer(ana)
    press(ana, "Sellar la defensa")
    expect(ana.locator("#toast")).to_contain_text("Sin conexión")
    expect(master.locator("#last-blow")).to_contain_text("6 contra 4")
    look(ana, "no-signal")
    press(ana, "Sellar la defensa")
    begona = ana.locator("[data-fighter=Begoña]")
    expect(begona.locator("[data-bag]")).to_have_text("6")
    expect(begona.locator("[data-hit-points]")).to_have_text("20")
    expect(ana.locator(".entry.blow")).to_have_count(1)
    look(ana, "fight-player")

    follow(ana, "Atacar")
    ana.get_by_label("Sartén").check()
    ana.get_by_label("Gominolas que te comes").fill("3")
    press(ana, "Sellar el ataque")
    follow(master, "Elegir por Íñigo")
    master.get_by_role("button", name="0 total 2").click()
    expect(ana.locator("#last-blow")).to_contain_text("daño 9")
    press(master, "Siguiente turno")
    press(ana, "Puja por la iniciativa")
    follow(ana, "Elegir en secreto")
    look(ana, "bid")
    press(ana, "Sellar la puja")
    expect(master.get_by_role("link", name="Elegir por")).to_have_count(2)
    look(master, "bidding")
    follow(master, "Elegir por Íñigo")
    master.get_by_role("button", name="2 total 3").click()
    expect(master.get_by_role("heading", name="Mayordomo")).to_be_visible()
    master.get_by_role("button", name="0 total 1").click()
    expect(master.locator(".fighters > .up")).to_contain_text("Herida grave")
    look(master, "fight")
    assert serious_findings(master) == []
    press(master, "Terminar el combate")
    expect(ana.get_by_role("heading", name="El combate ha terminado")).to_be_visible()
    follow(ana, "Mi ficha")

    master.goto(f"{game}/play")
    follow(master, "Cerrar la jornada")
    master.get_by_label("Begoña: Gominolas al acabar").fill("1")
    master.get_by_label("Begoña: Pequis").fill("6")
    master.get_by_label("Gominolas por pequi").fill("1,5")
    master.get_by_label("Bolsa base").fill("2")
    press(master, "Revisar y cerrar")
    press(master, "Cerrar la jornada y llenar las bolsas")
    expect(ana.locator("[data-bag]")).to_have_text("11")
    expect(ana.locator("[data-luck]")).to_have_text("1")
