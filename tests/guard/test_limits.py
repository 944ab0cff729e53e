from itertools import count

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver

from potra.server import throttle
from tests.guard.games import picture


@pytest.fixture
def clock(monkeypatch):
    """Time stands still, and every request seems to take a minute of work."""
    now, worked = [0], count(step=60)
    monkeypatch.setattr(throttle, "monotonic", lambda: now[0])
    monkeypatch.setattr(throttle, "thread_time", lambda: next(worked))
    return now


@pytest.fixture
def visit(db):
    """Through one server, which is what keeps the count."""
    client = Client()

    def send(person, path, data=None):
        client.cookies.update(person.browser.cookies)
        return (client.post if data else client.get)(path, data, headers={"Authorization": f"Bearer {person.token}"})

    return send


def _names(patterns):
    for each in patterns:
        yield from _names(each.url_patterns) if hasattr(each, "url_patterns") else [each.name]


def test_every_limit_names_a_route_that_exists():
    limited = throttle.SIGNING_IN | throttle.CODES | throttle.OPEN_ODDS | throttle.OBSTACLE_CODES | throttle.COSTLY
    assert limited - set(_names(get_resolver().url_patterns)) == set()


def test_guessing_at_obstacles_stops_that_account_alone_and_only_for_a_while(gm, visit, clock):
    code = gm.master.post(f"/games/{gm.game}/obstacles", name="La verja", difficulty=8)["code"]
    by_api, by_page = f"/api/v1/games/{gm.game}/obstacles/", f"/games/{gm.game}/obstacle?code="
    assert {visit(gm.player, by_api + code).status_code for _each in range(40)} == {200}
    assert {visit(gm.player, way + "0").status_code for way in (by_api, by_page) * 15} == {404}
    assert [visit(gm.player, way + code).status_code for way in (by_api, by_page)] == [429, 429]
    assert visit(gm.rival, by_api + code).status_code == 200
    clock[0] += int(visit(gm.player, by_api + code)["Retry-After"])
    assert visit(gm.player, by_api + code).status_code == 200


def test_too_much_costly_work_waits_while_play_goes_on(fh, visit, clock):
    costly = [f"/api/v1/games/{fh.game}/book", f"/games/{fh.game}/search?q=a", f"/games/{fh.game}/archive"]
    assert [visit(fh.master, path).status_code for path in costly * 2] == [200] * 3 + [429] * 3
    assert visit(fh.player, costly[0]).status_code == 200
    post = f"/scenes/{fh.scene}/post"
    assert visit(fh.master, post, {"text": "Hola"}).status_code == 303
    refused = visit(fh.master, post, {"text": "Mirad", "uploads": SimpleUploadedFile("a.png", picture())})
    assert refused.status_code == 429
    clock[0] += int(refused["Retry-After"])
    assert [visit(fh.master, costly[0]).status_code for _each in range(2)] == [200, 429]
    assert int(visit(fh.master, costly[0])["Retry-After"]) == 180  # a minute's work, at 20 s a minute


def test_a_file_sent_with_a_guess_at_a_password_does_not_hide_it(fh, visit, clock):
    def guess():
        return visit(fh.player, "/sign-in", {"login": "x", "password": "no", "file": SimpleUploadedFile("a", b"a")})

    assert [guess().status_code for _each in range(11)] == [401] * 10 + [429]
