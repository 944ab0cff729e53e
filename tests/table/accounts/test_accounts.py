import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.test import Client
from django.utils import timezone

from potra.table import demo
from potra.table.accounts.logins import issue_link
from potra.table.models import Account, Game, Link, Token
from tests.support.people import PASSWORD, as_host, link_in, signed_in, signs_in
from tests.support.tables import call, refusal


def sign_up(link, login="marta", password=PASSWORD):
    browser = Client()
    return browser, browser.post(link, {"name": "Marta", "login": login, "password": password})


def test_the_set_up_link_makes_the_host_and_then_no_such_link_works(db):
    first, second = (f"/link/{issue_link(Link.Purpose.SETUP)}" for _ in range(2))
    assert [Client().get(first).status_code for _ in range(2)] == [200, 200]
    browser, _answer = sign_up(first)
    assert signed_in(browser)
    assert list(Account.objects.values_list("is_host", "can_create_games")) == [(True, True)]
    assert [sign_up(each, "otra")[1].status_code for each in (first, second)] == [404, 404]


def test_a_weak_password_is_refused_and_the_link_survives(db):
    link = f"/link/{issue_link(Link.Purpose.SETUP)}"
    assert [sign_up(link, password=each)[1].status_code for each in ("corta", "password", PASSWORD)] == [422, 422, 303]


def test_nobody_signs_up_with_a_made_up_or_expired_link(db):
    real = issue_link(Link.Purpose.MASTER)
    stale = issue_link(Link.Purpose.MASTER, lasts=timedelta(seconds=-1))
    for secret in (stale, real[:16] + "a" * 32, real[:16], "ñ"):
        assert sign_up(f"/link/{secret}")[1].status_code == 404
    assert not Account.objects.exists()


def test_a_login_name_forgives_a_phones_capitals_and_is_not_the_display_name(fh):
    fh.player.browser.post("/account/password", {"login": "Pablito ", "password": PASSWORD})
    assert signs_in(" PABLITO", PASSWORD)
    assert not signs_in("Pablo", PASSWORD)
    assert not signs_in("pablito", PASSWORD + "!")
    assert fh.rival.browser.post("/account/password", {"login": "pablito", "password": PASSWORD}).status_code == 422
    assert "pablito" not in fh.master.page(f"/games/{fh.game}/people")


def test_a_device_link_signs_in_once_and_opening_it_uses_nothing(fh):
    link = link_in(fh.player.browser.post("/account/device"))
    phone = Client()
    assert phone.get(link).status_code == 200
    assert not signed_in(phone)
    phone.post(link)
    assert "Your character" in phone.get(f"/characters/{fh.hero}").text
    assert Client().post(link).status_code == 404


def test_changing_a_password_needs_the_old_one_and_shuts_out_other_browsers_and_links(fh):
    fh.player.browser.post("/account/password", {"login": "pablo", "password": PASSWORD})
    other = Client()
    other.post("/sign-in", {"login": "pablo", "password": PASSWORD})
    unused = link_in(other.post("/account/device"))
    new = {"login": "pablo", "password": "otra frase larga"}
    assert fh.player.browser.post("/account/password", {**new, "old_password": "no"}).status_code == 422
    assert signed_in(other)
    fh.player.browser.post("/account/password", {**new, "old_password": PASSWORD})
    assert (signed_in(fh.player.browser), signed_in(other), Client().post(unused).status_code) == (True, False, 404)


@pytest.mark.parametrize(("days", "lasts"), [(364, True), (366, False)])
def test_a_login_lasts_a_year_and_use_renews_it(fh, days, lasts):
    logins = fh.player.account.tokens.filter(purpose=Token.Purpose.BROWSER)
    logins.update(renewed=timezone.now() - timedelta(days=days))
    answer = fh.player.browser.get("/account")
    assert (answer.status_code == 200) == lasts
    assert (logins.get().renewed.date() == timezone.now().date()) == lasts
    assert (settings.POTRA_COOKIE in answer.cookies) == lasts


def test_signing_out_kills_the_cookie_and_a_cookie_is_no_api_token(fh):
    cookie = fh.player.browser.cookies[settings.POTRA_COOKIE].value
    assert refusal(call("GET", "/games", token=cookie)) == (401, "unauthenticated")
    fh.player.browser.post("/sign-out")
    fh.player.browser.cookies[settings.POTRA_COOKIE] = cookie
    assert not signed_in(fh.player.browser)


def test_an_api_token_is_revoked_by_its_owner_alone(fh):
    secret = re.search(r'readonly value="(\w+)"', fh.player.browser.post("/account/tokens").content.decode())[1]
    fh.rival.browser.post(f"/account/tokens/{secret[:16]}/revoke")
    assert call("GET", "/games", token=secret).status_code == 200
    fh.player.browser.post(f"/account/tokens/{secret[:16]}/revoke")
    assert call("GET", "/games", token=secret).status_code == 401


def test_signing_in_never_leads_to_another_site(fh):
    fh.player.browser.post("/account/password", {"login": "pablo", "password": PASSWORD})
    answer = Client().post("/sign-in?next=//example.org/", {"login": "pablo", "password": PASSWORD})
    assert answer["Location"] == "/"


def test_a_demo_account_reaches_nothing_but_the_demo(fh):
    visitor = Client()
    visitor.post(f"/link/{demo.open_demo().master}")
    account = Account.objects.get(is_demo=True, seats__role="master", seats__game__system="fanhunter")
    assert visitor.get(f"/games/{fh.game}").status_code == 404
    assert visitor.get("/host").status_code == 403
    assert visitor.post("/games/new", {"name": "Mía", "system": "fanhunter"}).status_code == 403
    assert visitor.post("/account/password", {"login": "demo", "password": PASSWORD}).status_code == 403

    code = fh.master.post(f"/characters/{fh.npc}/invites")["code"]
    visitor.post(f"/i/{code}", {"name": "Nuria"})
    assert not Game.objects.filter(seats__account=account, is_demo=False).exists()
    assert fh.master.get(f"/characters/{fh.npc}")["player"] == "Nuria"


def test_the_host_invites_a_master_who_is_no_host(fh):
    host = as_host(fh.outsider)
    browser, _answer = sign_up(link_in(host.browser.post("/host/invite")), "nueva")
    assert browser.post("/games/new", {"name": "Otra", "system": "gominolas"}).status_code == 303
    assert browser.get("/host").status_code == 403
    assert "nueva" in host.page("/host?q=NUEV")
    assert "Pablo" not in host.page("/host?q=NUEV")


def test_the_hosts_link_replaces_a_lost_password(fh):
    host = as_host(fh.outsider)
    fh.player.browser.post("/account/password", {"login": "pablo", "password": PASSWORD})
    route = f"/host/accounts/{fh.player.account.id}/recovery"
    first, second = (link_in(host.browser.post(route)) for _ in range(2))
    browser = Client()
    assert browser.post(first).status_code == 404
    assert browser.post(second)["Location"] == "/account/password"
    browser.post("/account/password", {"login": "pablo", "password": "otra frase larga"})
    assert (signs_in("pablo", "otra frase larga"), signs_in("pablo", PASSWORD)) == (True, False)


def test_the_host_lets_a_guest_create_games(fh):
    assert fh.player.refused("/games", name="Mía", system="fanhunter") == (403, "forbidden")
    host = as_host(fh.outsider)
    assert "Pablo" in host.page(f"/host/accounts/{fh.player.account.id}")
    host.browser.post(f"/host/accounts/{fh.player.account.id}", {"allowed": "yes"})
    assert fh.player.post("/games", name="Mía", system="fanhunter")["role"] == "master"


def test_a_master_is_not_the_host(fh):
    them = f"/accounts/{fh.player.account.id}"
    assert refusal(fh.master.call("GET", "/accounts")) == (403, "forbidden")
    assert fh.master.refused("/accounts/invites") == (403, "forbidden")
    assert fh.master.refused(f"{them}/recovery") == (403, "forbidden")
    assert fh.master.refused(f"{them}/rights", can_create_games=True) == (403, "forbidden")
    assert fh.master.refused(f"{them}/erase", confirm="Pablo") == (403, "forbidden")
    assert "Pablo" in [each["name"] for each in as_host(fh.master).get("/accounts")["accounts"]]
