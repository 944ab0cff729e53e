"""From a master's post to the player's novedades, and on to the reminder and the e-mail."""

import time

from playwright.sync_api import expect

from tests.browser.steps import accept, follow, press
from tests.support import cast
from tests.support.inbox import Inbox
from tests.support.running import serving


def arrives(inbox, count):
    for _ in range(300):
        if len(inbox) >= count:
            return inbox[count - 1].get_content()
        time.sleep(0.1)
    raise AssertionError("No mail came")


def test_a_player_finds_their_turn_passes_it_and_is_mailed_the_next(tmp_path, phone, look):
    inbox = Inbox()
    relay = f"smtp://127.0.0.1:{inbox.port}"
    with inbox.open(), serving(tmp_path / "data", prepared=True, POTRA_SMTP_URL=relay) as server:
        master = server.client(server.master_token)

        def send(route, **body):
            return master.post(route, json=body).raise_for_status().json()

        game = send("/games", name="Barnacity nunca duerme", system="fanhunter")["id"]
        scene, other = (send(f"/games/{game}/scenes", title=each)["id"] for each in ("El sótano", "Fuera de juego"))
        hero, foe = (send(f"/games/{game}/characters", sheet=each)["id"] for each in (cast.CHISPAS, cast.BIGOTES))
        code = send(f"/characters/{foe}/invites")["code"]
        server.client().post(f"/invites/{code}/accept", json={"name": "Rosa"}).raise_for_status()
        page = phone()
        accept(page, send(f"/characters/{hero}/invites")["url"], "Pablo")
        follow(page, "Novedades")
        expect(page.get_by_text("Estás al día")).to_be_visible()
        look(page, "empty")

        send(f"/scenes/{scene}/posts", text="La puerta cruje. ¿Qué hacéis?")
        send(f"/scenes/{other}/rolls", expression="1d6")
        check = send(f"/scenes/{scene}/checks", character=hero, trait="Reflejos", difficulty=10, reason="Esquivar")
        expect(page.get_by_text("Debes una tirada")).to_be_visible()
        page.reload()
        expect(page.locator("#news-count")).to_have_text("2")
        look(page, "news")
        send(f"/entries/{check['id']}/cancel")
        follow(page, "Ir al primero sin leer")
        expect(page.locator("#awaited")).to_contain_text("Tú")
        look(page, "scene")
        press(page, "Nada que añadir")
        expect(page.locator("#awaited")).not_to_contain_text("Tú")
        expect(page.locator("#news-count")).to_have_text("1")
        follow(page, "El grupo")
        follow(page, "Mandar un recordatorio")
        assert "Estamos esperando a" in page.get_by_label("El recordatorio").input_value()
        look(page, "reminder")
        page.goto(f"{server.url}/games/{game}/absences")
        look(page, "absences")

        page.goto(f"{server.url}/mail")
        page.get_by_label("Tu dirección de correo").fill("pablo@example.org")
        press(page, "Enviarme la confirmación")
        expect(page.get_by_text("Busca nuestro correo")).to_be_visible()
        look(page, "mail")
        page.goto(next(word for word in arrives(inbox, 1).split() if word.startswith("http")))
        press(page, "Confirmar mi dirección")
        expect(page.get_by_text("cuando te toca")).to_be_visible()
        send(f"/scenes/{scene}/posts", text="Algo se mueve.")
        page.goto(arrives(inbox, 2).split()[-1])
        look(page, "stop")
        press(page, "Dejar de recibir correos")
        expect(page.get_by_text("ha olvidado tu dirección")).to_be_visible()
