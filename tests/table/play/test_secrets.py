import pytest
from bs4 import BeautifulSoup
from django.db import transaction
from django.utils import timezone

from tests.support.fetching import everything
from tests.table.reads.test_no_trace import Clock


def seen_by(table, person):
    return [each["kind"] for each in table.entries(person)]


def test_widening_any_part_of_a_thread_widens_all_of_it(fh, dice):
    asked = {"character": fh.hero, "trait": "sigilo", "difficulty": 9, "hide_difficulty": True, "recipients": []}
    check = fh.master.post(f"/scenes/{fh.scene}/checks", **asked)["id"]
    dice(2, 2)
    roll = fh.player.post(f"/checks/{check}/roll")["id"]
    annulment = fh.master.post(f"/entries/{roll}/annul", reason="Error")["id"]
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Otro secreto", recipients=[fh.hero])
    assert fh.player.refused(f"/entries/{roll}/widen", recipients=None) == (403, "forbidden")
    assert fh.rival.refused(f"/entries/{roll}/widen", recipients=[fh.foe]) == (404, "not_found")
    fh.master.post(f"/entries/{annulment}/widen", recipients=[fh.foe])
    assert seen_by(fh, fh.rival) == ["check", "roll", "annulment"]
    assert fh.rival.get(f"/entries/{roll}")["difficulty"] is None


def test_a_request_widened_while_pending_is_answered_before_its_new_audience(fh, dice):
    asked = {"character": fh.hero, "trait": "sigilo", "difficulty": 9, "recipients": []}
    check = fh.master.post(f"/scenes/{fh.scene}/checks", **asked)["id"]
    assert fh.master.browser.post(f"/entries/{check}/widen", {"recipients": "everyone"}).status_code == 303
    dice(2, 2)
    fh.player.post(f"/checks/{check}/roll")
    assert [(e["kind"], e["recipients"]) for e in fh.entries(fh.rival)] == [("check", None), ("roll", None)]


def test_a_recipient_cannot_pass_a_secret_on_and_widening_never_narrows(fh):
    secret = fh.master.post(f"/scenes/{fh.scene}/posts", text="Psst", recipients=[fh.hero])["id"]
    public = fh.master.post(f"/scenes/{fh.scene}/posts", text="Hola")["id"]
    assert fh.player.refused(f"/entries/{secret}/widen", recipients=[fh.foe]) == (403, "forbidden")
    for entry in (secret, public):
        fh.master.post(f"/entries/{entry}/widen", recipients=[])
    assert (len(fh.entries(fh.player)), len(fh.entries(fh.rival))) == (2, 1)


@pytest.mark.django_db
@pytest.mark.parametrize("system", ["fh", "gm"])
def test_the_master_rolls_unseen_and_may_show_it_later(request, system, dice):
    table = request.getfixturevalue(system)
    dice(4)
    table.master.browser.post(f"/scenes/{table.scene}/roll", {"expression": "1d6", "recipients": "masters"})
    assert table.entries(table.player) == []
    table.master.post(f"/entries/{table.entries(table.master)[0]['id']}/widen", recipients=None)
    assert table.entries(table.player)[0]["total"] == 4


def test_viewing_as_a_player_shows_their_game_marked_and_read_only(fh):
    scene = f"/scenes/{fh.scene}"
    for text, recipients in (("Para Chispas", [fh.hero]), ("Para Bigotes", [fh.foe]), ("Para mí", [])):
        post = fh.master.post(f"{scene}/posts", text=text, recipients=recipients)["id"]
    assert fh.master.get(f"{scene}/entries?view_as={fh.hero}")["entries"] == fh.entries(fh.player)
    fh.master.browser.post(f"/games/{fh.game}/view-as", {"character": fh.hero})
    page = BeautifulSoup(fh.master.page(scene), "html.parser")
    assert [each.text for each in page.select(".entry .story")] == ["Para Chispas"]
    assert "Chispas" in page.select_one(".viewing-as").text
    assert not page.select("main form")
    assert fh.master.browser.get(f"/entries/{post}").status_code == 404
    for path in (f"{scene}/post", f"/entries/{post}/cancel"):
        assert fh.master.browser.post(path, {"text": "Hola"}).status_code == 403
    fh.master.browser.post("/view-as/stop")
    assert "Para mí" in fh.master.page(scene)


def test_only_a_master_of_that_game_views_as_a_player(fh):
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Para Chispas", recipients=[fh.hero])
    assert fh.rival.call("GET", f"/scenes/{fh.scene}/entries?view_as={fh.hero}").status_code == 403
    assert fh.rival.browser.post(f"/games/{fh.game}/view-as", {"character": fh.hero}).status_code == 403
    fh.rival.browser.cookies["potra_view_as"] = fh.hero
    assert "Para Chispas" not in fh.rival.page(f"/scenes/{fh.scene}")


@pytest.mark.django_db
@pytest.mark.parametrize("system", ["fh", "gm"])
def test_viewing_as_a_player_shows_nothing_of_their_sealed_potra_or_sweets(request, system, monkeypatch):
    table = request.getfixturevalue(system)
    monkeypatch.setattr(timezone, "datetime", Clock)
    if system == "fh":
        sides = [{"character": each, "trait": "sigilo"} for each in (table.hero, table.foe)]
        pending = table.master.post(f"/scenes/{table.scene}/contests", sides=sides)["id"]
        route, spending = f"/contests/{pending}/seal", "luck"
    else:
        pending = table.player.post(f"/characters/{table.hero}/opposed", rival=table.foe)["id"]
        route, spending = f"/opposed/{pending}/choice", "eat"
    table.master.browser.post(f"/games/{table.game}/view-as", {"character": table.hero})
    views = []
    for amount in (1, 4):
        with transaction.atomic():
            table.player.post(route, **{spending: amount})
            assert table.player.get(f"/characters/{table.hero}")["held"] == amount
            views.append(everything(table.master, table, entries=[pending], view_as=table.hero))
            transaction.set_rollback(True)
    assert [address for address in views[0] if views[0][address] != views[1][address]] == []
