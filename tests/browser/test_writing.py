import io
import os
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import accept, follow, press, sign_in_master, unfold
from tests.support import cast

WHISPER = "Me guardo el tebeo"


def photo(name):
    out = io.BytesIO()
    Image.effect_mandelbrot((900, 600), (-2, -1, 1, 1), 40).save(out, "JPEG")
    return {"name": name, "mimeType": "image/jpeg", "buffer": out.getvalue()}


def test_writing_secrets_and_the_book(server, phone, look, tmp_path):
    api = server.client(server.master_token)
    game = api.post("/games", json={"name": "La última librería", "system": "fanhunter"}).json()["id"]
    hero, _foe = (
        api.post(f"/games/{game}/characters", json={"sheet": sheet}).json()["id"]
        for sheet in (cast.CHISPAS, cast.BIGOTES)
    )
    scene = api.post(f"/games/{game}/scenes", json={"title": "El sótano"}).json()["id"]
    api.post(f"/scenes/{scene}/posts", json={"text": "Huele a **papel viejo**.\n\n—¿Quién va? ||Es el librero.||"})
    api.post(f"/scenes/{scene}/rolls", json={"expression": "3d6", "reason": "Tebeos en la caja"})
    player, master = phone(), phone()
    accept(player, api.post(f"/characters/{hero}/invites").json()["url"], "Pablo")
    sign_in_master(master, server)

    player.goto(f"{server.url}/characters/{hero}")
    follow(player, "Poner un retrato")
    player.get_by_label("Imagen").set_input_files(photo("yo.jpg"))
    look(player, "portrait")
    press(player, "Usar esta imagen")
    expect(player.get_by_text("Cambiar el retrato")).to_be_visible()

    # A draft comes back after an expired login, still secret.
    address = f"{server.url}/scenes/{scene}"
    player.goto(address)
    text, readers = player.get_by_label("Tu mensaje"), player.locator(".composer .readers")
    expect(readers).to_have_text("Para toda la partida", use_inner_text=True)
    look(player, "calm")
    press(player, "Raya de diálogo")
    press(player, "Negrita")
    player.keyboard.type(WHISPER)
    expect(text).to_have_value(f"—**{WHISPER}**")
    unfold(player, "secreto")
    player.get_by_label("Bigotes").check()
    expect(readers).to_contain_text("el máster, Bigotes, tú", use_inner_text=True)
    login = player.context.cookies()
    player.context.clear_cookies(name="potra_login")
    press(player, "Enviar")
    player.wait_for_url("**/sign-in*")
    api.post(f"/scenes/{scene}/posts", json={"text": "Se apaga la luz."})
    player.context.add_cookies(login)
    player.goto(address)
    expect(text).to_have_value(f"—**{WHISPER}**")
    expect(readers).to_contain_text("Bigotes", use_inner_text=True)

    unfold(player, "imágenes")
    player.get_by_label("Añadir imágenes").set_input_files(photo("tebeo.jpg"))
    press(player, "Vista previa")
    expect(player.locator(".proof strong")).to_have_text(WHISPER)
    look(player, "preview")
    master.goto(address)
    press(player, "Enviar")
    expect(player.locator(".missed")).to_contain_text("Se apaga la luz.")
    look(player, "overtaken")
    press(player, "Enviar")
    expect(text).to_have_value("")
    expect(master.locator(".entry.secret img.picture")).to_have_js_property("naturalWidth", 900)
    expect(master.locator(".composer .readers")).to_contain_text("Bigotes, Chispas", use_inner_text=True)
    look(master, "secret")
    player.reload()
    expect(text).to_have_value("")

    follow(player, "Editar")
    text.fill(f"{WHISPER} de la canción.")
    look(player, "edit")
    press(player, "Guardar")
    expect(master.get_by_text("Editado ·")).to_be_visible()
    follow(player, "Buscar")
    player.get_by_role("searchbox").fill("CANCION")
    press(player, "Buscar")
    expect(player.locator("mark")).to_have_text("canción")
    look(player, "search")

    api.post(f"/scenes/{scene}/posts", json={"text": "El librero es un espía.", "recipients": [hero]})
    follow(master, "Mostrar a otros")
    look(master, "widen")
    master.goto(address)
    follow(master, "Ajustes de la escena")
    master.get_by_label("Solo algunos personajes").check()
    master.get_by_label("Bigotes").check()
    look(master, "settings")
    press(master, "Guardar")
    follow(master, "Ver como un jugador")
    press(master, "Bigotes")
    follow(master, "El sótano")
    expect(master.get_by_text("Viendo como Bigotes")).to_be_visible()
    expect(master.get_by_text("El librero es un espía.")).to_have_count(0)
    look(master, "view-as")

    master.goto(f"{server.url}/games/{game}")
    with master.expect_download() as download:
        follow(master, "Descargar el libro")
    download.value.save_as(tmp_path / "book.html")
    press(master, "Volver a mi vista")
    expect(master.get_by_text("Viendo como")).to_have_count(0)
    master.goto((tmp_path / "book.html").as_uri())
    look(master, "book")
    pdf = master.pdf(path=Path(os.environ.get("POTRA_TEST_SHOTS", tmp_path), "book.pdf"), format="A4")
    printed = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    assert (WHISPER in printed, "Es el librero." in printed, "espía" in printed) == (True, True, False)


def test_the_readers_follow_the_scene_while_someone_writes(server, phone, look):
    api = server.client(server.master_token)

    def post(route, **body):
        return api.post(route, json=body).raise_for_status().json()

    game = post("/games", name="La última librería", system="fanhunter")["id"]
    hero, foe = (post(f"/games/{game}/characters", sheet=sheet)["id"] for sheet in (cast.CHISPAS, cast.BIGOTES))
    scene = post(f"/games/{game}/scenes", title="El sótano", cast=[hero])["id"]
    player = phone()
    accept(player, post(f"/characters/{hero}/invites")["url"], "Pablo")
    player.goto(f"{server.url}/scenes/{scene}")
    text, readers = player.get_by_label("Tu mensaje"), player.locator(".composer .readers")

    # With the cursor in an empty box, a secret that arrives is answered in secret.
    text.click()
    post(f"/scenes/{scene}/posts", text="Oyes pasos.", recipients=[hero])
    expect(readers).to_have_text("Secreto. Destinatarios: el máster, tú", use_inner_text=True)
    player.keyboard.type("Me escondo.")
    press(player, "Enviar")
    expect(player.locator(".entry.secret", has_text="Me escondo.")).to_be_visible()
    expect(text).to_have_value("")

    # The conversation stays secret until the writer opens it.
    player.get_by_label("Solo el máster").uncheck()
    text.fill(WHISPER)
    post(f"/scenes/{scene}/edit", cast=[hero, foe], title="La trastienda")
    expect(readers).to_contain_text("Bigotes", use_inner_text=True)
    expect(text).to_be_focused()
    expect(player).to_have_title("La trastienda · Potra")
    player.get_by_label("Bigotes").check()
    post(f"/characters/{foe}/sheet", sheet=cast.BIGOTES.replace("Bigotes", "Patillas"))
    expect(player.get_by_label("Patillas")).to_be_checked()
    expect(readers).to_contain_text("Patillas", use_inner_text=True)

    post(f"/scenes/{scene}/edit", cast=[hero])
    expect(readers).to_have_text("Secreto. Destinatarios: el máster, tú", use_inner_text=True)
    look(player, "reader-gone")
    press(player, "Enviar")
    expect(player.locator(".entry.secret", has_text=WHISPER)).to_be_visible()
