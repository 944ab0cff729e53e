"""A host with no terminal: from the page that opens by itself to a backup restored on another computer."""

import subprocess
import sys
import time

from playwright.sync_api import expect

from tests.browser.steps import create_game, follow, press, unfold
from tests.support.people import PASSWORD
from tests.support.running import POTRA, serving

RESTARTS_WITHIN = 60_000


def browser_that_notes(file):
    """The variable that has `webbrowser` run a program which writes the address down."""
    script = file.with_suffix(".py")
    script.write_text(f"import sys; print(sys.argv[1], file=open({str(file)!r}, 'a'))")
    return {"BROWSER": f'"{sys.executable}" "{script}" %s'}


def opened(file, count):
    for _ in range(300):
        if file.exists() and len(addresses := file.read_text().split()) >= count:
            return addresses[count - 1]
        time.sleep(0.1)
    raise AssertionError("The browser was not opened")


def test_a_host_sets_up_opens_up_backs_up_stops_and_moves_house(tmp_path, phone, look):
    notes, page = tmp_path / "opened.txt", phone(viewport={"width": 1280, "height": 800})
    with serving(tmp_path / "old", "--open", **browser_that_notes(notes)) as server:
        page.goto(opened(notes, 1))
        for label, value in (("Tu nombre", "Marta"), ("Usuario", "marta"), ("Contraseña", PASSWORD)):
            page.get_by_label(label).fill(value)
        press(page, "Crear mi cuenta")
        create_game(page, "Barnacity", "Fanhunter")

        subprocess.run([*POTRA, "serve", "--open", "--data", server.data], env=server.env, check=True)
        page.goto(opened(notes, 2))
        follow(page, "Página del anfitrión")
        look(page, "overview")
        follow(page, "Quién puede entrar")
        press(page, "Probarlo")
        expect(page.get_by_text("Funciona")).to_be_visible()
        follow(page, "Volver")
        page.get_by_label("Una dirección pública", exact=True).check()
        unfold(page, "Sobre la dirección pública")
        page.get_by_label("La dirección pública", exact=True).fill("casa.example.org")
        press(page, "Guardar")
        expect(page.get_by_label("El enlace")).to_have_value("https://casa.example.org", timeout=RESTARTS_WITHIN)
        look(page, "access")

        follow(page, "Volver")
        follow(page, "Copias de seguridad")
        with page.expect_download() as download:
            press(page, "Descargar una copia")
        download.value.save_as(tmp_path / "copia.zip")
        page.reload()
        look(page, "backups")
        follow(page, "Volver")
        unfold(page, "Parar Potra")
        press(page, "Pararlo ahora")
        expect(page.get_by_text("Potra se ha parado")).to_be_visible()
        assert server.process.wait(30) == 0

    page.context.clear_cookies()
    with serving(tmp_path / "new", "--open", **browser_that_notes(notes)):
        page.goto(opened(notes, 3))
        follow(page, "Tengo una copia")
        page.get_by_label("Un archivo de copia").set_input_files(tmp_path / "copia.zip")
        page.get_by_label("Dejar todas las partidas").check()
        press(page, "Restaurarla")
        page.wait_for_url("**/sign-in*", timeout=RESTARTS_WITHIN)
        page.get_by_label("Usuario").fill("marta")
        page.get_by_label("Contraseña").fill(PASSWORD)
        press(page, "Entrar")
        expect(page.get_by_text("Barnacity")).to_be_visible()
