"""A story goes from the organiser's spreadsheet to a player's phone, and ends in an epilogue that everyone reads."""

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.steps import accept, create_game, follow, go_back, invite, press, sign_in_master, unfold

ROSTER = (
    "Personaje\tFUE\tGominolas\tDescripción\tTrasfondo\tSecreto\tFacción\tTramas\tMiedos\tTeléfono\n"
    'Lola\t1\t9\tVende sardinas.\t"Heredaste una barca y sus deudas.\n\nLas noches sin luna desembarcas regaliz."'
    "\tApagaste el faro.\tEl Muelle\tEl naufragio: lo provocó\tLas gaviotas\t600111222\n"
    "Mauro\t2\t9\tVigila la aduana.\tVeinte años en la misma puerta.\tTe dormiste.\tLa Aduana"
    "\tEl naufragio: se culpa\tEl inspector\t600333444"
)


def test_from_the_spreadsheet_to_the_lifted_secrets(server, phone, look):
    master, player = phone(), phone()
    sign_in_master(master, server)
    master.goto(server.url)
    game = create_game(master, "El faro", "Sistema Gominolas")
    master.goto(f"{game}/roster")
    master.get_by_label("O pega sus celdas").fill(ROSTER)
    press(master, "Ver cómo queda")
    unfold(master, "Qué hay en cada columna")
    master.locator("#column8").select_option("player_story")
    press(master, "Aplicar mis cambios")
    expect(master.locator("#who-reads")).to_contain_text("Trasfondo, Secreto, Facción, Miedos")
    look(master, "preview")
    press(master, "Importar el reparto")
    master.wait_for_url(game)

    master.goto(f"{game}/story")
    follow(master, "Lola")
    expect(master.get_by_text("El naufragio: lo provocó")).to_be_visible()
    look(master, "masters")
    story = master.url
    follow(master, "Editar Secreto")
    master.get_by_label("Secreto").fill("Apagaste el faro, y lo volverías a hacer.")
    master.reload()
    expect(master.get_by_label("Secreto")).to_have_value("Apagaste el faro, y lo volverías a hacer.")
    look(master, "editing")
    press(master, "Guardar")
    master.wait_for_url(story)
    master.goto(story.removesuffix("/story"))
    accept(player, invite(master), "Eva")
    player.goto(f"{game}/play")

    master.goto(f"{game}/story")
    press(master, "Entregar las historias")
    expect(player.get_by_role("link", name="Mi historia")).to_be_visible()
    follow(player, "Mi historia")
    expect(player.get_by_text("lo volverías a hacer")).to_be_visible()
    expect(player.get_by_text("lo provocó")).to_have_count(0)
    look(player, "mine")
    assert serious_findings(player) == []
    go_back(player)

    press(master, "Pedir los epílogos")
    expect(player.get_by_role("link", name="Escribir el epílogo")).to_be_visible()
    look(player, "card")
    follow(player, "Escribir el epílogo")
    player.get_by_label("¿Qué fue de Lola?").fill("Ahora es la farera.")
    press(player, "Guardar")
    expect(master.get_by_text("Hay 1 epílogo escrito.")).to_be_visible()
    look(master, "organiser")
    assert serious_findings(master) == []

    follow(master, "Desvelar los secretos")
    master.get_by_label("Miedos").check()
    master.get_by_label("La partida ha terminado").check()
    look(master, "lifting")
    press(master, "Desvelar los secretos")
    master.wait_for_url(f"{game}/story")
    player.goto(f"{game}/whos-who")
    look(player, "whos-who")
    follow(player, "Leer el libro")
    for words in ("Te dormiste.", "Ahora es la farera."):
        expect(player.get_by_text(words)).to_be_visible()
    expect(player.get_by_text("El inspector")).to_have_count(0)
    look(player, "book")
    master.set_viewport_size({"width": 1280, "height": 800})
    look(master, "desktop")
