"""What holds for all the pages: anyone can use them, they are light, and they say when they are out of date."""

import re
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.axe import serious_findings
from tests.support.cast import BIGOTES, CHISPAS
from tests.support.running import serving

HEAVIEST = 150_000
# Real words in no order, which compress no better than a story would.
CATALOGUE = Path(__file__).parents[2] / "src/potra/locale/es/LC_MESSAGES/django.po"
WORDS = re.findall(r"\w+", CATALOGUE.read_text("utf-8"))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    data = tmp_path_factory.mktemp("pages") / "data"
    with serving(data, prepared=True) as server, server.client(server.master_token) as api:
        yield SimpleNamespace(server=server, post=lambda to, **body: api.post(to, json=body).raise_for_status().json())


@pytest.fixture
def game(table):
    """Chispas owes a roll, and her seat is free."""
    post = table.post
    id = post("/games", name="Barnacity arde", system="fanhunter")["id"]
    scene = post(f"/games/{id}/scenes", title="La plaza")["id"]
    chispas, bigotes = (post(f"/games/{id}/characters", sheet=each)["id"] for each in (CHISPAS, BIGOTES))
    for each in (chispas, bigotes):
        post(f"/scenes/{scene}/checks", character=each, trait="Reflejos", difficulty=12)
    links = [post(f"/characters/{each}/invites")["url"] for each in (chispas, bigotes)]
    return SimpleNamespace(id=id, scene=scene, chispas=chispas, links=links)


def test_from_an_invitation_to_a_first_roll_is_at_most_four_taps_and_a_name(game, phone):
    page, taps = phone(), []
    page.expose_function("tapped", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => tapped())")
    page.goto(game.links[0])
    page.get_by_label("Tu nombre").tap()
    page.keyboard.type("Pablo")
    page.get_by_role("button", name="Sentarme a la mesa").tap()
    roll = page.get_by_role("button", name="Tirar", exact=True)
    expect(roll).to_be_in_viewport()
    page.locator("[name=luck][value='2']").tap()
    roll.tap()
    expect(page.locator(".entry.roll")).to_contain_text("gasta 2 de potra")
    assert 0 < len(taps) <= 4


def test_a_full_scene_and_all_that_it_loads_weigh_under_150_kb(table, game, phone):
    chance = Random(1)
    for _each in range(51):
        table.post(f"/scenes/{game.scene}/posts", text=" ".join(chance.choices(WORDS, k=250)))
    seated = phone()
    steps.accept(seated, game.links[0], "Pablo")
    page = phone(storage_state=seated.context.storage_state())  # with nothing in its cache
    page.goto(seated.url)
    expect(page.get_by_role("link", name="Mensajes anteriores")).to_be_attached()
    loaded = page.evaluate("performance.getEntries().map((each) => each.toJSON())")
    sizes = {each["name"]: each["transferSize"] for each in loaded if each.get("transferSize")}
    assert any("htmx" in each for each in sizes)
    assert sum(sizes.values()) < HEAVIEST, sizes


def test_axe_finds_nothing_serious_in_light_or_dark(table, game, phone):
    found = []

    def examine(page, *paths):
        for path in paths:
            page.goto(path if "://" in path else table.server.url + path)
            page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
            found.extend((path, *each) for each in serious_findings(page))

    master, player, scene = phone(), phone(), f"/scenes/{game.scene}"
    table.post(f"{scene}/posts", text="**Llueve.**\n> Se busca\n||Es él||", notes="Ojo", recipients=[game.chispas])
    table.post(f"{scene}/rolls", expression="4d6kh3+1d20")
    examine(player, "/sign-in", game.links[0], "/odds")
    steps.accept(player, game.links[0], "Pablo")
    examine(player, scene, "/news", f"/characters/{game.chispas}")
    steps.sign_in_master(master, table.server)
    examine(master, f"/games/{game.id}", f"{scene}/check", f"/characters/{game.chispas}/edit")
    assert found == []


def test_a_page_says_when_it_may_be_out_of_date_and_then_offers_the_potra_that_is_left(table, game, phone):
    page = phone()
    steps.accept(page, game.links[0], "Pablo")
    page.locator("[name=luck][value='2']").check()
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_contain_text("Sin conexión")
    table.post(f"/characters/{game.chispas}/awards", amount=-3)
    page.context.set_offline(False)
    expect(page.locator("#connection")).to_be_empty()
    expect(page.locator(".amounts b")).to_have_text(["0", "1", "2", "3"])
    expect(page.locator("[name=luck][value='2']")).to_be_checked()


def test_a_draft_is_not_shown_to_the_next_person_who_uses_the_browser(table, game, phone):
    page = phone()
    steps.accept(page, game.links[0], "Pablo")
    page.get_by_label("Tu mensaje").fill("Soy el traidor.")
    page.reload()
    expect(page.get_by_label("Tu mensaje")).to_have_value("Soy el traidor.")
    page.context.clear_cookies()
    other_tab = page.context.new_page()
    steps.accept(other_tab, game.links[1], "Rosa")
    table.post(f"/scenes/{game.scene}/posts", text="Amanece.")
    for each in (other_tab, page):
        expect(each.locator("#timeline")).to_contain_text("Amanece.")
        expect(each.get_by_label("Tu mensaje")).to_have_value("")
