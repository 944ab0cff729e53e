"""What people do on the pages, in Spanish."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def wait_for_answers(page):
    """A result can show by the live stream before its form is answered and starts afresh."""
    mine = "`potra-unanswered:${document.body.dataset.account}:`"
    page.wait_for_function(f"() => !Object.keys(localStorage).some((each) => each.startsWith({mine}))")


def go_back(page):
    # A page from the back-forward cache fires no load event, which Playwright's own go_back waits for.
    page.evaluate("history.back()")


def sign_in_master(page, server):
    page.goto(server.master_link)
    press(page, "Entrar")
    page.wait_for_url("**/account/password")


def set_up(page, server):
    page.goto(server.links[0])
    page.get_by_label("Tu nombre").fill("Marta")
    page.get_by_label("Usuario").fill("marta")
    page.get_by_label("Contraseña").fill("tebeos a medianoche")
    press(page, "Crear mi cuenta")
    expect(page.get_by_role("heading", name="Tus partidas")).to_be_visible()


def create_game(page, name, system):
    follow(page, "Nueva partida")
    page.get_by_label("Nombre de la partida").fill(name)
    page.get_by_label(system, exact=True).check()
    press(page, "Crear la partida")
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    return page.url


def paste_sheet(page, game, sheet, role="Un jugador"):
    page.goto(game)
    follow(page, "Añadir un personaje")
    page.get_by_label("La ficha").fill(sheet)
    page.get_by_label(role, exact=True).check()
    expect(page.get_by_text("Lo que ha entendido Potra")).to_be_visible()


def add_character(page, game, sheet, role="Un jugador"):
    paste_sheet(page, game, sheet, role)
    press(page, "Añadir el personaje")
    expect(page.get_by_role("heading", name="Historial")).to_be_visible()
    return page.url


def invite(page):
    """From a character's page."""
    press(page, "Invitar a su jugador")
    return page.get_by_role("textbox", name="El enlace").input_value()


def accept(page, link, name):
    page.goto(link)
    page.get_by_label("Tu nombre").fill(name)
    press(page, "Sentarme a la mesa")
    page.wait_for_url(lambda url: "/i/" not in url)


def enter(page, link):
    page.goto(link)
    press(page, "Entrar")
    expect(page.get_by_role("heading", name="Tus partidas")).to_be_visible()


def unfold(page, summary):
    page.locator("summary", has_text=summary).first.click()
