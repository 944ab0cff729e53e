"""One journey of each game in Firefox and in WebKit, which is Safari's engine. The player's window is a phone's."""

from contextlib import ExitStack

import pytest
from PIL import Image

from tests.platforms.webdriver import DESKTOP, PHONE, Person, firefox, webkit
from tests.support.running import serving

NARIZON = """Nombre: Chispas
Combate 3, Disparo 9, Músculos 3, Reflejos 3
Sigilo 4
Potra 6
Pupas 200
Armas:
Pistola 1d6 (disparo)"""
MACUTE = "Nombre: Macute\nDisparo 4, Reflejos 2\nPupas 200\nArmas:\nFusil 2d6 (disparo)"
ROSTER = "Personaje;FUE;Gominolas;Facción\nBegoña;2;15;Cuervos\nÍñigo;3;8;Servicio\nZoe;1;9;Cuervos"
WORDS = ".composer textarea"
FILES_KEPT = """return new Promise((resolve) => {
  const opening = indexedDB.open("potra-drafts");
  opening.onupgradeneeded = () => opening.transaction.abort(); // the page must make it
  opening.onerror = (event) => (event.preventDefault(), resolve(0));
  opening.onsuccess = ({ target: { result } }) => {
    result.transaction("files").objectStore("files").count().onsuccess = ({ target }) => resolve(target.result);
    result.close();
  };
})"""


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path / "data", prepared=True) as running:
        yield running


@pytest.fixture
def post(server):
    """Calls the API as the master."""
    with server.client(server.master_token) as api:
        yield lambda route, **body: api.post(route, json=body).raise_for_status().json()


@pytest.fixture(params=[firefox, webkit])
def people(request, server, monkeypatch):
    """The master, signed in, and a player."""
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    with ExitStack() as browsers:
        master, player = (
            Person(browsers.enter_context(request.param(*size)), request.param.__name__) for size in (DESKTOP, PHONE)
        )
        for person in (master, player):
            person.go(f"{server.url}/language/es")
        master.go(server.master_link)
        master.press("Entrar")
        master.sees("#news-link")
        yield master, player


@pytest.fixture
def picture(tmp_path):
    Image.effect_mandelbrot((900, 600), (-2, -1, 1, 1), 40).save(tmp_path / "tebeo.jpg")
    return tmp_path / "tebeo.jpg"


def sit_down(player, invitation):
    player.go(invitation["url"])
    player.write("[name=name]", "Ana")
    player.press("Sentarme a la mesa")
    player.sees("#news-link")


def send_a_secret_with_a_picture_from_a_draft(player, master, picture, game):
    player.sees(".composer .readers", "Para toda la partida")
    player.press("Negrita")
    player.driver.switch_to.active_element.send_keys("Me lo guardo")
    player.tap(".composer summary", "secreto")
    player.tap(".composer label", "Solo el máster")
    player.tap(".composer summary", "imágenes")
    player.attach(picture)
    player.until(lambda: player.run(FILES_KEPT), "the draft's picture to be stored")
    player.driver.refresh()
    player.sees(".draft-note")
    player.has(WORDS, "value", "**Me lo guardo**")
    player.has("[type=file]", "value", "C:\\fakepath\\tebeo.jpg")
    player.sees(".composer .readers", "Secreto")
    player.sees_no(".composer .readers", "Para toda la partida")
    player.tap(WORDS)
    player.look(f"{game}-draft")
    player.press("Enviar")
    master.sees(".entry.secret strong", "Me lo guardo")
    master.run("arguments[0].scrollIntoView()", master.sees(".entry.secret img.picture"))
    master.has(".entry.secret img.picture", "naturalWidth", 900)
    player.has(WORDS, "value", "")
    master.look(f"{game}-picture")


def test_fanhunter_from_a_tapped_trait_through_a_round_of_a_fight_to_a_secret(server, post, people, picture):
    master, player = people
    game = post("/games", name="Barnacity arde", system="fanhunter")["id"]
    scene = post(f"/games/{game}/scenes", title="La plaza")["id"]
    hero = post(f"/games/{game}/characters", sheet=NARIZON)["id"]
    post(f"/games/{game}/groups", sheet=MACUTE, count=2)
    post(f"/scenes/{scene}/posts", text="Llueve sobre **Barnacity**.\n\n" * 20)
    sit_down(player, post(f"/characters/{hero}/invites"))
    player.go(f"{server.url}/games/{game}")
    player.look("fanhunter-front")
    for person in people:
        person.go(f"{server.url}/scenes/{scene}")

    master.tap("#party a", "Chispas")
    master.sees("#party > .back")
    master.tap("#party a", "Sigilo")
    master.sees("#tray")
    master.look("fanhunter-asking")
    master.tap("#tray button", "Chungo")
    master.tap("#party > .back")
    master.sees_no("#party > .back")

    # What arrives above a form does not move it from under the finger.
    player.tap("#pending .amounts .chip", "1")
    place = player.top_of("#pending .amounts")
    post(f"/scenes/{scene}/posts", text="Truena.\n\n" * 5)
    player.sees(".entry.post", "Truena.")
    assert player.top_of("#pending .amounts") == pytest.approx(place, abs=2)  # WebKit scrolls by whole pixels
    player.look("fanhunter-asked")

    player.tap("#faces a", "Chispas")
    player.sees("#party > .back")
    player.look("fanhunter-sheet")
    player.tap("#party a", "Sigilo")
    player.tap("#tray .amounts .chip:nth-child(3)")
    player.look("fanhunter-tray")
    player.tap("#tray button", "Tirar")
    master.sees(".entry.roll", "gasta 2 de potra")
    player.sees_no("#party")

    master.follow("Empezar un combate")
    master.tap(".chip", "Macute × 2")
    master.press("Empezar el combate")
    player.tap(".pending.owed .chip", "Macute 2")
    player.look("fanhunter-declaring")
    player.press("Sellar mi elección")
    player.sees(".sealed-choice", "Macute 2")
    master.press("Sellar mi elección")
    master.sees(".round_report .attack-line")
    player.tap(".round_report .attack-line > summary")
    player.look("fanhunter-round")
    master.look("fanhunter-tracker")

    send_a_secret_with_a_picture_from_a_draft(player, master, picture, "fanhunter")


def test_gominolas_from_an_arrival_through_an_announcement_and_an_action_to_a_secret(server, post, people, picture):
    master, player = people
    game = post("/games", name="La casona", system="gominolas")["id"]
    scene = post(f"/games/{game}/scenes", title="El salón")["id"]
    post(f"/games/{game}/roster", cells=ROSTER)
    with server.client(server.master_token) as api:
        hero = api.get(f"/games/{game}/room").json()["characters"][0]["id"]
    console = f"{server.url}/games/{game}/play"
    master.go(console)
    sit_down(player, post(f"/characters/{hero}/invites"))
    master.sees("#tally", "1/3")
    master.press("Zoe")
    master.sees("#tally", "2/3")
    master.look("gominolas-console")
    player.look("gominolas-card")

    # The banner comes and goes over a half-filled form, and moves and loses nothing.
    player.follow("Actuar")
    player.tap(".chip", "FUE 2")
    player.write("[name=reason]", "Forzar la puerta")
    player.tap(".big [data-step='1']")
    player.sees(".preview .total", "= 3")
    place = player.top_of("[name=reason]")
    master.follow("Anunciar")
    master.write("textarea", "Todos al jardín")
    master.press("Anunciarlo")
    player.sees(".banner", "Todos al jardín")
    assert player.top_of("[name=reason]") == place
    player.look("gominolas-banner")
    player.press("Entendido")
    player.sees_no(".banner")
    master.sees("#announcements", "Visto por 1 de 1")
    player.press("Comer y fijar el total")

    master.go(console)
    master.follow("Forzar la puerta")
    master.sees(".pending .total", "= 3")
    master.look("gominolas-judging")
    master.press("7")
    player.sees(".outcome", "Fallo")
    player.sees("[data-bag]", "14")
    player.look("gominolas-verdict")

    for person in people:
        person.go(f"{server.url}/scenes/{scene}")
    send_a_secret_with_a_picture_from_a_draft(player, master, picture, "gominolas")
