"""Forms with lost answers, slow answers, Back and reloads."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.steps import accept, follow, go_back, press, sign_in_master, unfold
from tests.browser.test_writing import photo
from tests.support import cast
from tests.support.running import serving

WORDS = "Me escurro entre las cajas."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("sending") / "data", prepared=True) as running:
        yield running


@pytest.fixture(scope="module")
def masters_login(server, launch):
    """The cookies of a browser where the master has signed in."""
    with launch() as chromium:
        page = chromium.new_page(locale="es-ES")
        sign_in_master(page, server)
        return page.context.storage_state()


@pytest.fixture
def lay(server, masters_login, phone):
    """Lays a table of its own with a master and a player. The one whom the test asks for gets a phone."""

    def table(system="fanhunter"):
        api = server.client(server.master_token)

        def post(route, **body):
            return api.post(route, json=body).raise_for_status().json()

        game = post("/games", name="La partida", system=system)["id"]
        sheet = cast.CHISPAS if system == "fanhunter" else cast.INIGO.replace("Gominolas 6", "Gominolas 20")
        hero = post(f"/games/{game}/characters", sheet=sheet)["id"]
        scene = post(f"/games/{game}/scenes", title="El sótano")["id"]
        invitation = post(f"/characters/{hero}/invites")

        def master():
            server.client().post(f"/invites/{invitation['code']}/accept", json={"name": "Pablo"}).raise_for_status()
            return phone(storage_state=masters_login)

        def player():
            page = phone()
            accept(page, invitation["url"], "Pablo")
            return page

        return SimpleNamespace(
            game=game,
            hero=hero,
            scene=scene,
            master=master,
            player=player,
            post=post,
            url=server.url,
            address=f"{server.url}/scenes/{scene}",
            entries=lambda: api.get(f"/scenes/{scene}/entries").json()["entries"],
            balance=lambda: api.get(f"/characters/{hero}").json()["balance"],
        )

    return table


def lose(page, button, *, arrives):
    """Press the button, and lose either the answer or the request itself."""

    def cut(route):
        if route.request.method != "POST" or b"preview" in (route.request.post_data_buffer or b""):
            return route.continue_()
        if arrives:
            assert route.fetch().status == 204
        return route.abort()

    page.route("**/*", cut)
    press(page, button)
    expect(page.locator("#toast")).to_contain_text("Sin conexión")
    page.unroute("**/*")


def write_with_a_roll(table):
    player = table.player()
    player.goto(table.address)
    player.get_by_label("Tu mensaje").fill(WORDS)
    press(player, "Añadir una tirada")
    player.get_by_label("Rasgo").select_option("Sigilo")
    player.get_by_label("Potra", exact=True).fill("2")
    return player


def test_a_post_whose_answer_was_lost_is_known_to_be_sent(lay):
    table = lay()
    player = write_with_a_roll(table)
    lose(player, "Enviar y tirar", arrives=True)
    player.reload()
    expect(player.locator("#toast")).to_contain_text("sí llegó")
    expect(player.get_by_label("Tu mensaje")).to_have_value("")
    assert ([each["kind"] for each in table.entries()], table.balance()) == (["post", "volunteered_roll"], 4)


def test_what_was_added_after_a_lost_answer_stays_a_draft(lay):
    table = lay()
    player = table.player()
    player.goto(table.address)
    player.get_by_label("Tu mensaje").fill(WORDS)
    lose(player, "Enviar", arrives=True)
    player.get_by_label("Tu mensaje").fill("Y otra cosa.")
    player.reload()
    expect(player.get_by_label("Tu mensaje")).to_have_value("Y otra cosa.")
    press(player, "Enviar")
    expect(player.locator("#timeline .entry")).to_have_count(2)


def test_a_post_that_never_arrived_comes_back_with_its_roll_and_pictures(lay, look):
    table = lay()
    player = write_with_a_roll(table)
    unfold(player, "imágenes")
    player.get_by_label("Añadir imágenes").set_input_files(photo("tebeo.jpg"))
    lose(player, "Enviar y tirar", arrives=False)
    for _ in range(2):
        player.reload()
        expect(player.locator(".kept img")).to_have_count(1)
        expect(player.locator(".draft-note")).to_contain_text("borrador")
    look(player, "draft")
    press(player, "Enviar y tirar")
    expect(player.locator("#timeline img.picture")).to_be_visible()
    post, roll = table.entries()
    assert (post["text"], len(post["pictures"]), roll["trait"], table.balance()) == (WORDS, 1, "Sigilo", 4)


def test_a_draft_can_be_discarded(lay):
    table = lay()
    player = write_with_a_roll(table)
    player.reload()
    expect(player.get_by_label("Rasgo")).to_have_value("Sigilo")
    with player.expect_navigation():
        press(player, "Descartarlo")
    expect(player.get_by_label("Tu mensaje")).to_have_value("")
    expect(player.locator(".draft-note")).to_have_count(0)


def test_an_award_whose_answer_was_lost_is_given_once_and_after_back_is_given_again(lay):
    table = lay()
    master = table.master()
    master.goto(f"{table.url}/games/{table.game}/award")
    lose(master, "Apuntar", arrives=True)
    press(master, "Apuntar")
    expect(master.locator("#toast")).to_contain_text("ya había llegado")
    assert table.balance() == 7
    go_back(master)
    press(master, "Apuntar")
    expect(master.locator("#toast")).to_have_text("Apuntado.")
    assert table.balance() == 8


def test_on_the_console_a_button_waits_for_its_total_and_works_again_after_back(lay):
    table = lay("gominolas")
    master, held = table.master(), []
    master.goto(f"{table.url}/characters/{table.hero}/act")
    master.get_by_label("FUE 3").check()
    two = master.locator("[name=tapped][value='2']")
    expect(two).to_contain_text("total 5")
    master.evaluate("window.cached = true")

    master.route("**/act", lambda route: held.append(route))
    master.get_by_label("Esquivar 2").check()
    expect(two).to_be_disabled()
    while not held:
        master.wait_for_timeout(50)
    held[0].abort()  # and it asks again by itself
    master.unroute("**/act")
    expect(two).to_contain_text("total 7")

    for left in (18, 16):
        two.click()
        expect(master.locator("#matter .total")).to_contain_text("7")
        assert table.balance() == left
        go_back(master)
        expect(two).to_be_visible()
        assert master.evaluate("window.cached"), "The back-forward cache is off"


def test_a_reply_to_a_secret_takes_a_roll(lay):
    table = lay()
    table.post(f"/scenes/{table.scene}/posts", text="Oyes pasos.", recipients=[table.hero])
    player = table.player()
    player.goto(table.address)
    follow(player, "Responder")
    player.get_by_label("Tu mensaje").fill(WORDS)
    press(player, "Añadir una tirada")
    player.get_by_label("Rasgo").select_option("Sigilo")
    press(player, "Enviar y tirar")
    expect(player.locator("#timeline .entry.secret", has_text=WORDS)).to_be_visible()
    go_back(player)
    expect(player.get_by_role("heading", name="Responder")).to_be_visible()
    expect(player.get_by_label("Tu mensaje")).to_have_value("")


def test_an_abandoned_unseen_check_comes_back_unseen(lay):
    table = lay()
    master = table.master()
    master.goto(f"{table.address}/check")
    master.locator("[name=trait]").select_option("Sigilo")
    unfold(master, "Sin esperas")
    master.locator("[name=success_text]").fill("Ve al espía.")
    unfold(master, "Ajustes")
    master.locator("[name=unseen]").check()
    master.goto(table.address)
    master.goto(f"{table.address}/check")
    expect(master.locator("[name=success_text]")).to_have_value("Ve al espía.")
    expect(master.locator("[name=unseen]")).to_be_checked()
    expect(master.locator("[name=trait]")).to_have_value("Sigilo")


def test_an_abandoned_edit_does_not_replace_a_newer_text_unseen(lay, look):
    table = lay()
    post = table.post(f"/scenes/{table.scene}/posts", text="Llueve.")["id"]
    master = table.master()
    master.goto(f"{table.url}/entries/{post}/edit")
    master.get_by_label("Tu mensaje").fill("Llueve a cántaros.")
    table.post(f"/entries/{post}/edit", text="Nieva.")
    master.reload()
    expect(master.locator(".draft-note")).to_be_visible()
    press(master, "Guardar")
    expect(master.locator(".version")).to_have_text(["Nieva.", "Llueve a cántaros."])
    look(master, "clash")
    assert table.entries()[0]["text"] == "Nieva."


def test_an_upload_is_given_up_only_when_it_stops_moving(lay):
    table = lay()
    player = table.player()
    player.clock.install()
    player.goto(table.address)
    unfold(player, "imágenes")
    big = photo("grande.jpg")
    player.get_by_label("Añadir imágenes").set_input_files(big | {"buffer": big["buffer"] + bytes(20_000_000)})
    network = player.context.new_cdp_session(player)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 200_000}
    network.send("Network.emulateNetworkConditions", slow)
    press(player, "Enviar")
    bar = player.locator("progress")
    for _ in range(3):
        sent = bar.evaluate("bar => bar.value")
        expect(bar).not_to_have_js_property("value", sent)
        player.clock.fast_forward(100_000)
    expect(bar).to_be_visible()
    player.clock.fast_forward(125_000)
    expect(player.locator("#toast")).to_contain_text("Sin conexión")


def test_behind_a_tunnel_that_holds_the_stream_back_a_page_says_so_and_still_updates(lay):
    table = lay()
    player = table.player()
    player.clock.install()
    player.route("**/live/*", lambda route: None)
    player.goto(table.address)
    table.post(f"/scenes/{table.scene}/posts", text="Se apaga la luz.")
    player.clock.fast_forward(10_000)
    expect(player.get_by_text("Se apaga la luz.")).to_be_visible()
    expect(player.locator("#connection")).to_contain_text("avisos en directo")
    player.unroute("**/live/*")
    player.clock.fast_forward(10_000)
    expect(player.locator("#connection")).to_be_empty()


def test_back_restores_a_page_from_the_cache_as_a_phone_does(lay):
    table = lay()
    master = table.master()
    master.goto(f"{table.address}/check")
    master.evaluate("window.kept = true")
    master.goto(table.address)
    go_back(master)
    expect(master.locator("[name=unseen]")).to_be_attached()
    assert master.evaluate("window.kept")


def test_a_check_for_someone_outside_a_secret_conversation_is_not_shown_to_those_in_it(lay):
    table = lay()
    table.post(f"/games/{table.game}/characters", sheet=cast.BIGOTES)
    table.post(f"/scenes/{table.scene}/posts", text="Oyes pasos.", recipients=[table.hero])
    master = table.master()
    master.goto(f"{table.address}/check")
    marked, rollers = master.locator("[name=recipients]:checked"), master.locator("[name=character]")
    rollers.and_(master.locator(f":not([value='{table.hero}'])")).check()
    expect(marked).to_have_value("masters")
    rollers.and_(master.locator(f"[value='{table.hero}']")).check()
    expect(marked).to_have_value(table.hero)


def test_a_choice_whose_answer_was_lost_does_not_trip_the_next_rounds(lay):
    table = lay()
    foe = table.post(f"/games/{table.game}/characters", sheet="Nombre: Macute\nCombate 1", npc=True)["id"]
    table.post(f"/scenes/{table.scene}/rounds", characters=[table.hero, foe], declared=True)
    player = table.player()
    player.goto(table.address)
    lose(player, "Sellar mi elección", arrives=True)
    table.post(f"/scenes/{table.scene}/rounds/resolve")
    expect(player.locator("#toast")).to_contain_text("sí llegó")
    expect(player.locator(".pending.owed")).to_contain_text("Asalto 2")
    expect(player.locator(".draft-note")).to_have_count(0)
    press(player, "Sellar mi elección")
    expect(player.locator(".sealed-choice")).to_be_visible()
