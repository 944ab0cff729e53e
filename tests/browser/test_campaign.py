"""A master and three players, each on a phone."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import follow, press, unfold
from tests.support.cast import BIGOTES, CHISPAS, GUARDIA

LUPE = "Nombre: Lupe\nReflejos 4, Empatía 2\nPotra 5\nHabilidades: Sigilo 3\n"


@pytest.fixture
def table(server, phone):
    """The game is laid through the API. Everyone then takes their seat by their own link."""
    master = phone()
    steps.sign_in_master(master, server)
    with server.client(server.master_token) as api:

        def post(route, **body):
            return api.post(route, json=body).raise_for_status().json()

        game = post("/games", name="Barnacity arde", system="fanhunter")["id"]
        scene = post(f"/games/{game}/scenes", title="La plaza")["id"]
        post(f"/games/{game}/characters", sheet=GUARDIA, npc=True)

        def sit(sheet, name):
            character = post(f"/games/{game}/characters", sheet=sheet)["id"]
            page = phone()
            steps.accept(page, post(f"/characters/{character}/invites")["url"], name)
            page.goto(f"{server.url}/scenes/{scene}")
            return page

        master.goto(f"{server.url}/scenes/{scene}")
        yield SimpleNamespace(master=master, sit=sit, post=post, game=f"{server.url}/games/{game}", square=master.url)


def write(page, text):
    page.get_by_label("Tu mensaje").fill(text)
    press(page, "Enviar")
    expect(page.locator("#timeline")).to_contain_text(text)


def mark(page, group, *names):
    for name in names:
        page.get_by_role("group", name=group, exact=True).get_by_label(name).check()


def book_of(page, game):
    page.goto(game)
    with page.expect_download() as download:
        page.locator("a[href$='book?download']").click()
    return download.value.path().read_text("utf-8")


def test_a_split_party_a_sealed_contest_a_missed_deadline_an_annulled_roll_and_the_books(table, look):
    master = table.master
    chispas, bigotes, lupe = table.sit(CHISPAS, "Pablo"), table.sit(BIGOTES, "Rosa"), table.sit(LUPE, "Nuria")
    write(master, "Amanece en la plaza.")

    # Two of them go down the sewer, and the third does not even learn that the scene exists.
    master.goto(table.game)
    follow(master, "Nueva escena")
    master.get_by_label("Título").fill("La cloaca")
    master.locator("[name=reach][value=some]").check()
    mark(master, "Personajes", "Chispas Muñoz", "Bigotes")
    press(master, "Abrir la escena")
    expect(master.get_by_role("heading", name="La cloaca")).to_be_visible()
    sewer = master.url
    write(master, "Un tebeo flota hacia el desagüe.")
    for page in (chispas, bigotes):
        page.goto(table.game)
        follow(page, "La cloaca")
    assert lupe.goto(sewer).status == 404
    lupe.goto(table.game)
    expect(lupe.locator("main")).to_contain_text("La plaza")
    expect(lupe.locator("main")).not_to_contain_text("cloaca")

    # They both grab for it. Nobody sees what Chispas has sealed until Bigotes has chosen.
    follow(master, "Competición")
    master.get_by_label("Rasgo", exact=True).first.select_option("Reflejos")
    for name in ("Chispas Muñoz", "Bigotes"):
        master.get_by_label(name).first.check()
    press(master, "Empezar la competición")
    chispas.locator("[name=luck][value='3']").check()
    press(chispas, "Sellar mi elección")
    expect(chispas.locator(".pending .rows")).to_contain_text("3 de potra")
    for page in (bigotes, master):
        expect(page.locator(".pending .rows .badge")).to_have_text(["eligiendo", "sellado"])
    look(bigotes, "sealed")
    bigotes.locator("[name=luck][value='1']").check()
    press(bigotes, "Sellar mi elección")
    for page in (master, chispas, bigotes):
        expect(page.locator(".contest_roll .chain")).to_have_count(2 + 1 + 3 + 3)

    # Lupe leaves a standing order and misses her deadline, so the story goes on without her.
    follow(lupe, "Lupe")
    unfold(lupe, "Cambiar mi orden permanente")
    lupe.get_by_label("Potra que gastar en cada tirada").fill("2")
    look(lupe, "standing-order")
    lupe.locator("#standing-order").get_by_role("button", name="Guardar").click()
    expect(lupe.locator("#standing-order")).to_contain_text("hasta 2 de potra")
    lupe.goto(table.square)
    master.goto(table.square)
    follow(master, "Pedir chequeo")
    press(master, "Todo el grupo")
    expect(master.locator("[name=character]:checked")).to_have_count(3)
    for name in ("Chispas Muñoz", "Bigotes"):
        master.get_by_role("group", name="Quién tira").get_by_label(name).uncheck()
    master.get_by_label("Rasgo", exact=True).select_option("Sigilo")
    look(master, "ask")
    unfold(master, "Sin esperas")
    master.get_by_label("Plazo").select_option(label="1 día")
    master.get_by_label("Si sale bien").fill("El guardia pasa de largo.")
    master.get_by_label("Si sale mal").fill("El guardia toca el silbato.")
    look(master, "ask-no-waiting")
    press(master, "Pedir el chequeo")
    expect(lupe.locator(".deadline")).to_contain_text("dentro de 23 horas")
    assert "El guardia" not in lupe.content()
    look(lupe, "deadline")
    look(master, "deadline-master")
    check = lupe.locator(".pending").get_attribute("id").removeprefix("p-")
    table.post(f"/entries/{check}/deadline", deadline_in=1)  # the form offers nothing so short
    roll = lupe.locator(".entry.roll")
    expect(roll).to_contain_text("tirada automática al vencer el plazo")
    expect(roll).to_contain_text("gasta 2 de potra, se queda con 3")
    passed = roll.locator(".outcome").inner_text() == "Éxito"
    told, untold = ("pasa de largo", "silbato") if passed else ("silbato", "pasa de largo")
    expect(roll).to_contain_text(told)

    master.locator(".entry.roll").get_by_role("link", name="Anular").click()
    master.get_by_label("Por qué").fill("Lupe avisó de que estaba de viaje")
    press(master, "Anular y devolver")
    expect(roll).to_contain_text("Anulada: Lupe avisó")
    expect(lupe.locator("#purses b")).to_have_text("5")
    look(lupe, "annulled")

    unfold(lupe, "En secreto")
    lupe.get_by_label("Solo el máster").check()
    write(lupe, "Trabajo para el enemigo.")

    # Each book holds what that seat may see, and nothing else.
    everyone = {"Amanece en la plaza", told, "Lupe avisó", "al vencer el plazo"}
    below, hers = {"La cloaca", "Un tebeo flota"}, {"para el enemigo", "gasta 2 de potra"}
    spent = {chispas: "gasta 3 de potra", bigotes: "gasta 1 de potra"}
    anything = everyone | below | hers | set(spent.values())
    readers = {
        master: anything,
        lupe: everyone | hers,
        **{page: {*everyone, *below, own} for page, own in spent.items()},
    }
    for page, allowed in readers.items():
        book = book_of(page, table.game)
        assert {phrase for phrase in anything if phrase in book} == allowed
        assert page is master or untold not in book


def test_a_fight_with_a_house_suggestion_and_a_volunteered_roll(table, look):
    master, player = table.master, table.sit(CHISPAS, "Pablo")
    master.reload()
    follow(master, "Empezar un combate")
    master.get_by_label("Por turnos").check()
    master.get_by_label("Guardia").check()
    look(master, "start-fight")
    press(master, "Empezar el combate")
    expect(player.locator("#rounds h2")).to_have_text("Le toca a Chispas Muñoz")

    player.get_by_label("Tu mensaje").fill("Me escurro entre los puestos.")
    press(player, "Añadir una tirada")
    player.get_by_label("Rasgo", exact=True).select_option("Sigilo")
    player.get_by_label("Potra", exact=True).fill("1")
    expect(player.locator(".figures")).to_contain_text("46,3")
    look(player, "volunteer")
    press(player, "Enviar y tirar")
    expect(master.locator(".entry.post")).to_contain_text("Me escurro")
    expect(player.get_by_role("button", name="Añadir una tirada")).to_be_visible()
    expect(player.get_by_label("Tu mensaje")).to_have_value("")
    unfold(master, "Cuenta qué pasa")
    master.get_by_label("Cuenta qué pasa").fill("Vuelcas un *cesto*.")
    look(master, "judge")
    press(master, "Resolver la tirada")
    expect(player.locator(".judgement .outcome")).to_have_text(re.compile("Éxito|Fallo"))
    expect(player.locator(".judgement em")).to_have_text("cesto")
    press(player, "He terminado mi turno")
    expect(master.locator("#rounds h2")).to_have_text("Le toca a Guardia")

    follow(master, "Pedir chequeo")
    unfold(master, "Sugerencias caseras")
    master.get_by_label("Cuerpo a cuerpo, contra").select_option(label="Guardia")
    look(master, "suggestions")
    press(master, "Arma enorme")
    exact = master.get_by_label("O una dificultad exacta")
    expect(exact).to_have_value("10")
    expect(master.locator(".note[role=status]")).to_be_in_viewport()
    look(master, "suggested")
    exact.fill("11")
    exact.press("Enter")
    expect(master.locator(".pending .what")).to_contain_text("Combate contra 11")

    master.locator("#faces > a").click()
    follow(master, "Orden y ritmo")
    press(master, "Subir")
    expect(master.locator(".arranging b")).to_have_text(["Guardia", "Chispas Muñoz"])
    look(master, "arrange")
    press(master, "Terminar el combate")
    expect(player.locator("#rounds")).to_have_count(0)
    look(player, "fight-over")
    follow(player, "Reglas")
    expect(player.locator("#F3")).to_contain_text("nuestra lectura")
    look(player, "rules")
