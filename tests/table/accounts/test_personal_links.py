"""A guest's personal link, and the host's links, keep a person one person."""

from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from potra.table import demo
from potra.table.accounts import logins
from potra.table.models import Account, Link
from tests.support.people import PASSWORD, as_host, holding, link_in, seat_of, signed_in, signs_in
from tests.support.running import potra, serving
from tests.support.tables import Person, answered, call, refusal


def shared_link(page):
    return BeautifulSoup(page.text, "html.parser").find(id="shared")["value"]


def link_of(person):
    return urlsplit(person.get("/account/link")["url"]).path


def entered(link):
    browser = Client()
    browser.post(link)
    return browser


def test_a_guest_is_given_it_on_arrival_until_they_have_saved_it(fh):
    code, phone = fh.master.post(f"/characters/{fh.npc}/invites")["code"], Client()
    arrival = phone.post(f"/i/{code}", {"name": "Nuria"}, follow=True).content.decode()
    link = shared_link(phone.get("/account/link"))
    assert link in arrival
    phone.post("/account/link/saved", {"number": "0"})
    assert link not in phone.get("/").content.decode()


def test_it_signs_in_any_number_of_browsers_and_opening_it_signs_in_none(fh):
    code = fh.master.post(f"/characters/{fh.npc}/invites")["code"]
    link = urlsplit(answered(call("POST", f"/invites/{code}/accept", {"name": "Nuria"}))["personal_url"]).path
    preview = Client()
    assert (preview.get(link).status_code, signed_in(preview)) == (200, False)
    assert ["Your character" in entered(link).get(f"/characters/{fh.npc}").text for _ in range(2)] == [True, True]
    assert holding(link[-32:]) == set()
    refused = Client().get(f"/i/{code}")
    assert (refused.status_code, "personal link" in refused.content.decode()) == (409, True)
    assert "personal link" in call("POST", f"/invites/{code}/accept", {"name": "N"}).json()["error"]["message"]


def test_a_made_up_one_opens_nothing(fh):
    link = link_of(fh.player)
    for wrong in (link[:-1], link[:20], f"/me/{fh.rival.account.id}{link[-32:]}", "/me/ñ%00"):
        assert Client().post(wrong).status_code == 404


@pytest.mark.parametrize("sign_out", [False, True])
def test_its_owner_replaces_it_and_may_sign_the_others_out(fh, sign_out):
    old = link_of(fh.player)
    other = entered(old)
    new = fh.player.browser.post("/account/link", {"sign_out_others": "on"} if sign_out else {}, follow=True)
    assert (signed_in(entered(old)), signed_in(entered(urlsplit(shared_link(new)).path))) == (False, True)
    assert (signed_in(other), call("GET", "/games", token=fh.player.token).status_code == 200) == (not sign_out,) * 2


def test_a_master_replaces_it_without_seeing_it_or_signing_anyone_out(fh):
    old, route = link_of(fh.player), f"/seats/{seat_of(fh, fh.player)['id']}"
    fh.player.browser.post("/account/link/saved", {"number": "0"})
    assert fh.rival.refused(f"{route}/replace-link") == (403, "forbidden")
    seen = str(fh.master.post(f"{route}/replace-link"))
    seen += fh.master.browser.post(f"{route}/replace-link", follow=True).content.decode()
    fh.master.browser.post(f"/games/{fh.game}/view-as", {"character": fh.hero})
    assert "/me/" not in seen + fh.master.page(f"/games/{fh.game}")
    assert not signed_in(entered(old))
    fh.player.browser.post("/account/link/saved", {"number": "0"})  # from a page that showed the old one
    assert link_of(fh.player) in fh.player.page("/")


def test_an_account_with_a_password_or_in_the_demo_has_none(fh):
    old = link_of(fh.player)
    fh.player.browser.post("/account/password", {"login": "pablo", "password": PASSWORD})
    assert (signed_in(entered(old)), fh.player.get("/account/link")["url"]) == (False, None)
    assert fh.player.refused("/account/link") == (422, "bad_input")
    assert "/me/" not in entered(f"/link/{demo.open_demo().player}").get("/").content.decode()


@pytest.mark.parametrize("purpose", [Link.Purpose.MASTER, Link.Purpose.SETUP])
def test_a_seated_guest_who_is_made_a_master_keeps_their_seat(fh, purpose):
    link, count = f"/link/{logins.issue_link(purpose)}", Account.objects.count()
    taken = {"name": "Pablo", "login": "outsider", "password": PASSWORD}
    assert fh.player.browser.post(link, taken).status_code == 422
    fh.player.browser.post(link, {**taken, "login": "pablo"})
    assert "Your character" in fh.player.browser.get(f"/characters/{fh.hero}").text
    me = fh.player.get("/account")
    assert (me["can_create_games"], me["is_host"]) == (True, purpose == Link.Purpose.SETUP)
    assert (signs_in("pablo", PASSWORD), Account.objects.count(), Client().get(link).status_code) == (True, count, 404)


def test_a_player_with_a_password_keeps_it_on_being_made_a_master(fh):
    fh.player.browser.post("/account/password", {"login": "pablo", "password": PASSWORD})
    fh.player.browser.post(f"/link/{logins.issue_link(Link.Purpose.MASTER)}", {"password": "otra frase larga"})
    assert (fh.player.get("/account")["can_create_games"], signs_in("pablo", PASSWORD)) == (True, True)


def test_the_link_for_a_lost_phone_ends_every_other_way_in(fh):
    personal, device = link_of(fh.player), link_in(fh.player.browser.post("/account/device"))
    recovery = link_in(as_host(fh.outsider).browser.post(f"/host/accounts/{fh.player.account.id}/recovery"))
    assert refusal(fh.player.call("GET", "/games")) == (401, "unauthenticated")
    assert [signed_in(each) for each in (fh.player.browser, entered(personal), entered(device))] == [False] * 3
    assert "Your character" in entered(recovery).get(f"/characters/{fh.hero}").text
    assert signed_in(fh.rival.browser)


def test_a_host_who_lost_their_own_phone_stays_in_where_they_asked(db):
    host = as_host(Person.master("marta"))
    host.browser.post(f"/host/accounts/{host.account.id}/recovery")
    assert (signed_in(host.browser), host.call("GET", "/games").status_code) == (True, 401)


def test_the_terminal_ends_tokens_only_when_told_to(tmp_path):
    with serving(tmp_path / "data") as server, server.client(server.admin("token", "ana")) as client:
        for options, status in (((), 200), (("--sign-out",), 401)):
            assert potra("admin", "login", "ana", *options, "--data", server.data)[0] == 0
            assert client.get("/games").status_code == status


def test_the_only_host_is_warned_before_erasing_themselves(db):
    host = as_host(Person.master("marta"))
    assert "You are its only host" in host.page("/account/erase")
    assert host.browser.post("/account/erase", {"confirm": "marta"}).status_code == 422
    assert host.browser.post(f"/host/accounts/{host.account.id}/erase", {"confirm": "marta"}).status_code == 422
    assert host.refused(f"/accounts/{host.account.id}/erase", confirm="marta") == (422, "bad_input")
    host.browser.post("/account/erase", {"confirm": "marta", "leave_no_host": "on"})
    assert not logins.has_host()
