"""Chromium made to behave as Safari does, and as a browser that is too old. The real ones are in tests/platforms."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.support.cast import CHISPAS

# Safari gives no focus to a tapped button or radio, and before version 27 does not anchor the scroll.
LIKE_SAFARI = """
    addEventListener("focusin", ({ target }) => target.matches("button, [type=radio]") && target.blur(), true);
    addEventListener("focusin", (event) => event.target.matches("button, input") && event.stopPropagation(), true);
    document.documentElement.style.overflowAnchor = "none";
"""


@pytest.fixture
def post(server):
    with server.client(server.master_token) as api:
        yield lambda route, **body: api.post(route, json=body).raise_for_status().json()


@pytest.fixture
def game(post):
    return post("/games", name="Barnacity arde", system="fanhunter")["id"]


def test_a_tapped_form_stays_under_the_finger_though_it_has_no_focus(server, phone, post, game):
    scene = post(f"/games/{game}/scenes", title="La plaza")["id"]
    hero = post(f"/games/{game}/characters", sheet=CHISPAS)["id"]
    post(f"/scenes/{scene}/posts", text="Llueve.\n\n" * 60)
    post(f"/scenes/{scene}/checks", character=hero, trait="Sigilo", difficulty=18)
    player = phone()
    steps.accept(player, post(f"/characters/{hero}/invites")["url"], "Pablo")
    player.goto(f"{server.url}/scenes/{scene}")
    player.evaluate(LIKE_SAFARI)

    def moved_by(text, element):
        before = element.bounding_box()["y"]
        post(f"/scenes/{scene}/posts", text=f"{text}\n\n" * 5)
        expect(player.locator(".entry.post").last).to_contain_text(text)
        return element.bounding_box()["y"] - before

    luck = player.locator("#pending [name=luck][value='2']")
    luck.tap()
    assert player.evaluate("document.activeElement === document.body")
    assert moved_by("Truena.", luck) == pytest.approx(0, abs=1)
    expect(luck).to_be_checked()

    # Someone who has gone back to read is not pulled along by the form.
    player.evaluate("scrollTo(0, 300)")
    assert moved_by("Graniza.", player.locator(".entry.post").first) == 0


def test_a_browser_without_has_is_told_so_and_never_shows_a_form_as_both_open_and_secret(server, phone, post, game):
    scene = post(f"/games/{game}/scenes", title="La plaza")["id"]
    post(f"/games/{game}/characters", sheet=CHISPAS)
    master = phone()
    steps.sign_in_master(master, server)
    master.goto(f"{server.url}/scenes/{scene}")
    warning, claims = master.get_by_text("demasiado antiguo"), master.locator(".if-open, .if-secret, .if-unseen")
    expect(warning).to_be_hidden()
    expect(claims.filter(visible=True)).to_have_text(["Para toda la partida"])

    def with_an_unknown_selector(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace(":has(", ":unknown("))

    master.route("**/*.css?*", with_an_unknown_selector)
    master.reload()
    expect(warning).to_be_visible()
    expect(claims.filter(visible=True)).to_have_count(0)
    steps.unfold(master, "secreto")
    master.get_by_label("Chispas").check()
    expect(claims.filter(visible=True)).to_have_count(0)
    steps.follow(master, "Pedir chequeo")
    expect(master.locator(".if-asked")).to_be_visible()
    expect(claims.filter(visible=True)).to_have_count(0)
