from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import follow, press


def test_a_group_comes_in_by_one_link_and_one_of_them_makes_a_narizon(server, phone, look):
    master, ana, bea = phone(), phone(), phone()
    steps.sign_in_master(master, server)
    master.goto(server.url)
    game = steps.create_game(master, "Barnacity arde", "Fanhunter")
    master.goto(f"{game}/new-characters")
    press(master, "Ofrecerlos todos")
    expect(master.get_by_role("link", name="Pelusa")).to_be_visible()
    look(master, "budget")
    follow(master, "Invitar a todo el grupo")
    press(master, "Crear la invitación")
    link = master.get_by_role("textbox", name="El enlace").input_value()

    ana.goto(link)
    ana.get_by_label("Tu nombre").fill("Ana")
    ana.get_by_label("Pelusa").check()
    look(ana, "invitation")
    press(ana, "Sentarme a la mesa")
    expect(master.get_by_text("Pueden usarlo 3 personas más")).to_be_visible()
    look(master, "link")

    steps.accept(bea, link, "Bea")
    expect(bea.get_by_text("te quedan 4 de 20")).to_be_in_viewport()
    bea.get_by_label("Nombre", exact=True).first.fill("Lupe")
    bea.get_by_role("group", name="Empatía").get_by_label("5").check()
    bea.get_by_label("Sigilo").fill("3")
    bea.reload()
    expect(bea.locator(".preview")).to_contain_text("te queda 1 de 20")
    expect(bea.locator(".preview")).to_contain_text("Potra 15")
    look(bea, "builder")
    press(bea, "Enviar al máster")
    expect(bea.get_by_role("alert")).to_contain_text("suman 19")
    look(bea, "warned")
    press(bea, "Enviarla tal cual")
    expect(bea.get_by_text("Bea ha traído una ficha.")).to_be_visible()
